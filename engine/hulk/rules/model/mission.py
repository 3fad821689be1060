"""The keys of a mission file. docs/scenarios.md describes them for authors."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, PlainSerializer, StrictBool

from engine.core.grid import FACINGS, Facing, Square, square_name
from engine.core.scenario import Scenario, Section
from engine.hulk.rules.model.board import MEANINGS, Board
from engine.kit.rulers import ruled
from engine.kit.words import read_square

DEFAULT_BAG = (0,) * 3 + (1,) * 9 + (2,) * 6 + (3,) * 4 + (4,) * 2 + (5,) * 2 + (6,)


def _square(text: object) -> Square:
    square = read_square(text.strip()) if isinstance(text, str) else None
    if square is None:
        raise ValueError('write a square as "column,row" in quotes, such as "3,4"')
    return square


def _facing(text: object) -> Facing:
    for facing in FACINGS:
        if isinstance(text, str) and text.strip().lower() in (facing.word, facing.word[0]):
            return facing
    raise ValueError('must be "north", "east", "south" or "west"')


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


At: TypeAlias = Annotated[Square, BeforeValidator(_square), PlainSerializer(square_name)]
Way: TypeAlias = Annotated[Facing, BeforeValidator(_facing), PlainSerializer(lambda way: way.word)]
Count: TypeAlias = Annotated[int, Field(strict=True, ge=1, le=999)]
Amount: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=999)]
Side: TypeAlias = Literal["marines", "genestealers"]
Deed: TypeAlias = Literal[
    "move", "shoot", "flame", "open", "overwatch", "unjam", "attack", "reveal", "wreck", "end"
]
Goal: TypeAlias = Literal[
    "burn", "exit", "kill", "survive", "console", "carry", "seal", "destroy", "hunt"
]


class Marine(Section):
    role: Literal["marine", "sergeant", "flamer"] = "marine"
    at: At | None = None
    facing: Way
    squad: Annotated[int, Field(strict=True, ge=1, le=9)] = 1


class Genestealer(Section):
    at: At
    facing: Way


class Blip(Section):
    at: At | None = None
    zone: str | None = None


class Reinforcements(Section):
    schedule: Annotated[
        tuple[Annotated[int, Field(strict=True, ge=0, le=20)], ...],
        BeforeValidator(_listed),
        Field(min_length=1),
    ] = (0,)
    """Blips for each turn. The last number stands for every later turn."""
    total: Amount | None = None
    bag: tuple[Annotated[int, Field(strict=True, ge=0, le=6)], ...] = Field(
        default=DEFAULT_BAG, min_length=1, max_length=200
    )

    def by_turn(self, turn: int) -> int:
        """How many blips have arrived once a turn's have."""
        due = sum(self.schedule[:turn]) + self.schedule[-1] * max(0, turn - len(self.schedule))
        return due if self.total is None else min(due, self.total)


class Objective(Section):
    """One goal, or `all` or `any` of several."""

    kind: Goal | None = None
    all: tuple["Objective", ...] = ()
    any: tuple["Objective", ...] = ()
    at: Annotated[tuple[At, ...], BeforeValidator(_listed)] = ()
    count: Count | None = None
    turns: Count | None = None
    ap: Annotated[int, Field(strict=True, ge=0, le=4)] | None = None
    marine: str | None = None

    def leaves(self) -> Iterator["Objective"]:
        if self.kind:
            yield self
        for part in self.all + self.any:
            yield from part.leaves()


class Objectives(Section):
    marines: Objective
    genestealers: Objective | None = None
    """Without one, they win by stopping the marines."""


class Options(Section):
    """Rules of the board game that the usual ones leave out."""

    wide_spotting: StrictBool = False
    blind_defence: StrictBool = False
    hidden_reveals: StrictBool = False
    lasting_flames: StrictBool = False


class Hint(Section):
    turn: Amount
    """0 is deployment."""
    seat: Side
    text: str


def _aim(text: object) -> Square | str:
    return "enemy" if text == "enemy" else _square(text)


class Step(Section):
    """A lesson for the browser. It is shown while a piece could give its order."""

    seat: Side
    title: str
    text: str
    order: Literal[
        "goto", "shoot", "flame", "open", "overwatch", "unjam", "charge", "reveal", "end"
    ]
    at: Annotated[Square | Literal["enemy"], BeforeValidator(_aim)] | None = None
    until: Deed | None = None


class Mission(Scenario):
    game: Literal["hulk"]
    map: str
    turn_limit: Count
    at_limit: Literal["marines", "genestealers", "draw"]
    reloads: Amount | None = None
    marines: tuple[Marine, ...] = Field(min_length=1, max_length=30)
    genestealers: tuple[Genestealer, ...] = Field((), max_length=200)
    blips: tuple[Blip, ...] = Field((), max_length=200)
    reinforcements: Reinforcements = Reinforcements()
    objectives: Objectives
    options: Options = Options()
    hints: tuple[Hint, ...] = ()
    lessons: tuple[Step, ...] = Field((), max_length=50)

    @property
    def teaches(self) -> bool:
        return bool(self.lessons)

    @cached_property
    def board(self) -> Board:
        return Board(self.map)

    def annotated_map(self) -> str:
        board, lines = self.board, [ruled(self.map), ""]
        for symbol in dict.fromkeys(board.symbols.values()):
            if squares := board.marked(symbol):
                lines.append(
                    f"{symbol} {MEANINGS[symbol]} at {' '.join(map(square_name, squares))}"
                )
        for number, marine in enumerate(self.marines, 1):
            place = f"at {square_name(marine.at)}" if marine.at else f"on a '{marine.squad}'"
            lines.append(f"M{number} {marine.role} {place}, facing {marine.facing.word}")
        for number, genestealer in enumerate(self.genestealers, 1):
            lines.append(f"G{number} genestealer at {square_name(genestealer.at)}")
        for number, blip in enumerate(self.blips, len(self.genestealers) + 1):
            place = square_name(blip.at) if blip.at else f"entry {blip.zone or 'of choice'}"
            lines.append(f"B{number} blip at {place}")
        arriving = self.reinforcements.by_turn(self.turn_limit)
        return "\n".join([*lines, f"Blips that arrive by turn {self.turn_limit}: {arriving}", ""])

    def objective(self, seat: str) -> Objective | None:
        return self.objectives.marines if seat == "marines" else self.objectives.genestealers

    def goals(self, seat: str) -> list[Objective]:
        """A side's single goals, however they are combined."""
        objective = self.objective(seat)
        return list(objective.leaves()) if objective else []
