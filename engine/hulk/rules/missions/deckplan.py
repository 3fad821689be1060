"""Drawing a random deck: rooms and junctions on an uneven lattice, joined by corridors."""

from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from random import Random

from engine.core.grid import FACINGS, Facing, Square, ahead, facing_towards
from engine.hulk.rules.model.board import DOOR, FLOOR, STARTS
from engine.kit.paths import flood

SQUAD = 5
_SPUR = 3
"""How far an entry or an exit lies from the middle of its room or junction."""


@dataclass(slots=True)
class Deck:
    """A map in the making, with the squad at its western edge."""

    symbols: dict[Square, str]
    start: Square
    """Where the first marine stands."""
    rooms: list[Square]
    """The middle of each."""
    spurs: list[tuple[Square, Facing]]
    """The rooms and junctions from which a dead end could be dug outwards."""

    def steps_from(self, origin: Square) -> dict[Square, int]:
        def onward(square: Square) -> list[Square]:
            return [ahead(square, way) for way in FACINGS if ahead(square, way) in self.symbols]

        return flood(origin, onward)

    def dig(self, spur: tuple[Square, Facing], symbol: str) -> Square:
        """Dig one of the spurs, and mark its far end."""
        self.spurs.remove(spur)
        square, way = spur
        for _ in range(_SPUR):
            square = ahead(square, way)
            self.symbols.setdefault(square, FLOOR)
        self.symbols[square] = symbol
        return square

    def turn(self, quarters: int) -> None:
        """Turn the finished map clockwise, and move it up against column 1 and row 1."""
        for _ in range(quarters):
            self.symbols = {(-y, x): symbol for (x, y), symbol in self.symbols.items()}
        left, top = (min(axis) - 1 for axis in zip(*self.symbols, strict=True))
        self.symbols = {(x - left, y - top): symbol for (x, y), symbol in self.symbols.items()}

    def drawing(self) -> str:
        width, height = map(max, zip(*self.symbols, strict=True))
        return "\n".join(
            "".join(self.symbols.get((x, y), "#") for x in range(1, width + 1))
            for y in range(1, height + 1)
        )


def draw_deck(generator: Random) -> Deck:
    """At most 24 squares each way, with at least three rooms and two loops."""
    columns = list(accumulate(generator.sample([4, 4, 5, 5], 3), initial=SQUAD + 2))
    rows = list(accumulate(generator.sample([4, 4, 5, 5], generator.choice([2, 2, 3])), initial=0))
    first = columns[0], generator.choice(rows)
    corners = list(product((columns[0], columns[-1]), (rows[0], rows[-1])))
    missing = generator.choice([corner for corner in corners if corner != first])
    nodes = [node for node in product(columns, rows) if node != missing]
    links = _links(generator, nodes, columns, rows)

    symbols = {(x, first[1]): STARTS[0] if x <= SQUAD else FLOOR for x in range(1, first[0])}
    for (left, top), (right, bottom) in links:
        symbols |= dict.fromkeys(product(range(left, right + 1), range(top, bottom + 1)), FLOOR)
    dead_ends = [node for node in nodes if sum(node in link for link in links) == 1]
    chosen = {*dead_ends, *generator.sample(nodes, generator.randint(4, 6))} - {first}
    rooms = sorted(chosen)
    for x, y in rooms:
        symbols |= dict.fromkeys(product((x - 1, x, x + 1), (y - 1, y, y + 1)), FLOOR)
    for link in links:
        _hang_door(generator, symbols, link, rooms)

    spurs = [((x, y), Facing.NORTH) for x, y in nodes if y == rows[0]]
    spurs += [((x, y), Facing.SOUTH) for x, y in nodes if y == rows[-1]]
    spurs += [((x, y), Facing.EAST) for x, y in nodes if x == columns[-1]]
    return Deck(symbols, (SQUAD, first[1]), rooms, spurs)


def _links(
    generator: Random, nodes: list[Square], columns: list[int], rows: list[int]
) -> list[tuple[Square, Square]]:
    """A random spanning tree of the lattice, and a few more links to make loops."""
    east, south = dict(pairwise(columns)), dict(pairwise(rows))
    possible = [
        ((x, y), other)
        for x, y in nodes
        for other in ((east.get(x, x), y), (x, south.get(y, y)))
        if other != (x, y) and other in nodes
    ]
    generator.shuffle(possible)
    group = {node: node for node in nodes}
    tree, spare = [], []
    for a, b in possible:
        if group[a] == group[b]:
            spare.append((a, b))
        else:
            tree.append((a, b))
            group = {node: group[a] if old == group[b] else old for node, old in group.items()}
    return tree + spare[: generator.randint(2, 4)]


def _hang_door(
    generator: Random, symbols: dict[Square, str], link: tuple[Square, Square], rooms: list[Square]
) -> None:
    """Most corridors that lead to a room get a door, just outside it."""
    ends = [(a, b) for a, b in (link, link[::-1]) if a in rooms]
    if ends and generator.random() < 0.7:
        room, other = generator.choice(ends)
        way = facing_towards(room, other)
        symbols[ahead(ahead(room, way), way)] = DOOR
