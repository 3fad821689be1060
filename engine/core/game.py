"""The contract between a game and the referee."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeAlias, TypeVar, cast

from engine.core.chance import Chance, Handle, Seat, Value
from engine.core.errors import Fault, Illegal, Unreadable
from engine.core.report import Aim, Brief, Lesson, Option, Status, Told
from engine.core.scenario import Scenario, validate
from engine.core.scene import Scene
from engine.core.settings import Setting

ScenarioT = TypeVar("ScenarioT", bound=Scenario)
StateT = TypeVar("StateT")
OrderT = TypeVar("OrderT")
EventT = TypeVar("EventT")

END = "end"
END_ANYWAY = "end anyway"
"""Ends the turn even if an order before it achieved nothing."""
RESIGN = "resign"
UNDO = "undo"
"""Takes back the seat's last batch. The table carries it out, and no game sees it."""
AUTO = "auto"
"""Hands the rest of the turn to a computer player. Like `RESIGN`, every game has it unparsed."""


class Action(NamedTuple):
    """One primitive step of play. The log holds its `text`, and commitments to what is `sealed`."""

    text: str
    sealed: tuple[Value, ...] = ()


class Die(NamedTuple):
    """A die that was rolled, and whose it was."""

    seat: Seat
    sides: int
    face: int


@dataclass(slots=True)
class View(Generic[StateT]):
    """All that a seat may know: the public state, and the values of the handles shown to it."""

    state: StateT
    seat: Seat | None
    """`None` is the public."""
    known: Mapping[Handle, Value]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. No winner is a draw; several share the win."""

    winners: tuple[Seat, ...]
    reason: str


@dataclass
class Position:
    """A base for a state. With it, `Game` has a default for `to_act`, `apply` and `outcome`."""

    seats: tuple[Seat, ...]
    to_act: tuple[Seat, ...]
    outcome: Outcome | None = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class Setup(Generic[ScenarioT]):
    """What is fixed when a game starts."""

    scenario: ScenarioT
    rules: int
    options: Mapping[str, Value] = field(default_factory=dict)
    """By the time that `Game.start` sees them, a valid choice for each of `Game.settings`."""
    cut: bool = False
    """The game has a cutter. What is left of a bag or deck is then shuffled before each draw."""


@dataclass(frozen=True, slots=True)
class Batch(Generic[StateT, OrderT]):
    """Where an order stands among those sent with it."""

    start: StateT
    """The state before the first of them: a piece that lived then has died by the dice."""
    orders: Sequence[OrderT]
    index: int
    first: str = ""
    """In a careful batch, what `Game.goes_first` gave for this order."""


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """What a seat may call things in this position, for reading what its player types."""

    own: str = ""
    """A regular expression for the seat's pieces and its words for several, in lower case."""
    names: Sequence[str] = ()
    """All that an order may have where it takes a name. Any other is a slip, or talk."""
    nicknames: Mapping[str, str] = field(default_factory=dict)
    """In lower case, each with the one id or name that it stands for."""
    loose: Mapping[str, str] = field(default_factory=dict)
    """Like `Grammar.loose`, for spellings that have one meaning only in this position."""


Reader: TypeAlias = Callable[[str], list[str]]
"""Rewrites a typed line as orders that `Game.parse` reads, or raises `Unreadable`."""


class Language(Protocol):
    """What the contract needs of `engine.Grammar`."""

    def parse(self, line: str) -> Any: ...

    def reader(self, vocabulary: Vocabulary) -> Reader: ...

    def phrasebook(self, topics: Container[str | None]) -> list[tuple[str, str]]: ...


Bot: TypeAlias = Callable[[View[Any], Random], str]
"""A computer player. It writes one batch of orders, and is asked again while its turn is open."""


class Game(ABC, Generic[ScenarioT, StateT, OrderT, EventT]):
    """The rules of one game. An instance holds no state, and every method is deterministic.

    The state is public and mutable. It holds handles, never the values behind them.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    rules: ClassVar[int]
    """The newest rules version. Every version from 1 up to it must still play as it did."""
    model: ClassVar[type[Scenario]] = Scenario
    """The keys of its scenario files."""
    grammar: ClassVar[Language]
    """Its table of orders."""
    library: ClassVar[str] = "scenarios"
    """The package that holds this game's scenarios, in a folder named after `id`."""
    showcase: ClassVar[str] = ""
    """The name of a scenario that `pbem demo` may play."""
    tutorial: ClassVar[str] = ""
    """The name of the scenario that a newcomer is first offered, if not that one."""
    glossary: ClassVar[Sequence[tuple[str, str]]] = ()
    """The words and abbreviations that its board uses, each with its meaning."""
    bots: ClassVar[Mapping[str, Bot]] = {}
    """Computer players by name, besides `random`, which every game has."""
    expert: ClassVar[type[Any] | None] = None
    """A subclass of `engine.Search`. Made with the game, it is the computer player `expert`."""
    sheets: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The scenario keys that may name a CSV file, each with the columns that the file must have.

    `read_scenario` finds the file's rows in its place: a list of tables from column to text.
    """
    decks: ClassVar[bool] = False
    """Whether a seat's first orders may be a deck list, in the lines of `engine.kit.decklists`."""
    cuttable: ClassVar[bool] = False
    """Whether it obeys `Setup.cut`, and has a seat that may know every secret that is dealt."""
    closing: ClassVar[tuple[str, ...]] = (END,)
    """The actions and orders that end a turn, which a careful batch may hold back."""
    last_steps: ClassVar[tuple[str, ...]] = ()
    """Other actions that it may hold back, since no piece can act after them."""

    # Setting up

    def read_scenario(self, document: Mapping[str, Value]) -> ScenarioT:
        """Check a scenario file's contents, or raise `ScenarioError`."""
        return cast(ScenarioT, validate(self.model, document))

    def review(self, scenario: ScenarioT) -> list[Fault]:
        """Why a new game should not use a scenario. Saves skip this, so it may grow stricter."""
        return []

    def generate(self, generator: Random) -> str | None:
        """The text of a fresh scenario file, if the game can make one."""
        return None

    @abstractmethod
    def seats(self, scenario: ScenarioT) -> tuple[Seat, ...]: ...

    def card_names(self, scenario: ScenarioT) -> Sequence[str]:
        """The cards that a deck list may name. They tell its headings from misspelt cards."""
        return ()

    def settings(self, scenario: ScenarioT) -> Sequence[Setting]:
        """The options that a game of this scenario may be started with."""
        return ()

    @abstractmethod
    def start(self, setup: Setup[ScenarioT], chance: Chance) -> tuple[StateT, list[EventT]]: ...

    # Playing

    def to_act(self, state: StateT) -> tuple[Seat, ...]:
        """Who must act now: several when turns are simultaneous, none when the game is over."""
        return () if self.outcome(state) else cast(Position, state).to_act

    @abstractmethod
    def actions(self, view: View[StateT]) -> list[Action]:
        """Every legal action but resigning. A waiting seat may have some: standing orders."""

    def apply(self, state: StateT, seat: Seat, action: str, chance: Chance) -> list[EventT]:
        """Carry out an action's public text, or raise `Illegal` before anything has changed.

        The text may come from a forged log, so any string at all must be safe. `RESIGN` is
        legal for every seat while the game goes on. By default the other seats then win, and any
        other text goes to `act` if `actions` lists it for a view that knows no secret.
        """
        if self.outcome(state):
            raise Illegal("the game is over")
        if action == RESIGN:
            position = cast(Position, state)
            others = tuple(other for other in position.seats if other != seat)
            position.outcome = Outcome(others, f"{seat} resigned")
            return []
        legal = list(dict.fromkeys(each.text for each in self.actions(View(state, seat, {}))))
        if not legal:
            raise Illegal("it is not your turn")
        if action not in legal:
            listed = legal if len(legal) <= 6 else [*legal[:4], "...", legal[-1]]
            raise Illegal(f"your choices now are {', '.join(listed)}")
        return self.act(state, seat, action, chance)

    def act(self, state: StateT, seat: Seat, action: str, chance: Chance) -> list[EventT]:
        """Carry out an action that the default `apply` has found legal."""
        raise NotImplementedError(f"{type(self).__name__} needs `act`, or an `apply` of its own")

    def check_secrets(self, view: View[StateT], action: Action) -> None:
        """Raise `Illegal` if the actor's own secrets forbid an action.

        The referee asks when he acts; the other players can ask only when the game has ended.
        """

    def outcome(self, state: StateT) -> Outcome | None:
        return cast(Position, state).outcome

    def earned(self, state: StateT) -> Mapping[str, Value]:
        """When the rules have ended a game: the next choice of each setting that is earned."""
        return {}

    def copy(self, state: StateT) -> StateT:
        return deepcopy(state)

    def dump(self, state: StateT) -> Value:
        """All of the state that play can change, and no wording: its hash is logged."""
        dumped = asdict(cast(Any, state))
        if isinstance(state, Position) and state.outcome:
            del dumped["outcome"]["reason"]
        return dumped

    def load(self, setup: Setup[ScenarioT], dumped: Value) -> StateT | None:
        """The state that was dumped. Without this, the referee replays the log for every move."""
        return None

    # Orders

    def parse(self, line: str, rules: int) -> OrderT:
        """Read one order, `END` included, or raise `Unreadable`.

        The line is in lower case, with single spaces and no comment.
        """
        return cast(OrderT, self.grammar.parse(line))

    def vocabulary(self, view: View[StateT]) -> Vocabulary:
        return Vocabulary()

    def reader(self, view: View[StateT]) -> Reader | None:
        """For what a seat's player types. With `None`, each line is taken as it stands."""
        return self.grammar.reader(self.vocabulary(view)) if hasattr(self, "grammar") else None

    def vet(self, view: View[StateT], order: OrderT, batch: Batch[StateT, OrderT]) -> None:
        """Raise `Illegal` if no die and no secret could make an order legal.

        It is asked about the lines that a preview cannot reach, with the view as the batch began.
        """

    def movers(self, order: OrderT) -> Sequence[str]:
        """The pieces that an order names to obey it."""
        return ()

    def in_the_way(self, view: View[StateT], order: OrderT, batch: Batch[StateT, OrderT]) -> str:
        """A friend who blocks an order and is told to move later on. The order then waits."""
        return ""

    def goes_first(self, view: View[StateT], order: OrderT) -> str:
        """The piece that would lose its points if an order for several reached others first."""
        return ""

    def expand(
        self, view: View[StateT], order: OrderT, batch: Batch[StateT, OrderT]
    ) -> Iterator[Action]:
        """Yield an order's actions. Each is applied, and the view updated, before the next.

        May raise `Illegal`, `Skipped` or `Halted` at any point.
        """
        yield cast(Action, order)

    def hint(self, view: View[StateT], generator: Random) -> str | None:
        """A whole turn for one mail, written before any die is seen, if the game can do that."""
        return None

    def idle(self, view: View[StateT]) -> str:
        """The orders that do least, for a seat whose turn is passed when its time runs out.

        `verify` holds a passed turn to them, so they are part of the rules. By default they are
        `END`, or in a game that has no such order, the first of `actions`.
        """
        try:
            self.parse(END, self.rules)
        except Unreadable:
            return self.spell(self.actions(view)[0])
        return END

    def idle_in_public(self, view: View[StateT]) -> str | Action | None:
        """`idle`, for one who lacks the seat's secrets. With `None` he must wait for the end.

        If the orders need no secret, they are the answer. Otherwise it is their one action, with
        as many of its first payloads as anybody can foresee.
        """
        return None

    def spell(self, action: Action) -> str:
        """The order that gives exactly this action. A game with sealed actions overrides this."""
        return action.text

    # Reports

    def phrasebook(self, view: View[StateT]) -> Sequence[tuple[str, str]]:
        """Examples of the orders that a list of options does not teach, with what each does."""
        taught = view.seat and hasattr(self, "grammar")
        return self.grammar.phrasebook(("", view.seat)) if taught else ()

    def options(self, view: View[StateT]) -> list[Option]:
        """Every legal action as an order, and the shorthands that are worth suggesting."""
        actions = self.actions(view) if view.seat else []
        return [Option(self.spell(action), "Your orders") for action in actions]

    def sample_orders(self, view: View[StateT]) -> list[str]:
        """Orders in all the words of `options`, to tell orders from prose. They may be illegal."""
        return [option.order for option in self.options(view)]

    def aim(self, view: View[StateT], piece: str) -> Aim:
        """For the piece that a player has picked in the browser. `piece` may be any string.

        By default, the options that a report would list are a click's first choice.
        """
        return Aim([o for o in self.options(view) if o.piece == piece and o.target and o.listed])

    @abstractmethod
    def status(self, view: View[StateT]) -> Status: ...

    def narrate(self, view: View[StateT], events: Sequence[EventT]) -> list[Told]:
        """By default each event is its own sentence."""
        return [Told(str(event)) for event in events]

    def brief(self, view: View[StateT]) -> Brief:
        """By default, the first facts of the status and the first options under each heading."""
        stake = " ".join(f"{label}: {fact}." for label, fact in self.status(view).facts[:3])
        groups: dict[str, list[Option]] = {}
        for option in sorted(self.options(view), key=lambda option: option.routine):
            groups.setdefault(option.group, []).append(option)
        return Brief(stake, [option for group in groups.values() for option in group[:6]])

    def summary(self, view: View[StateT], events: Sequence[EventT]) -> list[str]:
        """At most three short sentences on what these events came to, the gravest first."""
        told = [line for line in self.narrate(view, events) if not line.heading]
        return [line.text for line in [line for line in told if line.notable] or told][-3:]

    def lesson(self, view: View[StateT], events: Iterable[EventT]) -> Lesson | None:
        """In a scenario that teaches. `events` are the whole game's, and are dear to read."""
        return None

    def dice(self, events: Sequence[EventT]) -> Iterable[Die]:
        """The dice in these events. The closing mail sets each seat's against expectation."""
        return ()

    def scene(self, view: View[StateT], events: Sequence[EventT]) -> Scene | None:
        """The position as plain data, marked with the recent `events`, if the game has a board."""
        return None


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
