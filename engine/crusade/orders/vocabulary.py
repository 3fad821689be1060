"""The names of cards, weapons and aliens, and what a seat may call things."""

from collections.abc import Iterable

from engine.core.game import View, Vocabulary
from engine.crusade.orders.language import GROUPS
from engine.crusade.rules import muster
from engine.crusade.rules.model.cards import CARDS, ORDERS, SKILLS
from engine.crusade.rules.model.decks import EVENT_CARDS
from engine.crusade.rules.model.figures import (
    ALIEN,
    CHAPTERS,
    ELDAR,
    EQUIPMENT,
    EXARCH,
    FIGURES,
    HEAVIES,
    TOKENS,
)
from engine.crusade.rules.model.state import Piece, State
from engine.crusade.rules.model.weapons import WEAPONS
from engine.crusade.rules.scanning import NOTHING
from engine.kit.words import short_names

_WEAPONS = {weapon.name: name for name, weapon in WEAPONS.items()} | {
    "missile": "missile-launcher",
    "plasma": "plasma-gun",
    "pistol": "shuriken-pistol",
    "power axe": "axe",
    "power glove": "glove",
}
_CARDS = {card.name: name for name, card in CARDS.items()} | {
    "targeter shuriken catapult": "targeter-catapult",
    "melta": "melta-bomb",
}
_ALIENS = {FIGURES[kind].name: kind for kind in TOKENS}
_EVENTS = {card.name: name for name, card in EVENT_CARDS.items()}
_SLANG = {
    "genestealer": ("stealer",),
    "dreadnought": ("dread",),
    "android": ("droid", "robot"),
    "gretchin": ("grot",),
    "ork": ("orc",),
}

NAMES = {
    "weapon": ("a weapon", _WEAPONS | {"melta": "melta-bomb"}),
    "kit": ("a weapon or a card", _WEAPONS | _CARDS),
    "card": ("a card", _CARDS),
    "played": ("a card", _CARDS | _EVENTS | {seat: seat for seat in (*CHAPTERS, ELDAR)}),
    "skill": ("an Exarch card", {card.name: name for name, card in SKILLS.items()}),
    "order": ("an order card", {card.name: name for name, card in ORDERS.items()}),
    "alien": ("an alien", _ALIENS),
    "blip": ("a blip", _ALIENS | {"token": EQUIPMENT, "nothing": NOTHING}),
}
"""For each slot that holds a name: what an error calls it, and the id that each name has."""


def own_ids(seat: str) -> str:
    """A regular expression for the ids of a seat's pieces, and `exarch`, in lower case."""
    letters = "[gocadsb]" if seat == ALIEN else CHAPTERS.get(seat, "w").lower()
    return rf"exarch|ex|{letters}\d+" if seat == ELDAR else rf"{letters}\d+"


def hand(state: State, seat: str) -> tuple[str, ...]:
    """The cards that a squad holds, or the events that the Alien has drawn in this turn."""
    return muster.held(state, seat) if seat in state.squads else (*state.pending, *state.effects)


def weapon_callings(weapon: str) -> tuple[str, ...]:
    """Its whole name as it may be typed, and then each word of that."""
    return weapon, weapon.replace("-", " "), weapon.replace("-", ""), *weapon.split("-")


def callings(pieces: Iterable[Piece]) -> dict[str, list[Piece]]:
    """Each way to describe some of these figures, by kind or by weapon, with those that it fits."""
    found: dict[str, list[Piece]] = {}
    for piece in pieces:
        kind = piece.profile.name.lower().split()
        names = {" ".join(kind), kind[-1], " ".join(kind[-2:]), kind[0]} - {"blip", "exarch"}
        names |= {*_SLANG.get(piece.kind, ())}
        for weapon in piece.weapons if piece.kind in (*HEAVIES, "chaos-heavy") else ():
            names.update(weapon_callings(weapon))
        for name in sorted(names - {"shuriken", "assault"}):
            found.setdefault(name, []).append(piece)
    return found


def vocabulary(view: View[State]) -> Vocabulary:
    """While a squad is chosen, every card that it may take counts as in hand."""
    seat = view.seat or ""
    choice = [name for name, card in CARDS.items() if seat in card.copies]
    cards = choice if view.state.mustering else hand(view.state, seat)
    nicknames = short_names(card.replace("-", " ") for card in cards)
    # While a squad is chosen, and among the Alien's reinforcements, these words name kinds.
    figures = callings(() if view.state.mustering or seat == ALIEN else view.state.side(seat))
    called = {name: fit[0].id for name, fit in figures.items() if not fit[1:]}
    called = {name: one for name, one in called.items() if {name, f"{name}s"}.isdisjoint(GROUPS)}
    called |= {f"the {name}": one for name, one in called.items()}
    called |= {"the exarch": EXARCH} if seat == ELDAR else {}
    # A word that fits several figures must not pass for the card that has it in its name.
    nicknames = {name: card for name, card in nicknames.items() if name not in figures} | called
    own = (own_ids(seat), "exarch|everyone|rest", *GROUPS, *sorted(called, key=len, reverse=True))
    pair = {"^both(?: of (?:you|them))?": "all"} if len(view.state.side(seat)) == 2 else {}
    held = "|".join(card.replace("-", "[ -]") for card in hand(view.state, seat))
    aimed = {rf"^({held})(?= on [a-z]{{1,2}}\d+$)": r"play \1"} if held and seat == ALIEN else {}
    return Vocabulary("|".join(own), nicknames=nicknames, loose=pair | aimed)
