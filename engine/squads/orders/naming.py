"""What a seat may call its cards, weapons and targets."""

from engine.core.game import View, Vocabulary
from engine.kit import card_names
from engine.squads.orders.deck_lists import NICKNAMES
from engine.squads.orders.draft import hand_ids, hand_of
from engine.squads.orders.parsing import GRAMMAR
from engine.squads.rules.attacks import HOLD, STYLES
from engine.squads.rules.combat import CONDITIONS
from engine.squads.rules.state import Stage, State
from engine.squads.rules.targeting import SELECTORS

_STYLES = [f"{style}{noun}" for style in STYLES for noun in ("", " combat", " range")]


def vocabulary(view: View[State]) -> Vocabulary:
    if not view.seat:
        return Vocabulary()
    state, hand = view.state, hand_of(view, view.seat)
    designs = [card for race in state.pack.races.values() for card in race.designs.values()]
    units = [unit for side in state.sides.values() for unit in side.units]
    at_hand = [*hand.values(), *(card for unit in units for card in (unit.card, *unit.attached))]
    names = {
        *(card.name.replace("&", word) for card in designs for word in ("&", "and")),
        *(weapon.name for card in designs for weapon in card.weapons),
        *(*hand_ids(hand), *state.pack.races, *NICKNAMES, *SELECTORS, *CONDITIONS, *_STYLES, HOLD),
    }
    near = (card.name for card in (designs if state.stage is Stage.DECKS else at_hand))
    return card_names.vocabulary(sorted(names), near, GRAMMAR.words, rf"{view.seat[0]}\d+")
