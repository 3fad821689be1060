"""A line of a card game, read clause by clause: `scout, gun to N1, rest on S2`.

A card's kind tells its verb, and where a name stands tells whose it is. Each such clause is written
out as an order. Any other words stay beside their clause, for the speller to read or refuse.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.kit.card_names import EVERYONE, NameIndex, spelt
from engine.kit.clauses.cast import Card, Cast
from engine.kit.clauses.words import (
    AND,
    AT,
    ATTACK,
    BREAK,
    CLOSE,
    COUNTS,
    DONT,
    FIT,
    NUMBER,
    PHRASES,
    PLAY,
    SAME_TARGET,
    SAVE,
    THE,
    TO,
    VERB,
)
from engine.kit.wording import count


class _Held(NamedTuple):
    """A card of the hand, as a clause has it."""

    card: Card
    wanted: int
    plural: bool

    @property
    def copies(self) -> int:
        return self.wanted or (self.card.copies if self.plural else 1)

    def __str__(self) -> str:
        name = spelt(self.card.name)
        return name if self.copies == 1 else f"{self.copies} {name}"


def _number(short: str) -> int:
    return int(re.sub(r"\D", "", short))


class ClauseLine:
    """Each method takes what it names from the front of `rest`, or gives nothing."""

    def __init__(self, cast: Cast, indexes: Mapping[str, NameIndex], typed: str) -> None:
        self.cast, self.indexes = cast, indexes
        self.text = typed.lower().replace("\u2019", "'")
        for phrase, meant in {**PHRASES, **self.cast.phrases}.items():
            self.text = re.sub(phrase, meant, self.text)
        self.rest = self.text
        self.sure = False
        """Some clause has more than names, which may be only talk."""
        self.strange: list[str] = []
        """The stretches that are no clause."""
        self.outline: list[str] = []
        """Those and the orders, as they come."""
        self.it = ""
        """The last unit played."""
        self.targets = ""
        """Those of the last attack."""
        self.host = ""
        """The last unit fitted."""
        self.miscount = ""
        """Why `play all 3 ships` does not fit the hand."""
        self.clauses = self._clauses()

    def _clauses(self) -> list[str]:
        clauses, lead, joint, strange = list[str](), "", "", False
        while self.rest:
            before, sure, self.sure = self.rest, self.sure, False
            kinds = self._attack, self._gift, self._kept, self._rationed, self._cards
            orders = next(filter(None, map(self._try, kinds)), list[str]())
            if not orders and (closer := self._take(CLOSE)):
                orders, self.sure = [closer], bool(clauses) and self.rest in ("", ".")
                self.sure |= closer == "advance" and bool(re.match(BREAK, self.rest))
            orders = orders if self.sure or self._ends() or before.startswith("end") else []
            # After strange words, a name may be more of their list, and after a target, another.
            listed = not self.sure or (joint == " and" and not re.match(VERB, before))
            aimed = clauses and re.search(" (?:attack|at) ", f" {clauses[-1]}")
            either = aimed and not self.sure and self.indexes["targets"].at(before)
            if not orders or ((either or (strange and listed)) and not re.search("[.;!]", joint)):
                self.rest, self.sure, orders = before, False, []
            # The speller knows whether the units of the last clause may be meant to obey this.
            obeyed = clauses and (strange or re.match(r"(?:my|\w+\d) ", clauses[-1]))
            if orders and obeyed and re.match(ATTACK, before):
                lead = clauses.pop()
            self.outline += orders
            if orders and lead:
                orders[0], lead = f"{lead}{joint} {orders[0]}", ""
            clauses += orders
            self.sure |= sure
            strange = not orders or not self._ends()
            if strange:
                words = self._take(r".[^,.;!]*?(?= and | then |[,.;!]|$)")
                self.strange.append(words)
                self.outline.append(words)
                glue = " " if orders else f"{joint} "
                if clauses:
                    clauses[-1] += glue + words
                else:
                    lead = f"{lead}{glue}{words}".strip()
            joint = re.sub("^(?=[a-z&+])", " ", self._take(BREAK))
        return clauses

    def _take(self, pattern: str) -> str:
        found = re.match(rf"(?:{pattern})(?:(?<!\w)|(?![\w']))", self.rest)
        if found:
            self.rest = self.rest[found.end() :].lstrip()
        return found[0] if found else ""

    def _try(self, part: Callable[[], list[str]], look: bool = False) -> list[str]:
        before = self.rest, self.sure, self.it, self.targets, self.host
        if not (found := part()) or look:
            self.rest, self.sure, self.it, self.targets, self.host = before
        return found

    def _ends(self) -> bool:
        """Whether a clause can stop here. A bare name after an id is a report's wording."""

        def fitting() -> list[str]:
            return self._take(TO).split() if self._card("gear") else []

        next_ = rf"$|{BREAK}|(?:{CLOSE}|{VERB}|h\d+|{self.cast.own_id})\b"
        return bool(re.match(next_, self.rest) or self._try(fitting, look=True))

    def _name(self, role: str) -> tuple[str, bool] | None:
        """Not the first word of another card's name: `heavy flamer` is no Heavy Bolter."""
        for text in (re.sub(f"^(?:{THE}) ", "", self.rest), self.rest):
            found, other = self.indexes[role].at(text), self.indexes["pack"].at(text)
            if found and not (other and other[1] > found[1]):
                self.rest = text[found[1] :].lstrip()
                return found[0], found[2]
        return None

    def _card(self, role: str = "hand") -> _Held | None:
        before = self.rest
        number = self._take(rf"(?:[1-9] ?x|{NUMBER})(?: of)?(?= )").split(" ")[0]
        card, plural = self.cast.hand.get(self._take(r"h\d+").upper()), False
        if not card and (found := self._name(role)):
            card, plural = next(c for c in self.cast.hand.values() if c.name == found[0]), found[1]
        if not card or role not in ("hand", card.role):
            self.rest = before
            return None
        number = (number or self._take("x ?[1-9]")).strip("x ")
        return _Held(card, COUNTS.get(number) or int(number or 0), plural)

    def _of_a_kind(self, verb: str) -> list[_Held]:
        """`all 3 ships`, `the planet`, `both shields`. Alone, `all 3` is the units, or the hand."""
        hand = self.cast.hand.values()
        sorts = {card: (card.kind, card.name.lower().split()[-1]) for card in hand}
        nouns = {f"{re.escape(noun)}(?=s)" for _, noun in sorts.values()}
        kinds = "|".join(sorted({*nouns, *(card.kind for card in hand)}))
        found = re.match(
            rf"(all )?(?:of )?(?:(?:my|the) )?(?:({NUMBER})\b ?)?(?:of )?(?:(?:my|the) )?"
            rf"(?:({kinds})(s)?|them)? ?(?=$|{BREAK}|(?:in|out|down|{TO}|{CLOSE}|{VERB})\b)",
            self.rest,
        )
        if not found or not (found[3] or (found[1] and found[2])):
            return []
        cards = [c for c in hand if (found[3] in sorts[c] if found[3] else c.role == "unit")]
        held = sum(card.copies for card in cards)
        meant = COUNTS.get(found[2]) or int(found[2] or (held if found[4] or found[1] else 1))
        if verb == "play" and not found[3] and meant == sum(card.copies for card in hand):
            cards, held = [*hand], meant
        if meant != held:
            kind = found[3] or " or ".join(sorted({card.kind for card in cards})) or "unit"
            self.miscount = f"you hold {count(held, kind)}, not {meant}"
        spared = Counter[Card]() if verb == "keep" else self._spared()
        self.rest = found.string[found.end() :]
        left = Counter({card: card.copies for card in cards}) - spared
        return [_Held(card, copies, False) for card, copies in left.items()]

    def _spared(self) -> Counter[Card]:
        """What any clause of the line keeps. It leaves `rest` anywhere."""
        spared = Counter[Card]()
        for found in re.finditer(rf"\b(?:keep|{DONT}|{SAVE}) ", self.text):
            self.rest = self.text[found.end() :]
            while held := self._card():
                spared[held.card] = held.wanted or held.card.copies
                self._take(f"or|{AND}")
        return spared

    def _list(self, one: Callable[[], list[str]], joint: str) -> list[str]:
        def another() -> list[str]:
            self._take(joint)
            return one()

        found = self._try(one)
        while found and (more := self._try(another)):
            found += more
        return found

    def _host(self) -> list[str]:
        if self.it and self._take("it|him|them"):
            return [self.it]
        if short := self._take(rf"{self.cast.own_id}|h\d+"):
            card = self.cast.hand.get(short.upper())
            return [spelt(card.name)] if card else [short.upper()]
        found = self._name("ours")
        return [self.cast.ours.get(found[0]) or spelt(found[0])] if found else []

    def _target(self) -> list[str]:
        short = self._take(self.cast.enemy_id).upper()
        found = None if short else self._name("targets")
        self._take("first")
        if found and found[1] and found[0] in self.cast.alike:
            return [self.cast.alike[found[0]]]
        return [self.cast.targets[found[0]]] if found else [short] if short else []

    def _targets(self) -> str:
        """After the first, a name that may be the seat's own is no target."""

        def later() -> list[str]:
            self._take(f"(?:, ?)?(?:then|or|>)|{AND}")
            ours = self._try(self._held, look=True) or self._try(self._attack, look=True)
            return [] if ours else self._target()

        first = self._try(self._target)
        return ", ".join([*first, *self._list(later, "")] if first else [])

    def _attackers(self) -> str:
        def by_number() -> list[str]:
            number = self._take(rf"\d+(?=(?:(?: and| &)? \d+)* (?:{ATTACK}) )")
            return [each for each in self.cast.fighters if each[1:] == number]

        def by_id() -> list[str]:
            ids = self._take(self.cast.own_id).upper().split()
            if ids and (last := self._take(f"-{self.cast.own_id}")[1:].upper()):
                span = range(_number(ids[0]) + 1, _number(last))
                ids += [*(each for each in self.cast.fighters if _number(each) in span), last]
            return [] if self._try(named, look=True) else ids  # `N1 Sergeant` is from a report.

        def named() -> list[str]:
            if self.it and self._take("it"):
                return [self.it]
            found = self._name("ours")
            return [spelt(found[0]) + ("s" if found[1] else "")] if found else []

        # A first name may be a card to play, or the last target of the clause before.
        held = self._try(self._held, look=True)
        if held or self._try(self._target, look=True):
            who = self._list(named, r"and|&|\+" if held else AND)
        else:
            who = self._list(lambda: self._try(by_id) or self._try(by_number) or named(), AND)
        return " ".join(who) if all(map(str.isupper, who)) else f"my {' and '.join(who)}"

    def _held(self) -> list[str]:
        return [str(held)] if (held := self._card()) else []

    def _are_all(self) -> bool:
        """Whether `both` can only mean all who will fight: those in play, or those to be played."""
        recruits = any(card.role == "unit" for card in self.cast.hand.values())
        return not self.cast.fighters or (len(self.cast.fighters) == 2 and not recruits)

    def _attack(self) -> list[str]:
        everyone = self._take(EVERYONE) or (self._are_all() and self._take(f"both(?= {ATTACK} )"))
        who = "" if everyone else self._attackers()
        verb, at = self._take(ATTACK), self._take(AT)
        by_id = (who or everyone) and re.match(rf"(?:{self.cast.enemy_id}|deck)\b", self.rest)
        again = (who or everyone) and self.targets and self._take(SAME_TARGET)
        # With no verb, `all the ships` may be those of the hand.
        of_all = everyone and (at or not everyone.startswith("all"))
        if not (verb or of_all or (at and who) or by_id or again):
            return []
        targets = self.targets if again else self._targets() or self._take("all")
        self._take("too|as well")
        if not targets and not (verb.startswith("attack") and re.match(f"$|{BREAK}", self.rest)):
            return []
        before = self.rest
        if (
            not who
            and self._take("with")
            and not (self._take(EVERYONE) or (who := self._attackers()))
        ):
            self.rest = before
        self.sure, self.targets = self.sure or bool(targets), targets
        return [f"{'all' if everyone else who} attack {targets}".strip()]

    def _gift(self) -> list[str]:
        """`give N1 the gun and N2 the sword`, `N1 gets the gun`."""
        gives = self._take("give")

        def gift() -> list[str]:
            host = self._host()
            return self._gear(host) if host and (gives or self._take("gets?|takes?")) else []

        return self._list(gift, AND)

    def _gear(self, hosts: list[str]) -> list[str]:
        """In the plural it is for each of the hosts, and otherwise for the last."""

        def piece() -> list[str]:
            held = self._card("gear")
            if not held or re.match(rf"(?:{TO}|{AT}|{self.cast.own_id})\b", self.rest):
                return []
            if held.plural and hosts[1:]:
                return self._fitted([held._replace(wanted=1)], hosts) if len(set(hosts)) > 1 else []
            return self._fitted([held], hosts[-1:])

        return self._list(piece, AND)

    def _fitted(self, gear: list[_Held], hosts: list[str]) -> list[str]:
        self.sure, self.host = True, hosts[-1]
        return [
            f"{self.cast.verbs[1]} {spelt(held.card.name)} to {host}"
            for held in gear
            for host in hosts
            for _ in range(1 if hosts[1:] else held.copies)
        ]

    def _kept(self) -> list[str]:
        """`no rally` keeps every copy. After a comma, a name may be one more, or a card to play."""

        def card() -> list[str]:
            held = self._card()
            # `save the sergeant` may be about the one in play.
            in_play = held and held.card.name in self.cast.ours and not said.startswith("do")
            return [str(held._replace(plural=True))] if held and not in_play else []

        said = self._take(f"{DONT}|{SAVE}")
        cards = self._list(card, "or|and|&") if said else []
        self._take("yet|this turn")
        if not cards or not re.match(f"$|{BREAK}", self.rest):
            return []
        before = self.rest
        self._take(",")
        if self._card() and self._ends() and not re.match(self.cast.own_id, self.rest):
            return []
        self.rest, self.sure = before, True
        return [f"keep {', '.join(cards)}"]

    def _rationed(self) -> list[str]:
        """`only play one rally` keeps the other copies."""
        held = self._card() if self._take(f"only (?:{PLAY})|(?:{PLAY}) only") else None
        if not held or not 0 < held.wanted < held.card.copies or not self._ends():
            return []
        self.sure = True
        return [f"play {held}", f"keep {held._replace(wanted=held.card.copies - held.wanted)}"]

    def _cards(self) -> list[str]:
        """A list of cards. What follows it is for the last of them that can take it."""
        said = self._take(f"{PLAY}|{FIT}|keep|discard")
        fits, cards, joint = bool(re.fullmatch(FIT, said)), list[_Held](), ""
        while True:
            before, last_joint = self.rest, joint
            joint = self._take(AND) if cards else ""
            attacks = cards and self._try(self._attack, look=True)
            if attacks and joint != "," and self._try(self._held, look=True):
                return []  # `play dart and vesper attack B1`: is the Vesper played?
            held = None if attacks else (fits and self._card("gear")) or self._card()
            both = self.rest.startswith("both ")
            more = [held] if held else self._of_a_kind(said) if said or cards or both else []
            if not more or (cards and not joint and more[0].card == cards[-1].card):
                self.rest, joint = before, last_joint
                break
            cards += more
        # In `marines attack`, the name is of those who attack, even if it fits a card of the hand.
        attacker = cards and cards[-1].card.role == "unit" and re.match(rf"{ATTACK}\b", self.rest)
        if not cards or (attacker and not said):
            return []
        self._take("first")
        too = self._take("too|as well") and said not in ("keep", "discard") and self._ends()
        if too and cards[-1].card.role == "gear":  # It goes where the last did.
            return self._fitted(cards, [self.host]) if self.host and not cards[1:] else []
        goes_in = cards[-1].card.role == "unit" and self._take("in|out|down")
        self.sure |= bool(said or goes_in) and self._ends()
        listed, units = len(cards), [held for held in cards if held.card.role == "unit"]
        self.it = spelt(units[-1].card.name) if units else self.it
        placed = self._try(lambda: self._placed(cards, fits))
        if said in ("keep", "discard"):
            placed = [f"{self.cast.verbs[0]} {cards.pop()}", *placed] if goes_in else placed
            apart = not placed or (joint == "," and len(cards) == listed - 1)
            return [f"{said} {', '.join(map(str, cards))}", *placed] if apart else []
        verb = "play" if said in ("play", "use", "throw", "cast") else self.cast.verbs[0]
        return [f"{verb} {', '.join(map(str, cards))}", *placed] if cards else placed

    def _placed(self, cards: list[_Held], fitting: bool) -> list[str]:
        """Those that get a host or a target are taken off the list."""

        def last(fits: Callable[[Card], bool]) -> list[_Held]:
            start = max((at + 1 for at, held in enumerate(cards) if not fits(held.card)), default=0)
            return cards[start:]

        def hosts() -> list[str]:
            alone = re.match(rf"{self.cast.own_id}\b(?! (?:{ATTACK}|{AT})\b| \w+\d)", self.rest)
            return self._list(host, "and|&") if alone or self._take(TO) else []

        def host() -> list[str]:
            found = [] if self._try(self._held, look=True) and taken else self._host()
            taken.extend(found)
            goes_on = re.match(rf"(?:{ATTACK}|{AT}|\w+\d)\b", self.rest)
            return [] if taken[1:] and goes_on else found

        taken: list[str] = []
        if units := last(lambda card: card.role == "unit"):
            names = [spelt(held.card.name) for held in units for _ in range(held.copies)]
            return self._gear(names) if self._take("with|w/|w") else []
        if (gear := last(lambda card: card.role == "gear")) and (found := self._try(hosts)):
            del cards[-len(gear) :]
            return self._fitted(gear, found)
        # A weapon is spent on one shot only if the target is plainly its own.
        shot = cards[-1].card.role == "gear" and cards[-1].card.aims and not fitting
        aimed = cards[-1:] if shot else last(lambda card: card.aims and card.role == "other")
        unsure = not fitting and any(held.card.role == "gear" for held in cards[: -len(aimed)][-1:])
        self._take(AT)
        if not aimed or unsure or not (targets := self._targets()):
            return []
        del cards[-len(aimed) :]
        self.sure = True
        return [f"play {', '.join(map(str, aimed))} at {targets}"]
