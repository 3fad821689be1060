"""Attacks on ships, on planets and on the player."""

from collections.abc import Iterable

from engine.armada.rules import drives, hit_points, shields
from engine.armada.rules.challenges import challenge
from engine.armada.rules.deployment import find_unit
from engine.armada.rules.knowledge import attack_of, attack_with
from engine.armada.rules.model import events as e
from engine.armada.rules.model.cards import DAMAGE, Design, figures
from engine.armada.rules.model.state import Salvo, State, Unit
from engine.armada.rules.moves import Claim, Do, Move
from engine.core.chance import Chance, Value
from engine.core.errors import Illegal
from engine.core.game import View


def targets(state: State) -> list[str]:
    """Planets and the player are out of reach while the enemy has a ship."""
    enemy = state.enemy(state.mover.seat)
    return [ship.id for ship in enemy.ships] or [enemy.seat, *(p.id for p in enemy.planets)]


def check_ready(state: State, ship: Unit) -> None:
    if not ship.is_ship:
        raise Illegal(f"{ship} is a planet, and only ships attack")
    if state.turn <= state.calm_until:
        raise Illegal("an anomaly has stopped all attacks this turn")
    if ship.attacked == state.turn:
        raise Illegal(f"{ship} has already attacked this turn")
    if not state.ready(ship):
        raise Illegal(f"{ship} is resting after a jump, and cannot attack this turn")


def check(state: State, move: Move) -> None:
    check_ready(state, find_unit(state.mover, move.unit))
    enemy = state.enemy(state.mover.seat)
    target = None if move.target == enemy.seat else find_unit(enemy, move.target, f"{enemy} has")
    if move.target not in targets(state):
        guards = ", ".join(ship.id for ship in enemy.ships)
        raise Illegal(f"{target or enemy} cannot be attacked while {enemy} has ships ({guards})")
    if move.do is Do.JOIN and (not target or target.is_ship):
        raise Illegal("ships combine only against a planet")


def check_secrets(view: View[State], move: Move, sealed: tuple[Value, ...]) -> None:
    if len(sealed) != 2 or not isinstance(sealed[1], bool):
        raise Illegal("that is not an attack")
    ship, claim = find_unit(view.state.mover, move.unit), _claim(sealed[0])
    most = attack_of(view, ship)
    if claim.value > most[claim.damage]:
        raise Illegal(
            f"{ship} cannot declare {claim.value} {claim.damage}: its attack is {figures(most)}, "
            "and a value may be understated but never overstated"
        )


def _claim(value: Value) -> Claim:
    match value:
        case [str(damage), int(figure)] if damage in DAMAGE and figure > 0:
            return Claim(damage, int(figure))
    raise Illegal("an attack declares a type of damage, and a value of at least 1")


def massed(state: State, planet: str, damage: str) -> int:
    """What the ships that have joined an attack, and are still there, have declared."""
    return sum(
        salvo.value
        for salvo in state.salvos
        if (salvo.planet, salvo.damage) == (planet, damage) and state.mover.unit(salvo.ship)
    )


def attack(state: State, move: Move, chance: Chance) -> list[e.Event]:
    side, enemy = state.mover, state.enemy(state.mover.seat)
    ship, target = find_unit(side, move.unit), enemy.unit(move.target)
    sealed, pursuit = chance.seal([side.seat]), chance.seal([side.seat])
    ship.attacked = state.turn
    events: list[e.Event] = []
    if target and target.is_ship:
        caught, events = drives.chase(state, ship, target, pursuit, chance)
        if not caught:
            return events
    damage, value = _claim(chance.reveal(sealed))

    def strength(upgrades: Iterable[Design]) -> int:
        return attack_with(ship, upgrades)[damage]

    events.append(e.Attacked(ship.copy(), str(target or enemy), damage, value, move.do is Do.JOIN))
    events += challenge(state, enemy, ship, value, strength, chance)
    if not target:
        return events + hit_points.change(state, enemy, -value)
    if move.do is Do.JOIN:
        state.salvos += (Salvo(ship.id, target.id, damage, value),)
        return events
    value += massed(state, target.id, damage)
    state.salvos = tuple(s for s in state.salvos if (s.planet, s.damage) != (target.id, damage))
    return events + shields.defend(state, enemy, target, damage, value, chance)
