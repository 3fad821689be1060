"""Whole turns as a hurried person types them. `python -m tests.support.spellings` counts them.

Each habit knows how people write, and nothing of how the referee mends it.
"""

import re
import sys
from collections import Counter
from random import Random

from engine.core.bots import bots_of, hint, play_turn, stand_in
from engine.core.chance import FastDealer
from engine.core.errors import OrderError
from engine.core.game import Setup
from engine.core.syntax import order_lines
from engine.core.table import Table
from tests.support.games import shipped

SCENARIOS = {
    "hulk": ["hulk/first-contact", "hulk/shakedown"],
    "crusade": ["crusade/navigator", "crusade/retreat"],
    "squads": ["squads/skirmish"],
    "armada": ["armada/sector"],
    "spacewar": ["spacewar/standard", "spacewar/attack", "spacewar/doubles"],
}
_ID = r"[A-Z]{1,2}\d+[a-f]?"
_HABITS = {
    r"(\d+),(\d+)": [
        *(r"\1 \2", r"(\1,\2)", r"(\1, \2)", r"\1, \2", r"\1.\2", r"[\1,\2]", r"\1/\2"),
        *(r"\1-\2", r"(\1 \2)", r"\1 , \2"),
    ],
    r"\b(move|goto) (?=\d)": [r"\1 to ", r"\1", r"\1 -> ", r"\1: ", r"\1 to square "],
    r"\bgoto\b": ["go to", "go-to", "move to", "moves to", "goes to"],
    r"\boverwatch\b": ["over watch", "over-watch", "on overwatch", "go on overwatch", "OW"],
    r"\buntil dead\b": ["til dead", "till dead", "'til dead", "untill dead", "until it's dead"],
    r"\bnonstop\b": ["non stop", "non-stop"],
    rf"^({_ID}) (shoot|attack|charge|move|face|open)\b": [
        r"\1 \2s",
        r"\1: \2",
        r"\1, \2",
        r"\1 - \2",
    ],
    rf"^({_ID}) (overwatch|reveal|move|goto|face|advance)\b": [r"\2 \1"],
    rf"^({_ID}) (shoot|attack|charge) (\w+)$": [r"\2 \3 with \1", r"\1 \2 at \3"],
    r"^([A-Z])(\d+) ": [r"\1 \2 ", r"\1-\2 "],
    r"^(.+ .+ .+)$": [r"\1 please", r"Please \1", r"\1.", r"\1!"],
    r"^end$": [
        "Done",
        "done.",
        "End turn",
        "END",
        "end of turn",
        "endturn",
        "End my turn",
        "Finished",
    ],
}
_JOINTS = ["\n"] * 6 + ["; ", ";", " then ", ", then ", " and then "]


def _by_name(line, view, game, generator):
    """A piece by its role, or a card by one word that no other in the game has."""
    if game.id == "hulk":
        roles = [piece.role for piece in view.state.pieces.values()]
        for piece in view.state.pieces.values():
            if piece.role in ("sergeant", "flamer") and roles.count(piece.role) == 1:
                line = re.sub(rf"\b{piece.id}\b", piece.role, line)
    names = [name.lower() for name in game.vocabulary(view).names]
    for name in (name for name in names if " " in name):
        own = [w for w in name.split() if len(w) > 4 and sum(w in other for other in names) == 1]
        if own and not any(name in other for other in names if other != name):
            line = re.sub(rf"\b{re.escape(name)}\b", generator.choice(own), line, flags=re.I)
    return line


def hurried(lines, view, game, generator):
    text = ""
    for line in lines:
        fitting = [habit for habit in _HABITS if re.search(habit, line)]
        for habit in generator.sample(fitting, min(len(fitting), generator.choice((0, 1, 1, 2)))):
            line = re.sub(habit, generator.choice(_HABITS[habit]), line)
        if generator.random() < 0.4:
            line = _by_name(line, view, game, generator)
        line = generator.choice((str, str, str.lower, str.capitalize, str.upper))(line)
        text += (generator.choice(_JOINTS) if text else "") + line
    return text


def turns(scenario, generator):
    """Positions of a game between computer players, each with a few clean orders."""
    found = shipped(scenario)
    game = found.game
    table, _ = Table.start(game, Setup(found.scenario, game.rules), FastDealer(generator))
    for _ in range(12):
        for seat in table.to_act[:1]:
            yield table, seat, [line.text for line in hint(table, seat, generator)][-5:]
            options = [option.order for option in game.options(table.view(seat))]
            yield table, seat, generator.choice(options).split("\n")
            play_turn(table, seat, bots_of(game)[stand_in(game)], generator)


def _orders(table, lines):
    """What some lines come to: their actions as far as the first die, and how many there are."""
    try:
        played = table.preview(table.to_act[0], order_lines("\n".join(lines)))
    except OrderError as refusal:
        return [note.cause for note in refusal.notes]
    return [(action.text, [*map(_unworded, action.sealed)]) for action in played.actions]


def _unworded(payload):
    """A sealed turn of Squads holds its orders as they were written."""
    return payload | {"orders": ""} if isinstance(payload, dict) else payload


def trial(game_id, each, seed=0):
    """For each spelling: "same" as its clean form, "refused", or "different"."""
    generator = Random(seed)
    for scenario in SCENARIOS[game_id]:
        for table, seat, clean in turns(scenario, generator):
            view = table.view(seat)
            read = table.game.reader(view)
            for _ in range(each):
                typed = hurried(clean, view, table.game, generator)
                try:
                    orders = [order for line in order_lines(typed) for order in read(line.text)]
                except OrderError as error:
                    yield "refused", f"{typed!r}: {error}"
                    continue
                same = len(orders) == len(clean) and all(
                    _orders(table, orders[at:]) == _orders(table, clean[at:])
                    for at in range(len(clean))
                    if orders[at].lower() != clean[at].lower()
                )
                yield "same" if same else "different", f"{typed!r} as {orders}, not {clean}"


if __name__ == "__main__":
    for game_id in sys.argv[1:] or SCENARIOS:
        results = list(trial(game_id, 20, seed=1))
        faults = sorted({f"{kind}: {text}" for kind, text in results if kind != "same"}, key=len)
        print(*faults[:20], f"{game_id}: {dict(Counter(kind for kind, _ in results))}", sep="\n")
