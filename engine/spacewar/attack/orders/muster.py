"""From a player's set-up lines to a whole set-up. Whatever they leave open is filled in."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.core.errors import Illegal
from engine.core.game import Action, View, Vocabulary
from engine.core.grid import Square, square_name
from engine.core.names import Names, plain
from engine.kit.options import grouped
from engine.kit.words import short_names
from engine.spacewar.attack.orders.parsing import SetupRequest
from engine.spacewar.attack.rules import deployment, odds
from engine.spacewar.attack.rules.deployment import SETUP, Layout
from engine.spacewar.attack.rules.state import State
from engine.spacewar.spelling import card_vocabulary, writable

_GENERALS = 3
"""The automatic general is one of this many strongest cards, so that no duel gives him away."""
_QUOTED = re.compile(
    r"\b(is|are|was|be|i|me|my|you|your|we|us|it|that|this|a|an|up|to|in|for|if|not|one)\b(?!-)|\?"
)


class Muster:
    def __init__(self, view: View[State], requests: Sequence[SetupRequest] = ()) -> None:
        assert view.seat
        self._state, self._seat = view.state, view.seat
        self._units = view.state.scenario.units
        self._hand = deployment.hand(view)
        self._ground = deployment.ground(view.state, view.seat)
        self._placed: dict[Square, int] = {}
        self._picked: Counter[int] = Counter()
        self._general: int | None = None
        self._post: Square | None = None
        self._lines: list[str] = []
        for request in requests:
            self._grant(request)

    def action(self) -> Action:
        return self.layout().action("\n".join(self._lines) or SETUP)

    def layout(self) -> Layout:
        # Only the owner knows the order of the deal, so nobody else can repeat these choices.
        # `random` is the one method of a generator that Python promises never to change.
        luck = Random(sum(card * len(self._units) ** n for n, card in enumerate(self._hand))).random
        home, strength = self._state.home(self._seat), odds.strengths(self._units)
        cards, wanted = dict(self._placed), self._wanted()
        spare = sorted((Counter(self._hand) - wanted).elements(), key=lambda c: -strength[c])
        loose = [*(wanted - Counter(cards.values())).elements()]
        loose += spare[: self._state.scenario.army - wanted.total()]
        loose.sort(key=lambda card: -strength[card])

        free = [square for square in self._ground if square not in cards]
        free.sort(key=lambda square: (square != self._post, home.depth(square), luck()))
        free = free[: len(loose)]
        post = self._post or next((s for s, c in cards.items() if c == self._general), None)
        if post is None and not loose:
            post = min(cards, key=lambda square: (home.depth(square), luck()))
        if post and post not in cards and not loose:
            raise Illegal(f"your general is to stand at {square_name(post)}, but no card does")
        if post not in cards:
            # In a corner the rearmost square is a single one, and would be the first guess.
            rear = home.depth(free[0]) + (0 if self._state.scenario.players == 2 else 2)
            post = post or min(free, key=lambda square: (home.depth(square) > rear, luck()))
            chosen = loose[int(luck() * min(_GENERALS, len(loose)))]
            cards[post] = chosen if self._general is None else self._general
            loose.remove(cards[post])
            free.remove(post)
        assert post
        free.sort(key=lambda square: -home.depth(square) - 4 * luck())
        return Layout(cards | dict(zip(free, loose, strict=True)), post)

    def _wanted(self) -> Counter[int]:
        general = Counter([] if self._general is None else [self._general])
        return Counter(self._placed.values()) | self._picked | general

    def _grant(self, request: SetupRequest) -> None:
        cards = [self._find(name) for name in self._names(request)]
        if request.square:
            self._check_square(request.square)
        if request.word == "general":
            if self._general is not None or self._post:
                raise Illegal("an army has one general, and an earlier line names yours")
            self._general, self._post = (cards[0] if cards else None), request.square
        if request.word == "pick":
            self._picked |= Counter(set(cards))
        elif cards and request.square:
            self._place(cards[0], request.square)
        if self._wanted().total() > (size := self._state.scenario.army):
            raise Illegal(f"an army has {size} cards, and this makes {self._wanted().total()}")
        if request.word != SETUP:
            names = ", ".join(spoken(self._units[card].name) for card in cards)
            square = square_name(request.square) if request.square else ""
            self._lines.append(" ".join(filter(None, (request.word, names, square))))

    def _names(self, request: SetupRequest) -> list[str]:
        listed = request.word == "pick" and not any(
            plain(unit.name) == plain(request.name) for unit in self._units
        )
        return [
            name for name in (request.name.split(",") if listed else [request.name]) if name.strip()
        ]

    def _check_square(self, square: Square) -> None:
        if square in self._state.blocked:
            raise Illegal(f"{square_name(square)} is terrain, where no card may stand")
        if square not in self._ground:
            home = self._state.home(self._seat)
            raise Illegal(f"you set up in {home}, and {square_name(square)} is outside them")

    def _place(self, card: int, square: Square) -> None:
        if (there := self._placed.get(square, card)) != card:
            raise Illegal(f"{self._units[there].name} already stands at {square_name(square)}")
        elsewhere = [s for s, placed in self._placed.items() if placed == card and s != square]
        if len(elsewhere) == self._hand.count(card):
            raise Illegal(f"{self._units[card].name} already stands at {square_name(elsewhere[0])}")
        self._placed[square] = card

    def _find(self, typed: str) -> int:
        """A card of the hand, by its name, its id, or words that only its name has."""
        held = {self._units[card].name: card for card in sorted(self._hand)}
        if name := self._state.scenario.names.get(typed):
            if name not in held:
                raise Illegal(f"you were not dealt {name}")
            return held[name]
        for card in held.values():
            if plain(typed) == plain(card_id(card)):
                return card
        words = _words(typed)
        matches = [name for name in held if words and words <= _words(name)]
        if len(matches) > 1:
            raise Illegal(f"'{typed.strip()[:60]}' could be {' or '.join(matches)}")
        name = matches[0] if matches else Names(held).find(typed.strip(), "you hold no card called")
        return held[name]


def card_id(card: int) -> str:
    """How the picture labels a card of the hand: by its place in the pack."""
    return f"C{card + 1}"


def spoken(name: str) -> str:
    """A name as the set-up's orders have it. They are sealed, so this is part of the rules."""
    name = writable(name)
    wordy = _QUOTED.search(name.lower()) or len(name.split()) > 5
    return f'"{name}"' if wordy and not name.startswith("\u201c") else name


def vocabulary(view: View[State]) -> Vocabulary:
    units = view.state.scenario.units
    held = card_vocabulary(units[card] for card in deployment.hand(view))
    names = [name for card, unit in enumerate(units) for name in (unit.name, card_id(card))]
    names += [re.sub(" (at|on)$", "", name) for name in names]  # The grammar takes that word.
    if view.state.round:
        return Vocabulary(names=names, nicknames=_whereabouts(view))
    cards = "|".join([r"c\d+", *map(re.escape, held.nicknames)])
    placing = {rf"^({cards})(?::| at| on| to)? (?=\(?\d)(\S+)": r"place \1 \2"}
    return Vocabulary(names=names, nicknames=held.nicknames, loose=placing)


def _whereabouts(view: View[State]) -> dict[str, str]:
    """In play, a name stands for the square of the one known card that has it."""
    units, stands = view.state.scenario.units, view.state.stands
    known = [at for at, stand in stands.items() if stand.card in view.known]
    squares = grouped(known, lambda at: writable(units[view.known[stands[at].card]].name))
    return {
        short: square_name(squares[name][0])
        for short, name in short_names(squares).items()
        if len(squares[name]) == 1
    }


def _words(name: str) -> set[str]:
    return {plain(word) for word in re.split(r"[\s-]+", name)} - {""}


def templates(view: View[State]) -> list[SetupRequest]:
    """The lines on offer: the automatic set-up, each general, and each card's place or pick."""
    units, layout = view.state.scenario.units, Muster(view).layout()
    held = sorted(set(deployment.hand(view)))
    placed = sorted(layout.cards.items(), key=lambda item: item[0][::-1])
    return [
        SetupRequest(SETUP),
        *(SetupRequest("general", units[card].name) for card in held),
        *(SetupRequest("place", units[card].name, square) for square, card in placed),
        *(
            SetupRequest("pick", units[card].name)
            for card in held
            if card not in layout.cards.values()
        ),
    ]
