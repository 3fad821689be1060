"""Small games drawn in a test.

On the map, `m` is a marine, `s` a sergeant and `f` a flamer, all facing east; `g` is a genestealer
facing west, and `b` a blip. They are numbered in reading order, genestealers before blips.
"""

from textwrap import dedent

import pytest

from engine.core.chance import ScriptedDealer
from engine.core.game import Setup
from engine.core.notes import Refused
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.hulk import SpaceHulk

GAME = SpaceHulk()
ROLES = {"m": "marine", "s": "sergeant", "f": "flamer"}
MISS, HIT = (1, 2), (6, 1)


def document(drawing, facing=None, bag=(1,), schedule=0, goal=None, **keys):
    rows = dedent(drawing).strip("\n").split("\n")
    cells = [(f"{x},{y}", c) for y, row in enumerate(rows, 1) for x, c in enumerate(row, 1)]
    ways = facing or {}
    return {
        "format": 1,
        "game": "hulk",
        "title": "Drill",
        "map": "\n".join(rows).translate(str.maketrans("msfgb", ".....")),
        "turn_limit": 9,
        "at_limit": "draw",
        "marines": [
            {"role": ROLES[c], "at": at, "facing": ways.get(at, "east")}
            for at, c in cells
            if c in ROLES
        ],
        "genestealers": [{"at": at, "facing": ways.get(at, "west")} for at, c in cells if c == "g"],
        "blips": [{"at": at} for at, c in cells if c == "b"],
        "reinforcements": {"bag": list(bag), "schedule": schedule},
        "objectives": {"marines": goal or {"kind": "survive", "turns": 9}},
        **keys,
    }


class Drill:
    def __init__(self, drawing, cp=1, heuristics=True, **keys):
        setup = Setup(GAME.read_scenario(document(drawing, **keys)), 1, {"heuristics": heuristics})
        self.table, self.events = Table.start(GAME, setup, ScriptedDealer([cp]))
        self.table.dealer.dice.clear()
        self.state = self.table.state

    def __getitem__(self, name):
        return self.state.pieces[name]

    def __contains__(self, name):
        return name in self.state.pieces

    def play(self, orders, *dice, seat=None):
        """Send a batch, its lines parted by `;`. Exactly the given dice must be rolled."""
        self.table.dealer.dice.extend(dice)
        played = self.table.play(
            seat or self.table.to_act[0], order_lines(orders.replace(";", "\n"))
        )
        assert not self.table.dealer.dice
        self.events += played.events
        self.actions = [action.text for action in played.actions]
        self.notes = [(note.fate, note.cause) for note in played.notes]
        self.fates = [note.fate for note in played.notes]
        return self

    def refusal(self, orders, seat=None):
        before = GAME.dump(self.state)
        with pytest.raises(Refused) as caught:
            self.play(orders, seat=seat)
        assert GAME.dump(self.state) == before
        return str(caught.value)

    def next_round(self):
        """From the marines' turn to their next, with 1 command point."""
        return self.play("end").play("end", 1)

    def legal(self, seat=None):
        return [a.text for a in GAME.actions(self.table.view(seat or self.table.to_act[0]))]

    def options(self):
        return {o.order: o for o in GAME.options(self.table.view(self.table.to_act[0]))}

    def story(self, seat=None):
        return [told.text for told in GAME.narrate(self.table.view(seat), self.events)]

    def facts(self, seat=None):
        return dict(GAME.status(self.table.view(seat)).facts)

    @property
    def winners(self):
        return self.table.outcome and self.table.outcome.winners
