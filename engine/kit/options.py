"""Listing options: sorting the legal orders under headings, and trying a shorthand out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from engine.core.errors import OrderError
from engine.core.game import Action, Batch, OrderT, StateT, View

KeyT = TypeVar("KeyT")
ItemT = TypeVar("ItemT")


def grouped(items: Iterable[ItemT], key: Callable[[ItemT], KeyT]) -> dict[KeyT, list[ItemT]]:
    """The groups are in the order of their first items."""
    groups: dict[KeyT, list[ItemT]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def yet_to_act(names: Sequence[str]) -> str:
    """The harm of ending a turn in which these pieces have done nothing."""
    return f"Yet to act in this turn: {', '.join(names)}." if names else ""


def does_something(
    expand: Callable[[View[StateT], OrderT, Batch[StateT, OrderT]], Iterator[Action]],
    view: View[StateT],
    order: OrderT,
) -> bool:
    """Whether an order, sent by itself, would take any action. It takes none."""
    try:
        return any(expand(view, order, Batch(view.state, [order], 0)))
    except OrderError:
        return False
