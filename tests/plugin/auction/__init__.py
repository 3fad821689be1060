"""A tiny game in a package of its own, which uses every call of `Chance`.

Each seat is dealt a hidden hand. All seal a card at once, and may replace it until the last is in.
A card scores its value plus a die, and one more if a secret "brave" was right that it is high.
"""

import re
from copy import deepcopy
from dataclasses import asdict, dataclass, field

from engine import (
    RESIGN,
    Action,
    Die,
    Figure,
    Game,
    Grid,
    Illegal,
    Option,
    Outcome,
    Piece,
    Scenario,
    Status,
    Told,
    Unreadable,
    validate,
)

SEATS = ("ann", "ben", "cat", "dan", "eve")
MOODS = ("brave", "wary")


class Lots(Scenario):
    players: int
    rounds: int


@dataclass
class State:
    hands: dict
    scores: dict
    rounds: int
    bids: dict = field(default_factory=dict)
    resigned: str = ""


class Auction(Game):
    id = "auction"
    title = "Auction"
    rules = 1
    library = "auction"

    def read_scenario(self, document):
        return validate(Lots, document)

    def seats(self, scenario):
        return SEATS[: scenario.players]

    def start(self, setup, chance):
        seats, rounds = self.seats(setup.scenario), setup.scenario.rounds
        deck = chance.shuffle(list(range(1, 21)))
        hands = {seat: [deck.pop() for _ in range(rounds)] for seat in seats}
        for seat, hand in hands.items():
            for card in hand:
                chance.show(card, seat)
        return State(hands, dict.fromkeys(seats, 0), rounds), ["The cards are dealt."]

    def to_act(self, state):
        return () if self.outcome(state) else tuple(s for s in state.hands if s not in state.bids)

    def actions(self, view):
        if self.outcome(view.state):
            return []
        hand = view.state.hands[view.seat]
        bids = [Action("bid", (card, mood)) for card in hand for mood in MOODS]
        return [*bids, Action("roll")] if view.seat in self.to_act(view.state) else bids

    def check_secrets(self, view, action):
        if action.text == "bid" and action not in self.actions(view):
            raise Illegal("that card is not in your hand")

    def apply(self, state, seat, action, chance):
        if self.outcome(state):
            raise Illegal("the game is over")
        if action == RESIGN:
            state.resigned = seat
            return [f"{seat} resigns."]
        if action == "roll" and seat not in state.bids:
            return [f"{seat} rolls {chance.roll(6)}."]
        if action != "bid":
            raise Illegal("only a seat that has not bid may roll")
        state.bids[seat] = [chance.seal([seat]), chance.seal([seat])]
        return [f"{seat} has bid.", *([] if self.to_act(state) else self._score(state, chance))]

    def _score(self, state, chance):
        events = []
        for seat in state.hands:
            bid, mood = state.bids.pop(seat)
            card = chance.reveal(bid)
            state.hands[seat].remove(card)
            value, die = chance.reveal(card), chance.roll(6)
            bonus = chance.decide(
                lambda moods, v=value: int(moods[0] == "brave" and v > 10), [mood]
            )
            state.scores[seat] += value + die + bonus
            events.append(f"{seat} scores {value} + {die} + {bonus}.")
        state.rounds -= 1
        return events

    def outcome(self, state):
        if state.resigned:
            return Outcome(tuple(s for s in state.hands if s != state.resigned), "A resignation.")
        if state.rounds:
            return None
        best = max(state.scores.values())
        return Outcome(tuple(s for s in state.hands if state.scores[s] == best), "Most points.")

    def copy(self, state):
        return deepcopy(state)

    def dump(self, state):
        return asdict(state)

    def parse(self, line, rules):
        match line.split():
            case ["roll"]:
                return None, None
            case ["bid", card, mood] if card.isascii() and card.isdigit() and mood in MOODS:
                return int(card), mood
            case ["bid", *_]:
                raise Unreadable("a bid needs a card and a mood", "bid 1 wary")
        raise Unreadable("the orders are 'bid' and 'roll'")

    def expand(self, view, order, batch):
        yield Action("roll") if order[0] is None else Action("bid", order)

    def idle(self, view):
        return f"bid {view.state.hands[view.seat][0]} wary"

    def dice(self, events):
        rolls = (re.match(r"(\w+) (?:rolls|scores \d+ \+) (\d)", event) for event in events)
        return [Die(roll[1], 6, int(roll[2])) for roll in rolls if roll]

    def spell(self, action):
        return " ".join([action.text, *map(str, action.sealed)])

    def phrasebook(self, view):
        return [("bid 7 brave", "seal a card, and a mood")]

    def options(self, view):
        return [
            Option(self.spell(a), "Your hand", note=f"worth {view.known[a.sealed[0]]}")
            if a.sealed
            else Option(a.text, "Otherwise")
            for a in self.actions(view)
        ]

    def status(self, view):
        scores = tuple((seat, str(score)) for seat, score in view.state.scores.items())
        return Status(f"{view.state.rounds} rounds left", scores)

    def narrate(self, view, events):
        return [Told(event) for event in events]

    def scene(self, view, events):
        pieces = tuple(
            Piece(f"C{card}", Figure.CONTACT, (column, row), tag=str(view.known.get(card, "")))
            for row, hand in enumerate(view.state.hands.values(), 1)
            for column, card in enumerate(hand, 1)
        )
        floor = frozenset((column, row) for column in range(1, 4) for row in range(1, 6))
        return Grid("Auction", 3, 5, floor, pieces=pieces)
