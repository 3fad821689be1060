"""What a seat is shown of a game whose secrets are kept on this machine."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from engine.core.chance import Seat
from engine.core.game import View
from pbem.record.scribe import Scribe


def view_of(scribe: Scribe, seat: Seat | None) -> View[Any]:
    """A seat's view, or the public's. Once the game has closed, every secret is open."""
    view = scribe.table.view(seat)
    return replace(view, known=scribe.dealer.values) if scribe.closing else view


def before_last_orders(scribe: Scribe, seats: Iterable[Seat]) -> list[int]:
    """For each of these seats that has given orders, the entry before its latest."""
    return [number - 1 for seat in seats for number in scribe.batches[seat][-1:]]
