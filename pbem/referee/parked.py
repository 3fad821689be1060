"""What the operator can do with a message that was set aside."""

import traceback
from datetime import datetime

from pbem.errors import Problem
from pbem.referee.at_page import play_again
from pbem.referee.desk import Desk
from pbem.referee.home import Home
from pbem.referee.intake import answer
from pbem.referee.lifecycle import carry_on
from pbem.referee.moves import BrokeInPlay
from pbem.referee.shelf import load_game
from pbem.referee.timing import give_back
from pbem.store.inbound import Parked
from pbem.text import one_line


def find_parked(home: Home, number: int) -> Parked:
    parked = home.store.inbound.parked(number)
    if parked is None:
        raise Problem(f"no mail is parked under the number {number}; see 'pbem parked list'")
    return parked


def retry(home: Home, number: int, now: datetime) -> None:
    """Run it again. If it fails again it stays parked, and its game paused."""
    with home.store.transaction():
        parked = find_parked(home, number)
        home.store.inbound.unpark(number)
        length = home.store.games.length(parked.game) if parked.game else None
        try:
            if parked.game:
                give_back(Desk(home, now), parked.game, parked.at)
            again = play_again if parked.by_page else answer
            again(Desk(home, now, arrival=parked.at), parked.raw)
        except Exception as error:
            cause = error.__cause__ if isinstance(error, BrokeInPlay) else error
            last = traceback.format_exception_only(cause)[-1]
            raise Problem(f"it failed again, and stays parked: {one_line(last)}") from error
        if parked.game and home.store.games.length(parked.game) == length:
            raise Problem("the move is now refused, so only 'pbem parked void' can end the pause")


def void(home: Home, number: int, reason: str, now: datetime) -> None:
    """Give it up. If it had paused a game, a ruling in the log says so, and its dice are spent."""
    with home.store.transaction():
        parked = find_parked(home, number)
        home.store.inbound.unpark(number)
        if parked.game and parked.seat:
            desk, scribe = Desk(home, now), load_game(home, parked.game)
            if scribe.closing:
                return
            scribe.void(parked.seat, one_line(reason))
            give_back(desk, parked.game, parked.at)
            carry_on(desk, scribe)
