"""The names of cards, weapons and aliens, and what a seat may call things."""

from engine.core.game import View, Vocabulary
from engine.crusade.orders.language import GROUPS
from engine.crusade.rules import muster
from engine.crusade.rules.model.cards import CARDS, ORDERS, SKILLS
from engine.crusade.rules.model.decks import EVENT_CARDS
from engine.crusade.rules.model.figures import ALIEN, CHAPTERS, ELDAR, EQUIPMENT, FIGURES, TOKENS
from engine.crusade.rules.model.state import State
from engine.crusade.rules.model.weapons import WEAPONS
from engine.crusade.rules.scanning import NOTHING
from engine.kit.spelling import short_names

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
    """A regular expression for the ids of a seat's pieces, in lower case."""
    letters = "[gocadsb]" if seat == ALIEN else CHAPTERS.get(seat, "w").lower()
    return rf"ex|{letters}\d+" if seat == ELDAR else rf"{letters}\d+"


def hand(state: State, seat: str) -> tuple[str, ...]:
    """The cards that a squad holds, or the events that the Alien has drawn in this turn."""
    return muster.held(state, seat) if seat in state.squads else (*state.pending, *state.effects)


def vocabulary(view: View[State]) -> Vocabulary:
    """While a squad is chosen, every card that it may take counts as in hand."""
    seat = view.seat or ""
    choice = [name for name, card in CARDS.items() if seat in card.copies]
    cards = choice if view.state.mustering else hand(view.state, seat)
    nicknames = short_names(card.replace("-", " ") for card in cards)
    return Vocabulary("|".join((own_ids(seat), "exarch", "everyone", *GROUPS)), nicknames=nicknames)
