"""Close assault, and the sergeant's forced reroll."""

from engine.core.chance import Chance
from engine.core.errors import Illegal
from engine.core.grid import Square, ahead, facing_towards
from engine.hulk.rules import overwatch
from engine.hulk.rules.casualties import destroy, locate, target_name
from engine.hulk.rules.costs import price
from engine.hulk.rules.heuristics import wants_reroll
from engine.hulk.rules.model.events import (
    Assaulted,
    Battered,
    Event,
    Parried,
    Rerolled,
    Roll,
    Turned,
)
from engine.hulk.rules.model.state import (
    GENESTEALER,
    GENESTEALERS,
    MARINE,
    MARINES,
    SERGEANT,
    Piece,
    State,
    Struggle,
    Target,
)

DICE = {MARINE: 1, GENESTEALER: 3}
BREAK = 6


def check_attack(state: State, piece: Piece, target: Target) -> int:
    cost = price(piece, "attack")
    if locate(state, piece, target) != ahead(piece.square, piece.facing):
        name = target_name(state, target)
        raise Illegal(f"{name} is not on the square straight ahead of {piece.id}; try 'charge'")
    return cost


def is_blind(state: State, defender: Piece, attacker: Square) -> bool:
    """Whether the `blind_defence` option robs a defender of his blow."""
    return (
        state.mission.options.blind_defence and ahead(defender.square, defender.facing) != attacker
    )


def attack(state: State, piece: Piece, target: Target, chance: Chance, events: list[Event]) -> None:
    if not isinstance(target, str):
        _batter(state, piece, target, chance, events)
        return
    defender = state.pieces[target]
    marine = piece if piece.kind == MARINE else defender
    bonus = marine.role == SERGEANT and (
        marine is piece or not is_blind(state, marine, piece.square)
    )
    own, claws = _roll(MARINE, chance), _roll(GENESTEALER, chance)
    marine.watching = False
    struggle = Struggle(piece.id, target, own[0] + bonus, claws)
    rolls = Roll(MARINES, own), Roll(GENESTEALERS, claws)
    events.append(Assaulted(rolls, piece.id, target, struggle.score))
    if not bonus or struggle.score > max(claws):
        _resolve(state, struggle, events)
        return
    state.struggle = struggle
    if state.heuristics:
        wanted = wants_reroll(state.reroll, struggle.score, max(claws))
        decide(state, wanted, chance, events, state.reroll)


def sergeant(state: State, struggle: Struggle) -> str:
    return struggle.attacker if state.side == MARINES else struggle.defender


def decide(
    state: State, reroll: bool, chance: Chance, events: list[Event], policy: str = ""
) -> None:
    """Finish the assault that waits, with or without a reroll of the highest die."""
    struggle, state.struggle = state.struggle, None
    assert struggle
    *rest, highest = sorted(struggle.claws)
    rolls: tuple[Roll, ...] = ()
    if reroll:
        rolls = (Roll(GENESTEALERS, (chance.roll(6),)),)
        struggle = struggle._replace(claws=(*rest, *rolls[0].faces))
    events.append(Rerolled(rolls, sergeant(state, struggle), policy, struggle.score, highest))
    _resolve(state, struggle, events)


def _resolve(state: State, struggle: Struggle, events: list[Event]) -> None:
    attacker, defender = state.pieces[struggle.attacker], state.pieces[struggle.defender]
    lead = (struggle.score - max(struggle.claws)) * (1 if attacker.kind == MARINE else -1)
    if lead > 0:
        destroy(state, defender.id, events)
        return
    if lead < 0 and not is_blind(state, defender, attacker.square):
        destroy(state, attacker.id, events)
    else:
        events.append(Parried(defender.id, blind=lead < 0))
    facing = facing_towards(defender.square, attacker.square)
    if facing != defender.facing:
        defender.facing = facing
        events.append(Turned(defender.id, facing))


def _batter(
    state: State, piece: Piece, square: Square, chance: Chance, events: list[Event]
) -> None:
    faces = _roll(piece.kind, chance)
    events.append(Battered((Roll(piece.seat, faces),), piece.id, square, BREAK in faces))
    if BREAK in faces:
        with overwatch.door_opening(state, chance, events):
            destroy(state, square, events)


def _roll(kind: str, chance: Chance) -> tuple[int, ...]:
    return tuple(chance.roll(6) for _ in range(DICE[kind]))
