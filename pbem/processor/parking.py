"""When the referee's own code fails, the mail is set aside or the game paused. The run goes on."""

import sqlite3
import traceback

from pbem.errors import Problem
from pbem.hosting.course import pause_for_fault
from pbem.hosting.damage import Damaged
from pbem.hosting.games import Stranded, is_paused
from pbem.hosting.notices import announce_pause
from pbem.store.database import Store
from pbem.text import one_line

_DAMAGED = "The referee's copy of this game is damaged. Moves are kept until it is mended."
_STRANDED = "The referee cannot load this game's rules. Moves are kept, and no time is lost."


class BrokeInPlay(Exception):
    """The code failed when dice may have been rolled. No other move may run in this one's place."""

    def __init__(self, game: str, seat: str) -> None:
        super().__init__(game, seat)
        self.game = game
        self.seat = seat


def cause_of(error: BaseException) -> BaseException:
    """Raises if it is the machine's trouble, such as a full disk, and no fault of the work."""
    cause = error.__cause__ if isinstance(error, BrokeInPlay) and error.__cause__ else error
    if isinstance(cause, sqlite3.OperationalError | OSError):
        raise cause from None
    return cause


def last_line(error: BaseException) -> str:
    return one_line(traceback.format_exception_only(cause_of(error))[-1])


def park(
    store: Store, arrived: float, raw: bytes, error: Exception, by_page: bool = False
) -> Problem:
    """Within a transaction."""
    cause, game, seat = cause_of(error), None, None
    if isinstance(error, BrokeInPlay) and not store.inbound.pauses(error.game):
        game, seat = error.game, error.seat
        announce_pause(
            store,
            game,
            f"The referee failed while playing a move in the game '{game}'. The move is kept, "
            "and the game and its clock wait until the operator runs that same move again or "
            "rules it void, so that nobody gets a second roll.",
        )
    trace = "".join(traceback.format_exception(cause))
    number = store.inbound.park(arrived, raw, trace, game, seat, by_page)
    if isinstance(cause, Damaged):
        store.games.change(cause.game, saved=False)  # So that this run names the damage.
        pause_for_fault(store, arrived, cause.game, _DAMAGED)
    if isinstance(cause, Stranded):
        _pause_stranded(store, arrived, cause.game)
    return Problem(f"a mail could not be handled; see 'pbem parked show {number}'")


def _pause_stranded(store: Store, now: float, game_id: str) -> None:
    """Nobody knows since when its page has been down, so the whole turn's time is given back."""
    if not is_paused(store, game_id):
        pause_for_fault(store, now, game_id, _STRANDED)
        store.games.change(game_id, paused_at=0)


def pause_game(store: Store, now: float, game_id: str, what: str, error: Exception) -> Problem:
    """For work that no mail asked for, such as a "deadline". It makes its own transaction."""
    cause, damaged = last_line(error), isinstance(error, Damaged)
    why = (
        f"The referee failed at a {what} in the game '{game_id}'. The game and its clock wait for "
        "the operator."
    )
    with store.transaction():
        if isinstance(error, Stranded):
            _pause_stranded(store, now, game_id)
        pause_for_fault(store, now, game_id, _DAMAGED if damaged else why)
    if isinstance(error, Damaged):
        return error
    return Problem(f"the game '{game_id}' is paused, because its {what} failed: {cause}")
