"""The position as plain data, and back."""

from engine.armada.rules.model import endings
from engine.armada.rules.model.pack import Pack
from engine.armada.rules.model.state import SEATS, Salvo, Side, State, Unit, Upgrade
from engine.core.chance import Seat, Value
from engine.core.game import Outcome

_FIGURES = ("turn", "planet_played", "calm_until", "last_deed")


def dump(state: State) -> Value:
    return {
        **{name: getattr(state, name) for name in _FIGURES},
        "sides": {seat: _dump_side(side) for seat, side in state.sides.items()},
        "funds": dict(state.funds),
        "unpriced": list(state.unpriced),
        "salvos": [list(salvo) for salvo in state.salvos],
        "outcome": _worded(state.outcome) if state.rules == 1 else state.ending,
    }


def _worded(outcome: Outcome | None) -> Value:
    return outcome and [list(outcome.winners), outcome.reason]


def load(state: State, dumped: Value) -> State:
    """Fill in a position that holds only what the set-up fixed."""
    for name in _FIGURES:
        setattr(state, name, dumped[name])
    state.sides = {seat: _load_side(state.pack, seat, dumped["sides"][seat]) for seat in SEATS}
    state.funds, state.unpriced = dict(dumped["funds"]), tuple(dumped["unpriced"])
    state.salvos = tuple(Salvo(*salvo) for salvo in dumped["salvos"])
    match dumped["outcome"]:
        case [winners, reason]:
            state.outcome = Outcome(tuple(winners), reason)
        case str(ending) if ending:
            state.ending = ending
            state.outcome = endings.outcome(state)
    return state


def _dump_side(side: Side) -> Value:
    return {
        "hit_points": side.hit_points,
        "listed": list(side.listed),
        "deck": side.deck[:],
        "hand": side.hand[:],
        "ships": [_dump_unit(ship) for ship in side.ships],
        "planets": [_dump_unit(planet) for planet in side.planets],
        "launched": side.launched,
        "settled": side.settled,
        "surge": dict(side.surge),
        "standing": list(side.standing),
    }


def _load_side(pack: Pack, seat: Seat, dumped: Value) -> Side:
    return Side(
        seat,
        dumped["hit_points"],
        tuple(dumped["listed"]),
        dumped["deck"][:],
        dumped["hand"][:],
        [_load_unit(pack, ship) for ship in dumped["ships"]],
        [_load_unit(pack, planet) for planet in dumped["planets"]],
        dumped["launched"],
        dumped["settled"],
        dict(dumped["surge"]),
        tuple(dumped["standing"]),
    )


def _dump_unit(unit: Unit) -> Value:
    upgrades = [[u.handle, u.fitted, u.card and u.card.name, u.used] for u in unit.upgrades]
    return [unit.id, unit.handle, unit.card.name, upgrades, unit.attacked, unit.rests_until]


def _load_unit(pack: Pack, dumped: Value) -> Unit:
    name, handle, card, fitted, attacked, rests_until = dumped
    upgrades = tuple(Upgrade(h, turn, c and pack.card(c), used) for h, turn, c, used in fitted)
    return Unit(name, handle, pack.card(card), upgrades, attacked, rests_until)
