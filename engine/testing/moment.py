"""One position of a random game, as a check is given it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from engine.core.chance import FastDealer, Seat
from engine.core.game import Action
from engine.core.table import Table

T = TypeVar("T")


class Nonconforming(AssertionError):
    """A game breaks the contract. The message says how, and where."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Nonconforming(fault)


@contextmanager
def blaming(fault: str, *allowed: type[Exception]) -> Iterator[None]:
    """Let the `allowed` errors pass in silence, and report any other as this fault."""
    try:
        yield
    except Nonconforming:
        raise
    except allowed:
        pass
    except Exception as error:
        raise Nonconforming(f"{fault} ({type(error).__name__}: {error})") from error


def dumped(table: Table) -> str:
    def refuse(number: str) -> None:
        raise Nonconforming(f"`dump` holds the fraction {number}, and a log has whole numbers only")

    state = table.game.dump(table.state)
    with blaming("`dump` must give what JSON can hold"):
        text = json.dumps(state)
        json.loads(text, parse_float=refuse)
    return text


@dataclass
class Moment:
    table: Table
    dealer: FastDealer
    seed: int
    """Of the dealer, so that the game can be dealt again."""
    generator: Random
    """For the checks, so that they do not change the course of play."""
    events: list[Any]
    history: list[tuple[Seat, Action]] = field(default_factory=list)
    met: list[Action] = field(default_factory=list)
    """Actions that were legal at some time."""

    def branch(self) -> Table:
        """A copy to play on. Each rolls the same dice."""
        table, dealer = self.table, FastDealer(Random(0))
        dealer.issued, dealer.values = self.dealer.issued, dict(self.dealer.values)
        for seat in table.seats:
            for handle in self.dealer.known(seat):
                dealer.show(handle, seat)
        return Table(table.game, table.setup, table.game.copy(table.state), dealer)

    def mover(self) -> Seat:
        return self.generator.choice(self.table.to_act)

    def some(self, items: Sequence[T], most: int) -> list[T]:
        return self.generator.sample(items, min(most, len(items)))
