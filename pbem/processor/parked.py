"""What the operator can do with a message that was set aside."""

import traceback
from datetime import datetime

from pbem.errors import Problem
from pbem.home.paths import Home
from pbem.hosting.clocks import give_back
from pbem.hosting.course import advance_game
from pbem.hosting.games import load_game
from pbem.hosting.links import play_again
from pbem.hosting.moves import BrokeInPlay
from pbem.hosting.notices import Desk
from pbem.processor.accept import answer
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
            desk, log = Desk(home, now), load_game(home, parked.game)
            if log.closing:
                return
            log.void(parked.seat, one_line(reason))
            give_back(desk, parked.game, parked.at)
            advance_game(desk, log)
