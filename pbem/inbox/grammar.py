"""Telling an order from prose, and prose from what may have been meant as an order."""

import re
from collections.abc import Iterable
from functools import lru_cache

from engine.core.errors import Unreadable
from engine.core.game import AUTO, END, END_ANYWAY, RESIGN, Reader
from engine.core.syntax import MAX_LINE_LENGTH
from engine.kit.words import nearest_word, read_square, tokens
from pbem.record.typed import clean

_PIECE = re.compile(r"([a-z]{1,2})\d{1,2}[a-f]?")
_EMOTICON = re.compile(r" [:;=]-?[()dp]+$", re.IGNORECASE)
_ORNAMENT = re.compile(r"[\s*_.\u2600-\u27bf\U0001f300-\U0001faff]*+")
_CROSSED = re.compile("^-[^ -].*[^ -]-$|[\u0335-\u0338\u26d4\u2716-\u2718\u274c\u274e\U0001f6ab]")
_MAKES_A_NOUN = ("a", "an", "the", "in", "at", "no", "this", "that", "my", "your", "-")
_SEVERAL = ("everyone", "everybody", "rest", "others")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]")
_MODEL = re.compile(r"(?<=\w )[A-Z][A-Za-z]+ [A-Za-z]\d+")
"""As in "Sent from my Galaxy S24", which names no piece."""
_GLUED = re.compile(r"(?<=[a-z]{3})(?=\d)|(?<=^end)(?=[A-Z])|(?<=\d)(?=[a-z]{3})")
_SQUARE_FIRST = re.compile(r"\(\d+[, ]+\d+\)")
_CLAUSE_BREAK = re.compile(r"[,;.] | (?:and|then) ")
_SHORT = 6
_MOST_WORDS = 60


@lru_cache(maxsize=1000)
def bare(line: str) -> str:
    """A line without its comment, its bullet, or the ornaments around it."""
    if _CROSSED.search(line.partition("#")[0]) and line[:4].lower() != "say ":
        return line
    if (line := clean(line))[:4].lower() == "say ":
        return line
    line = _ORNAMENT.sub("", _EMOTICON.sub("", line), 1)
    return clean(_ORNAMENT.sub("", line[::-1].lstrip("!"), 1)[::-1].rstrip("!"))


def is_marked(text: str) -> bool:
    """It is crossed out, or has the margin of a report."""
    return not (text[:1].isalnum() or _SQUARE_FIRST.match(text)) or bool(_CROSSED.search(text))


def _words(text: str) -> list[str]:
    return [
        word for word in tokens(_GLUED.sub(" ", text).lower()) if word[0].isalnum() or word == "-"
    ]


class Grammar:
    """`read` gives the orders on a line, and raises `Unreadable` if it holds none.

    `examples` are orders of the game, and `names` its cards: they show what its words are.
    Without them, whatever can be read is an order.
    """

    def __init__(
        self,
        read: Reader,
        examples: Iterable[str] = (),
        names: Iterable[str] = (),
    ) -> None:
        self._read = read
        phrases = [words for example in set(examples) if (words := _words(example))]
        named = {word for name in names for word in _words(name)}
        self._card_words = {word for word in named if len(word) > 3}
        used = named.union(*phrases)
        self._known = set(filter(str.isalpha, used))
        self._long_words = sorted(word for word in self._known if len(word) > 3)
        self._piece_letters = {piece[1] for piece in map(_PIECE.fullmatch, used) if piece}
        pairs = sorted(phrase[:2] for phrase in phrases if len(phrase) > 1)
        self._piece_for = {verb: p for p, verb in pairs if self._is_figure(p) and verb.isalpha()}
        """Each verb that follows a piece, with such a piece."""
        self._leads = {phrase[0] for phrase in phrases if phrase[0].isalpha()}
        self._verbs = self._leads | self._piece_for.keys()
        self._slips = {word: word for word in self._known}
        self._readings: dict[str, list[str] | Unreadable] = {}

    def _reading(self, text: str) -> list[str] | Unreadable:
        if text not in self._readings:
            try:
                if len(text) > MAX_LINE_LENGTH:
                    raise Unreadable(f"a line may have at most {MAX_LINE_LENGTH:,} characters")
                if is_marked(text):
                    raise Unreadable("it has marks around it or through it")
                self._readings[text] = self._read(text)
            except Unreadable as error:
                self._readings[text] = error
        return self._readings[text]

    def error(self, text: str) -> Unreadable | None:
        return reading if isinstance(reading := self._reading(text), Unreadable) else None

    def orders(self, text: str) -> list[str]:
        return [] if isinstance(reading := self._reading(text), Unreadable) else reading

    def closes(self, text: str) -> str:
        """`end`, `auto` or `resign`, if that is all that a line says, in whatever words."""
        words = " ".join(self.orders(text)).lower().replace(END_ANYWAY, END)
        return words if words in (END, AUTO, RESIGN) else ""

    def reads(self, text: str) -> bool:
        return not self.error(text)

    def is_order(self, line: str) -> bool:
        """It can be read, and is mostly in the game's words, unlike "General Manager"."""
        text = bare(line)
        free = not self._known or " " not in text or text[:4].lower() == "say "
        meant = " ".join(self.orders(text))
        return bool(meant) and (free or self._share(_words(meant)) > 0.5)

    def is_order_in_quotation(self, line: str) -> bool:
        """A loose spelling with a full stop is our own sentence: "M2 goes on overwatch."."""
        told = line.endswith(".") and self.orders(bare(line)) != [bare(line)]
        return not told and self.is_order(line)

    def may_be_order(self, text: str, *, in_signature: bool = False) -> bool:
        words = _words(text)[:_MOST_WORDS]
        if not words or (len(words) == 1 and text.endswith((":", ","))):
            return False  # "Hola:" is no slip for `hold`.
        short, figure = len(words) <= _SHORT, self.names_a_figure(text)
        disclaimer = in_signature and len(words) > 2 * _SHORT and not figure
        if not disclaimer and self.order_within(text, in_signature):
            return True
        if in_signature and len(_CAPITALISED.findall(text)) > 1:
            return False  # A name, a title or an address.
        verb = any(self._slip(word) in self._verbs for word in words)
        if verb and (figure or (short and len(words) > 1 and self._share(words) > 0.5)):
            return True
        if in_signature:
            return False
        error = self.error(text)
        return (
            bool(error and error.suggestion and not text.endswith((":", ",")))
            or (figure and (short or self._is_figure(words[0])))
            or (short and self._is_garbled(words))
            or self._lacks_only_a_piece(self._rejoined(words))
            or self._has_order_as_clause(text)
        )

    def knows(self, text: str) -> bool:
        return all(word in self._known or self._is_figure(word) for word in _words(text))

    def has_game_word(self, text: str) -> bool:
        forms = (form for word in _words(text) for form in (word, word.removesuffix("s")))
        return any(form in self._verbs or form in self._long_words for form in forms)

    def speaks_of_play(self, text: str) -> bool:
        """It has a card's word, or two of the game's, and not as a name or a title would."""
        words = {word.removesuffix("s") for word in _words(text) if len(word) > 3}
        cards = {word.removesuffix("s") for word in self._card_words}
        signs = sum(map(self.has_game_word, words)) + text.endswith(" too")
        telling = not words.isdisjoint(cards) or signs > 1
        return telling and " " in text and len(_CAPITALISED.findall(text)) < 2

    def order_within(self, text: str, signature: bool = False) -> str:
        """The longest order of several words that stands in a line."""
        words = _words(text)[:_MOST_WORDS]
        for at, word in enumerate(words[:-1]):
            # "Please deploy everything" is an order, and "I shall deploy soon" is talk.
            likely = (at < 2 and word in self._leads) or words[at + 1] in self._long_words
            opens = at < 3 and len(words) <= _SHORT and likely
            known = self._is_figure(word) or (word in self._leads and words[at + 1] in self._known)
            if opens or known:
                for stop in range(min(len(words), at + _SHORT), at + 1, -1):
                    order = " ".join(words[at:stop])
                    if (last := words[stop - 1]) == "the" or (len(last) < 3 and last.isalpha()):
                        continue  # As in "deploy all of them".
                    if self.is_order(order) or (opens and not signature and self.reads(order)):
                        return _PIECE.sub(lambda piece: piece[0].capitalize(), order)
        return ""

    def word_within(self, text: str) -> str:
        """An order of one word, such as `end`, in a short line or at either end of a long one."""
        words = _words(text)
        for at in range(len(words)) if len(words) <= _SHORT else (0, len(words) - 1):
            noun = at and words[at - 1] in _MAKES_A_NOUN and text[0] != "["
            if not noun and words[at] in self._leads and self.reads(words[at]):
                return words[at]
        return ""

    def is_terse(self, text: str) -> bool:
        """A few words that begin with one of the game's, as "fire card" does and no greeting."""
        words = _words(text)
        leads = (*self._long_words, *_SEVERAL)
        return 0 < len(words) <= 3 and words[0] in leads and text[-1] not in ",:"

    def is_card_word(self, text: str) -> bool:
        return text.lower() in self._card_words

    def names_a_figure(self, text: str) -> bool:
        return any(map(self._is_figure, _words(_MODEL.sub("", text))))

    def _is_garbled(self, words: list[str]) -> bool:
        """A verb that is misspelt or has lost its space, or a card's name with no verb."""
        first = words[0]
        verb = self._slip(first)
        if len(words) == 1 and verb in self._verbs and (len(first) > 4 or set(first) == set(verb)):
            return True
        if any(
            first.startswith(verb) and first[len(verb) :] in self._known for verb in self._verbs
        ):
            return True
        return sum(len(word) > 2 and word in self._known for word in words) > max(len(words) / 2, 1)

    def _has_order_as_clause(self, text: str) -> bool:
        """As "launch cutter, give it the coil" has, though none of its verbs is the game's own."""
        clauses = _CLAUSE_BREAK.split(text)[:_SHORT]
        return any(" " in c and self.is_order(c) and not self.closes(c) for c in clauses)

    def _rejoined(self, words: list[str]) -> list[str]:
        """With "8 4" as one square, and "over watch" as one verb."""
        joined = words[:1]
        for word in words[1:]:
            if joined[-1].isdigit() and word.isdigit():
                joined[-1] += f",{word}"
            elif joined[-1] + word in self._piece_for:
                joined[-1] += word
            else:
                joined.append(word)
        return joined

    def _lacks_only_a_piece(self, words: list[str]) -> bool:
        """As "the sergeant on overwatch" does, where "that was close" is only talk."""
        for at, word in enumerate(words):
            if (verb := self._slip(word)) in self._piece_for:
                telling = len(verb) > 6 or len(words) <= 2
                for stop in range(at + 1 if telling else at + 2, min(at + 3, len(words)) + 1):
                    if self.reads(" ".join([self._piece_for[verb], verb, *words[at + 1 : stop]])):
                        return True
        return False

    def _share(self, words: list[str]) -> float:
        """How much of a line is the game's words, or slips for them."""
        counted = [word for word in words if not word.isdigit() and word != "-"]
        found = [word for word in counted if self._is_figure(word) or self._slip(word)]
        return len(found) / max(len(counted), 1)

    def _slip(self, word: str) -> str:
        """The game's word that this is, or is nearly."""
        if word not in self._slips:
            near = [known for known in self._long_words if known[0] == word[0]]
            self._slips[word] = (len(word) > 3 and nearest_word(word[:30], near)) or ""
        return self._slips[word]

    def _is_figure(self, word: str) -> bool:
        """A piece or a square."""
        if square := read_square(word):
            return max(square) < 200
        return bool((piece := _PIECE.fullmatch(word)) and piece[1] in self._piece_letters)
