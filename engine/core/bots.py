"""Computer players: finding one, and letting it play a turn through ordinary orders."""

from functools import partial
from random import Random
from typing import Any

from engine.core.chance import Seat
from engine.core.game import AnyGame, Bot, View
from engine.core.syntax import Line, order_lines
from engine.core.table import Fate, Played, Table


def bots_of(game: AnyGame) -> dict[str, Bot]:
    """Every computer player that can play `game`, by name."""
    return {"random": partial(_random, game), **game.bots}


def _random(game: AnyGame, view: View[Any], generator: Random) -> str:
    return game.spell(generator.choice(game.actions(view)))


def play_turn(table: Table, seat: Seat, bot: Bot, generator: Random) -> Played:
    """Ask `bot` for orders until its seat no longer has to act."""
    turn = Played()
    while seat in table.to_act:
        played = table.play_unchecked(seat, order_lines(bot(table.view(seat), generator)))
        turn.actions += played.actions
        turn.events += played.events
    return turn


def draft_orders(table: Table, seat: Seat, bot: Bot, generator: Random) -> list[Line]:
    """One mail's worth of a bot's orders: all that it writes before it has to see some dice."""
    trial, text = table.trial(seat), ""
    while seat in trial.to_act:
        orders = bot(trial.view(seat), generator)
        text += orders.rstrip("\n") + "\n"
        notes = trial.play(seat, order_lines(orders)).notes
        if any(note.fate is not Fate.SKIPPED for note in notes):
            break
    return order_lines(text)
