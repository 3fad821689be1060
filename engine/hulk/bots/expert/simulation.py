"""One way that the secrets and the dice might lie, and a turn played out in it."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from random import Random

from engine.core.chance import FastDealer, Handle, Seat, Value
from engine.core.errors import Halted, Illegal, Skipped
from engine.core.game import END, Batch, Bot, View
from engine.hulk.orders import batches, parsing
from engine.hulk.orders.language import Order
from engine.hulk.rules import actions
from engine.hulk.rules.model.state import BLIP, GENESTEALERS, State

_MOST_BATCHES = 200
"""Far more than any turn takes."""


def guess_secrets(view: View[State], generator: Random) -> dict[Handle, Value]:
    """A value for every blip, in play or in the bag, that fits all that the seat has seen."""
    state, values = view.state, dict(view.known)
    bag = state.mission.reinforcements.bag
    blips = [piece.handle for piece in state.pieces.values() if piece.kind == BLIP]
    hidden = [handle for handle in (*blips, *state.bag) if handle not in values]
    # Only the bag issues handles, so each filling of it is one run of numbers.
    for filling in sorted({(handle - 1) // len(bag) for handle in hidden}):
        handles = range(filling * len(bag) + 1, (filling + 1) * len(bag) + 1)
        seen = Counter(values[handle] for handle in handles if handle in values)
        rest = list((Counter(bag) - seen).elements())
        generator.shuffle(rest)
        values |= zip((handle for handle in handles if handle not in values), rest, strict=False)
    return values


class _Fate(FastDealer):
    """Dice that fall alike for rival plans: each purpose in each turn has a stream of its own."""

    def __init__(self, seed: int, command_points: int) -> None:
        super().__init__(Random(seed))
        self._seed, self._command_points = seed, [command_points]
        self._streams: dict[str, Random] = {}
        self.purpose = ""

    def roll(self, sides: int) -> int:
        if self.purpose == END and self._command_points:
            return self._command_points.pop()
        if self.purpose not in self._streams:
            self._streams[self.purpose] = Random(f"{self._seed} {self.purpose}")
        return int(self._streams[self.purpose].random() * sides) + 1


class Simulation:
    def __init__(
        self, state: State, secrets: Mapping[Handle, Value], seed: int, command_points: int
    ) -> None:
        """`command_points` is the marines' next roll, so that a few runs cover the range."""
        self.state = state.copy()
        self.state.heuristics, self.state.ask = True, False
        self._generator = Random(seed)
        self._fate = fate = _Fate(seed, command_points)
        fate.values, fate.issued = dict(secrets), max(secrets, default=0)
        for piece in state.pieces.values():
            if piece.kind == BLIP:
                fate.show(piece.handle, GENESTEALERS)

    def view(self, seat: Seat) -> View[State]:
        return View(self.state, seat, self._fate.known(seat))

    def obey(self, seat: Seat, text: str) -> None:
        """Carry out a batch as a table would. It must be one that no table would refuse."""
        state, fate = self.state, self._fate
        orders, start, view = _parse(text), state.copy(), self.view(seat)
        for index, order in enumerate(orders):
            try:
                for action in batches.expand(view, order, Batch(start, orders, index)):
                    fate.purpose = _purpose(state, action.text)
                    actions.apply(state, seat, action.text, fate)
            except Skipped:
                continue
            except (Halted, Illegal):
                return

    def finish_turn(self, seat: Seat, bot: Bot) -> None:
        for _ in range(_MOST_BATCHES):
            if not self.state.to_play(seat):
                return
            self.obey(seat, bot(self.view(seat), self._generator))


def _purpose(state: State, action: str) -> str:
    if action == END:
        # Those caught in flames are rolled for first.
        return "flames" if any(square in state.occupied for square in state.flames) else END
    name, verb, *rest = action.split()
    if verb == "attack":
        return f"{state.turn} attack {rest[0]}"
    return f"{state.turn} {verb} {name}" if verb in ("shoot", "flame") else f"{state.turn} watch"


def _parse(text: str) -> list[Order]:
    return [_parse_line(line) for line in text.lower().splitlines()]


_parse_line = lru_cache(1 << 14)(parsing.GRAMMAR.parse)
