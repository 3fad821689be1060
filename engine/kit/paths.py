"""Cheapest-path search over any graph."""

from collections.abc import Callable, Container, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from engine.core.work import spend

NodeT = TypeVar("NodeT", bound=Hashable)
_NODE_WORK = 4
_STRIDE = 16
"""Nodes are paid for so many at a time, because computer players search a great deal."""


class Path(NamedTuple, Generic[NodeT]):
    cost: int
    nodes: list[NodeT]
    """From the start to the goal, both included."""


def cheapest_path(
    start: NodeT,
    edges: Callable[[NodeT], Iterable[tuple[int, NodeT]]],
    goals: Container[NodeT],
    estimate: Callable[[NodeT], int],
    limit: int | None = None,
) -> Path[NodeT] | None:
    """Search by A*. `estimate` must never exceed the cost that remains.

    Ties depend only on the order of `edges`, so the same graph always gives the same path.
    """
    ticket = looked = 0
    spend(_STRIDE * _NODE_WORK)
    best = {start: 0}
    came_from: dict[NodeT, NodeT] = {}
    frontier = [(0, 0, ticket, start)]
    while frontier:
        _, negative, _, node = heappop(frontier)
        spent = -negative
        if spent > best[node]:
            continue
        if (looked := looked + 1) % _STRIDE == 0:
            spend(_STRIDE * _NODE_WORK)
        if node in goals:
            nodes = [node]
            while nodes[-1] in came_from:
                nodes.append(came_from[nodes[-1]])
            return Path(spent, nodes[::-1])
        for cost, onward in edges(node):
            total = spent + cost
            if onward not in best or total < best[onward]:
                bound = total + estimate(onward)
                if limit is None or bound <= limit:
                    best[onward], came_from[onward] = total, node
                    ticket += 1
                    heappush(frontier, (bound, -total, ticket, onward))
    return None


def cheapest_costs(
    start: NodeT, edges: Callable[[NodeT], Iterable[tuple[int, NodeT]]], limit: int
) -> dict[NodeT, int]:
    """What it costs to come to everything within `limit`, the cheapest first."""
    ticket = count()
    costs: dict[NodeT, int] = {}
    frontier = [(0, next(ticket), start)]
    while frontier:
        spent, _, node = heappop(frontier)
        if node not in costs:
            costs[node] = spent
            for cost, onward in edges(node):
                if spent + cost <= limit and onward not in costs:
                    heappush(frontier, (spent + cost, next(ticket), onward))
    return costs


def flood(
    start: NodeT, neighbours: Callable[[NodeT], Iterable[NodeT]], barred: Container[NodeT] = ()
) -> dict[NodeT, int]:
    """The fewest steps from `start` to everything that can be reached."""
    steps = {start: 0}
    queue = [start]
    for node in queue:
        for onward in neighbours(node):
            if onward not in steps and onward not in barred:
                steps[onward] = steps[node] + 1
                queue.append(onward)
    return steps
