"""Challenging a declared value, which exposes the fewest upgrades that justify it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from engine.armada.rules import upgrades
from engine.armada.rules.model import events as e
from engine.armada.rules.model.cards import Design
from engine.armada.rules.model.state import Side, State, Unit
from engine.armada.rules.standing_orders import policy
from engine.core.chance import Chance, Handle, Value


def challenge(
    state: State,
    challenger: Side,
    unit: Unit,
    declared: int,
    value_with: Callable[[Iterable[Design]], int],
    chance: Chance,
) -> list[e.Event]:
    """`value_with` gives what the unit could declare if it had just those upgrades."""
    hidden, shown = unit.face_down, unit.face_up
    if declared <= value_with(shown) or not _questions(challenger, chance):
        return []

    def proof(values: Sequence[Value]) -> list[Handle]:
        cards = upgrades.cards_by_handle(state, unit, values)
        proofs = [
            (size, value, some)
            for size in range(1, len(hidden) + 1)
            for some in combinations(hidden, size)
            if (value := value_with([*shown, *(cards[handle] for handle in some)])) >= declared
        ]
        return list(min(proofs)[2]) if proofs else hidden

    return upgrades.expose(state, unit, chance.decide(proof, hidden), chance, challenger.seat)


def _questions(side: Side, chance: Chance) -> bool:
    def answer(orders: Sequence[Value]) -> bool:
        return policy(orders)["question"] == "always"

    return bool(chance.decide(answer, side.standing)) if side.standing else answer(())
