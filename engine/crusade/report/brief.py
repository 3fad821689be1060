"""What a report for a phone offers: the cards, a few orders for each piece, and the turn's end."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from engine.core.chance import Seat
from engine.core.game import END, View
from engine.core.grid import square_name
from engine.core.report import Brief, Option
from engine.crusade.bots import alien, alien_cards
from engine.crusade.report import options, status
from engine.crusade.report.piece_options import trap_odds
from engine.crusade.report.shortlist import Shortlist
from engine.crusade.report.wording import card_effect, card_name, sentence, token_name
from engine.crusade.rules import activation, alien_events, card_play, reinforcements, turns
from engine.crusade.rules.model.cards import CARDS
from engine.crusade.rules.model.decks import EVENT_CARDS
from engine.crusade.rules.model.figures import ALIEN, FIGURES, LEADERS
from engine.crusade.rules.model.state import Piece, State
from engine.crusade.rules.model.weapons import WEAPONS
from engine.kit.options import grouped

_FEW = 3
_SMALL_SQUAD, _CROWD = 5, 10
"""Up to so many pieces get three orders each, and then two. More get one, under shared headings."""
_TOGETHER = "Give a figure its move and its attack together, in either order."
_VERBS = (
    "'shoot' fires, 'attack' is hand to hand, and 'charge' goes up to it first. A move stops when "
    "it sights an enemy, unless 'nonstop'."
)
_HANDICAPS = {
    "report-in": "your leader neither moves nor attacks this turn",
    "weapons-jammed": "you fire no heavy weapon this turn",
    "communications-malfunction": "you play no order card this turn",
}
"""The events that last, as the squad that suffers them is told."""


def brief(view: View[State]) -> Brief:
    state, seat, stake = view.state, view.seat or "", status.stake(view)
    if seat not in turns.to_act(state):
        return Brief(stake)
    if state.mustering:
        return Brief(stake, *_setting_up(view, seat))
    cards = list(_events(state) if seat == ALIEN else _cards(state, seat))
    pieces = list(_pieces(view))
    closing = list(options.whole_turn(view))[-1:] if len({o.piece for o in pieces}) > 1 else []
    closing += [*_last_of_the_alien(state)] if seat == ALIEN else []
    closing.append(Option(END, "", note="closes your turn"))
    tips = list(_in_force(state, seat))
    unfinished = {option.piece for option in pieces}
    if state.acting in unfinished and len(unfinished) > 1:
        tips.append(f"{state.acting} loses the rest of its turn if another piece acts first.")
    if state.turn == 1 and pieces:
        tips += [_TOGETHER] if seat == ALIEN else [_TOGETHER, _VERBS]
    return Brief(stake, [*cards, *pieces, *(replace(o, group="Then") for o in closing)], tips)


def _setting_up(view: View[State], seat: Seat) -> tuple[list[Option], list[str]]:
    end, *changes = (option for option in options.options(view) if not option.piece)
    if seat == ALIEN:
        return [end], ["To choose where your blips go, write 'plan' lines above 'end'."]
    changes = [option for option in changes if option.order.startswith(("swap", "take"))]
    groups = grouped(changes, lambda option: option.group).values()
    few = [option for group in groups for option in group[:_FEW]]
    return [*few, end], ["The suggested turn lists a sound squad. orders.txt explains every card."]


def _in_force(state: State, seat: Seat) -> Iterator[str]:
    for card in dict.fromkeys(state.pending):
        yield f"{_explained(card)} Play it first, or it {options.if_unplayed(card)}."
    conditions = state.squads[seat].conditions if seat in state.squads else []
    for card in dict.fromkeys((*state.effects, *conditions)):
        if status.still_matters(state, card):
            yield _explained(card, _HANDICAPS.get(card, "") if card in conditions else "")


def _explained(card: str, effect: str = "") -> str:
    return sentence(f"{card_name(card)}: {effect or (CARDS.get(card) or EVENT_CARDS[card]).text}")


def _cards(state: State, seat: Seat) -> Iterator[Option]:
    for card, ways in grouped(card_play.choices(state, seat), lambda words: words[0]).items():
        yield Option(f"play {' '.join(ways[0])}", "First", "card", card_effect(state, card))


def _events(state: State) -> Iterator[Option]:
    for card, ways in grouped(alien_events.choices(state), lambda words: words[0]).items():
        ways.sort(key=lambda words: _promise(state, card, words[1:]))
        endings = [""] * _FEW
        if card == "re-deploy":
            hunt = alien.hunt(state)
            zones = sorted(alien_events.drop_zones(state), key=lambda at: hunt.get(at, len(hunt)))
            endings = [f" {square_name(at)}" for at in zones[:_FEW]]
        for words, ending in zip(ways, endings, strict=False):
            named = state.pieces.get(words[-1])
            note = trap_odds(state, card, named) if named else ""
            yield Option(f"play {' '.join(words)}{ending}", "First", "event", note)


def _promise(state: State, card: str, choice: tuple[str, ...]) -> tuple[float, int]:
    """Lowest best. Failing a value: the nearest door, or the blip that is furthest behind."""
    far = options.remoteness(state, choice[0]) if choice else 0
    return -alien_cards.value(state, card, choice), -far if card == "re-deploy" else far


def _pieces(view: View[State]) -> Iterator[Option]:
    state, acting = view.state, view.state.acting
    able = activation.able(state, view.seat)
    able.sort(key=lambda p: (p.id != acting, p.kind not in LEADERS, p.id[0], len(p.id), p.id))
    crowded = len(able) > _CROWD
    most = 1 if crowded else 2 if len(able) > _SMALL_SQUAD else _FEW
    shortlist = Shortlist(view, crowded, state.copy())
    found = [
        replace(option, piece=piece.id, group=_heading(view, piece, option, crowded))
        for piece in able
        for option in islice(shortlist.best(piece), most)
    ]
    if crowded:
        found.sort(key=lambda option: (option.piece != acting, option.group))
    yield from found


def _heading(view: View[State], piece: Piece, option: Option, crowded: bool) -> str:
    if crowded:
        attacks = isinstance(option.target, str) or option.cost == "attack"
        return "Attacks" if attacks else "Moves of blips" if piece.is_blip else "Moves"
    what = piece.profile.name
    if piece.is_blip:
        what = f"hidden {token_name(view.known.get(piece.handle))}"
    elif piece.seat != ALIEN and piece.kind not in LEADERS and piece.weapons:
        what = WEAPONS[piece.weapons[0]].name.replace("shuriken catapult", "catapult")
    return f"{piece.id} {what}, {square_name(piece.square) if piece.square else 'outside'}"


def _last_of_the_alien(state: State) -> Iterator[Option]:
    if again := alien_cards.encore(state):
        yield Option(again, "", "event", "acts again")
    if kinds := {kind for kind, _ in reinforcements.choices(state)}:
        left = min(
            reinforcements.MOST_IN_A_TURN - (state.arrivals or 0), sum(state.reserve.values())
        )
        best = max(sorted(kinds), key=lambda kind: FIGURES[kind].points)
        note = f"{FIGURES[best].name} first; nobody acts afterwards"
        barred = sorted({*state.board.marked("R")} - {*reinforcements.landings(state, "")})
        if barred:
            note += f". Watched or taken: {' '.join(map(square_name, barred))}"
        yield Option("reinforce best", "", f"up to {left}", note)
