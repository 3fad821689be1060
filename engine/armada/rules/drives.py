"""Dodging an attack, and pursuit."""

from collections.abc import Sequence

from engine.armada.rules import upgrades
from engine.armada.rules.knowledge import attack_with, defence_with
from engine.armada.rules.model import events as e
from engine.armada.rules.model.cards import DAMAGE, Design, Kind
from engine.armada.rules.model.state import SEATS, Side, State, Unit
from engine.armada.rules.standing_orders import policy
from engine.core.chance import Chance, Handle, Value


def chase(
    state: State, attacker: Unit, target: Unit, pursuit: Handle, chance: Chance
) -> tuple[bool, list[e.Event]]:
    """Whether the attack goes on. `pursuit` seals whether the attacker is willing to follow."""
    defender = state.enemy(state.mover.seat)
    fled = _dodge(state, defender, attacker, target, chance)
    if not fled:
        return True, []
    drive, events = _jump(state, defender, target, fled, attacker, chance)
    if followed := _pursue(state, attacker, drive.speed, pursuit, chance):
        return True, events + _jump(state, state.mover, attacker, followed, target, chance)[1]
    return False, [*events, e.Escaped(target.copy())]


def may_jump(ship: Unit) -> bool:
    """As far as the public can tell."""
    return any(u.card is None or u.card.kind is Kind.DRIVE for u in ship.upgrades)


def _dodge(state: State, side: Side, attacker: Unit, ship: Unit, chance: Chance) -> Handle | None:
    hidden = ship.face_down

    def fastest(values: Sequence[Value]) -> Handle | None:
        cards = upgrades.cards_by_handle(state, ship, values[: len(hidden)])
        seen, defence = attack_with(attacker, attacker.face_up), defence_with(ship, cards.values())
        outgunned = any(seen[damage] > defence[damage] for damage in DAMAGE)
        willing = {
            "wary": outgunned or bool(attacker.face_down),
            "outgunned": outgunned,
            "always": True,
            "never": False,
        }[policy(values[len(hidden) :], ship.id)["dodge"]]
        drives = [handle for handle, card in cards.items() if willing and card.kind is Kind.DRIVE]
        return max(drives, key=lambda h: (cards[h].speed, h not in hidden), default=None)

    if not may_jump(ship):
        return None
    return _fitted(ship, chance.decide(fastest, [*hidden, *side.standing]))


def _pursue(state: State, ship: Unit, speed: int, pursuit: Handle, chance: Chance) -> Handle | None:
    hidden = ship.face_down

    def slowest(values: Sequence[Value]) -> Handle | None:
        cards = upgrades.cards_by_handle(state, ship, values[1:])
        drives = [h for h, card in cards.items() if card.kind is Kind.DRIVE and card.speed >= speed]
        chosen = min(drives, key=lambda h: (cards[h].speed, h in hidden), default=None)
        return chosen if values[0] is True else None

    return _fitted(ship, chance.decide(slowest, [pursuit, *hidden])) if may_jump(ship) else None


def _fitted(ship: Unit, answer: Value) -> Handle | None:
    return next((u.handle for u in ship.upgrades if u.handle == answer), None)


def _jump(
    state: State, side: Side, ship: Unit, handle: Handle, other: Unit, chance: Chance
) -> tuple[Design, list[e.Event]]:
    drive = upgrades.turn_up(state, ship, handle, chance)
    state.last_deed = state.turn
    if drive.rests:
        ship.rests_until = max(ship.rests_until, state.turn + len(SEATS) * drive.rests)
    pursuing = side is state.mover
    jumped = e.Jumped(side.seat, ship.copy(), drive, other.copy(), pursuing, side.standing)
    return drive, [jumped, *upgrades.use(ship, handle, drive)]
