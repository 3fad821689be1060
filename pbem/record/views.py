"""What a seat is shown of a game whose secrets are kept on this machine."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from engine.core.chance import Seat
from engine.core.game import View
from pbem.record.writer import LogWriter


def view_of(log: LogWriter, seat: Seat | None) -> View[Any]:
    """A seat's view, or the public's. Once the game has closed, every secret is open."""
    view = log.table.view(seat)
    return replace(view, known=log.dealer.values) if log.closing else view


def before_last_orders(log: LogWriter, seats: Iterable[Seat]) -> list[int]:
    """For each of these seats that has given orders, the entry before its latest."""
    return [number - 1 for seat in seats for number in log.batches[seat][-1:]]
