"""Replaying a turn that was passed when its time ran out, which may do nothing but pass."""

from typing import Any

from engine.core.errors import OrderError
from engine.core.game import Action
from engine.core.notes import Played
from engine.core.syntax import order_lines
from engine.core.table import Table
from pbem.errors import Problem
from pbem.record.entries import BadEntry, Batch

NOT_A_PASS = "it is a time-out that should only pass the turn, and it does something else"


def replay_pass(table: Table, entry: Batch, *, with_secrets: bool) -> list[Any] | None:
    """Pass as the referee must have. Gives the events, or `None` if only the end can tell."""
    game, seat, waiting, turn = table.game, entry.seat, table.to_act, Played()
    idle = game.idle if with_secrets else game.idle_in_public
    if idle(table.view(seat)) is None:
        return None
    try:
        while table.to_act == waiting and not turn.ended:
            step = idle(table.view(seat))
            if isinstance(step, Action):
                played = Played([step], table.apply_in_public(seat, step, table.dealer))
            else:
                played = table.play_unchecked(seat, order_lines(step or ""))
            turn.actions += played.actions
            turn.events += played.events
    except BadEntry:
        raise
    except (OrderError, Problem):
        raise Problem(NOT_A_PASS) from None
    if [action.text for action in turn.actions] != entry.actions:
        raise Problem(NOT_A_PASS)
    return turn.events
