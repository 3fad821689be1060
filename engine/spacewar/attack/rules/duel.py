"""The Duel to the Death, with the abilities that bear on it."""

from collections.abc import Sequence

from engine.core.chance import Chance, Value
from engine.core.grid import Square
from engine.spacewar.attack.rules.events import Duelled, Event, Fighter, Killed, Tended
from engine.spacewar.attack.rules.state import State
from engine.spacewar.pack import STATISTICS, Ability, Unit

MEDIC_SAVES = 5
"""The least roll on which a Medic saves a trooper."""
RISKLESS = (Ability.RANGED, Ability.AREA)
_BRAVERY = [name.lower() for name in STATISTICS].index("bravery")


def modifiers(
    unit: Unit, foe: Unit, *, attacking: bool, led: bool
) -> tuple[tuple[Ability, int], ...]:
    """What is added to every statistic of one card in a duel, when abilities are in play."""
    gear = Ability.WEAPON if attacking else Ability.ARMOUR
    afraid = Ability.FEARSOME in foe.abilities and unit.values[_BRAVERY] < foe.values[_BRAVERY]
    table = (
        (gear, 1, gear in unit.abilities),
        (Ability.LEADER, 1, led),
        (Ability.FEARSOME, -1, afraid),
    )
    return tuple((ability, amount) for ability, amount, applies in table if applies)


def fight(
    state: State,
    squares: tuple[Square, Square],
    ability: Ability | None,
    chance: Chance,
    events: list[Event],
) -> Duelled:
    """Turn up the attacker and the defender, roll, and take off a loser that dies."""
    battle = state.scenario
    cards = [battle.number(chance.reveal(state.stands[square].card)) for square in squares]
    ours, theirs = (battle.units[card] for card in cards)
    attacker, defender = (
        Fighter(state.stands[square].seat, square, card)
        for square, card in zip(squares, cards, strict=True)
    )
    for square, card in zip(squares, cards, strict=True):
        state.stands[square] = state.stands[square]._replace(named=card)
    if state.abilities:
        led = [_is_led(state, square, chance) for square in squares]
        attacker = attacker._replace(modifiers=modifiers(ours, theirs, attacking=True, led=led[0]))
        defender = defender._replace(modifiers=modifiers(theirs, ours, attacking=False, led=led[1]))
    edge = attacker.bonus - defender.bonus
    margins = [a + edge - b for a, b in zip(ours.values, theirs.values, strict=True)]
    rolls, margin = [], 0
    while any(margins) and not margin:
        rolls.append(chance.roll(6))
        margin = margins[rolls[-1] - 1]
    duel = Duelled(attacker, defender, ability, tuple(rolls), won=margin > 0)
    events.append(duel)
    state.face_up += tuple(square for square in squares if square not in state.face_up)
    if duel.won or ability not in RISKLESS:
        # A miss does not put off the draw, or a card that cannot win could shoot for ever.
        state.last_duel = state.round
        _strike(state, defender if duel.won else attacker, chance, events)
    return duel


def _is_led(state: State, square: Square, chance: Chance) -> bool:
    """Everyone learns that a Leader is near, but not which neighbour it is."""
    friends = [state.stands[near].card for near in state.friends(square)]
    return bool(friends and chance.decide(lambda c: _among(state, Ability.LEADER, c), friends))


def _among(state: State, ability: Ability, cards: Sequence[Value]) -> bool:
    return any(ability in state.scenario.unit(card).abilities for card in cards)


def _strike(state: State, loser: Fighter, chance: Chance, events: list[Event]) -> None:
    rank = state.stands[loser.square].rank

    def is_tended(values: Sequence[Value]) -> bool:
        return values[0] is not True and _among(state, Ability.MEDIC, values[1:])

    friends = [state.stands[near].card for near in state.friends(loser.square)]
    if state.abilities and friends and chance.decide(is_tended, [rank, *friends]):
        roll = chance.roll(6)
        events.append(Tended(loser, roll, saved=roll >= MEDIC_SAVES))
        if roll >= MEDIC_SAVES:
            return
    events.append(Killed(loser, general=chance.reveal(rank) is True))
    del state.stands[loser.square]
    state.killed += ((loser.seat, loser.card),)
