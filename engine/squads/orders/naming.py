"""What a seat may call its cards, weapons and targets."""

from engine.core.chance import Seat
from engine.core.game import View, Vocabulary
from engine.kit import card_names
from engine.kit.card_names import spelt
from engine.kit.clauses.cast import Card, Cast, Role
from engine.squads.orders.deck_lists import NICKNAMES
from engine.squads.orders.draft import hand_ids, hand_of
from engine.squads.orders.parsing import COMMANDS, GRAMMAR
from engine.squads.rules.attacks import HOLD, STYLES
from engine.squads.rules.cards import Kind
from engine.squads.rules.combat import CONDITIONS
from engine.squads.rules.state import Stage, State
from engine.squads.rules.targeting import SELECTORS

_ROLES: dict[Kind, Role] = {Kind.UNIT: "unit", Kind.ATTACHMENT: "gear", Kind.EVENT: "other"}
_SLANG = {r"\b(?:sarge|sgt)\b": "sergeant", r"\btermie": "terminator", r"\bnades\b": "grenades"}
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
        *((*state.pack.races, *NICKNAMES) if state.stage is Stage.DECKS else ()),
        *(*hand_ids(hand), *SELECTORS, *CONDITIONS, *_STYLES, HOLD),
    }
    near = (card.name for card in (designs if state.stage is Stage.DECKS else at_hand))
    own = rf"{view.seat[0]}\d+"
    return card_names.vocabulary(sorted(names), near, GRAMMAR.words, own, _loose(view, view.seat))


def cast(view: View[State], seat: Seat) -> Cast:
    hand, enemy = hand_of(view, seat), view.state.enemy(seat)
    held = {
        short: Card(c.name, _ROLES[c.kind], c.kind, bool(c.weapons), [*hand.values()].count(c))
        for short, c in hand_ids(hand).items()
    }
    ours = {unit.card.name: spelt(unit.card.name) for unit in view.state.sides[seat].units}
    targets = {name: spelt(name) for name in (*SELECTORS, *(u.card.name for u in enemy.units))}
    fighters = [unit.id for unit in view.state.sides[seat].units]
    ids = rf"{seat[0]}\d+", rf"{enemy.seat[0]}\d+"
    return Cast(held, ours, targets, fighters, *ids, ("deploy", "attach"), _SLANG)


def _loose(view: View[State], seat: Seat) -> dict[str, str]:
    recruits = [card.name for card in hand_of(view, seat).values() if card.kind is Kind.UNIT]
    ours = [*recruits, *(unit.card.name for unit in view.state.sides[seat].units)]
    loose = card_names.by_name(ours, COMMANDS)
    loose[rf"^(?:the |my )?{card_names.any_of(ours)} heals?(?= )"] = "heal"
    loose["^(?:all|every(?:thing|one|body)) in$"] = "deploy all"
    if len(recruits) == 2:
        loose["^(?:(?:deploy|play) both(?: units)?|both in)$"] = "deploy all"
    return loose
