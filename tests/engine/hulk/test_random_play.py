import json
import tomllib
from importlib.resources import files
from random import Random

import pytest

from engine.core.chance import FastDealer
from engine.core.errors import Illegal
from engine.core.game import Setup
from engine.core.grid import FACINGS, square_name
from engine.core.notes import Refused
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.hulk import SpaceHulk

GAME = SpaceHulk()
VERBS = [form.example.split()[1] for form in GAME.grammar.forms if form.conditional]
MISSIONS = ["first-contact", "black-box", "cold-start"]
GAMES = list(zip(MISSIONS, [True, False, True], strict=True))


def begin(name, seed, heuristics=True):
    text = (files("scenarios") / "hulk" / f"{name}.toml").read_text(encoding="utf-8")
    setup = Setup(GAME.read_scenario(tomllib.loads(text)), 1, {"heuristics": heuristics})
    return Table.start(GAME, setup, FastDealer(Random(seed)))


def conceivable(state, generator):
    piece = generator.choice(list(state.pieces.values()))
    x, y = piece.square
    squares = [square_name((x + i, y + j)) for i in range(-2, 3) for j in range(-2, 3)]
    words = [*squares, *state.pieces, *state.board.entries, *(facing.word for facing in FACINGS)]
    return [f"{piece.id} {verb} {word}".strip() for verb in VERBS for word in ["", *words]]


@pytest.mark.parametrize(("name", "heuristics"), GAMES)
def test_every_option_can_be_played_told_and_drawn_until_the_game_ends(name, heuristics):
    generator = Random(name)
    table, events = begin(name, 1, heuristics)
    while table.to_act:
        (seat,) = table.to_act
        view = table.view(seat)
        options = GAME.options(view)
        listed = [action.text for action in GAME.actions(view)]
        assert set(listed) <= {option.order for option in options}
        assert options[-1].order == "end"
        notable = [option for option in options if not option.routine]
        pools = [options, notable, options[-1:]]
        order = generator.choice(generator.choices(pools, weights=[5, 6, 1])[0]).order
        played = table.play(seat, order_lines(order))
        if order in listed:
            assert [action.text for action in played.actions] == [order]
        events += played.events
    view = table.view(None)
    assert GAME.narrate(view, events)[-1].notable
    assert GAME.scene(view, events).trails
    assert GAME.status(view).facts
    assert json.loads(json.dumps(GAME.dump(table.state))) == GAME.dump(GAME.copy(table.state))


@pytest.mark.parametrize("name", MISSIONS)
def test_whatever_is_not_listed_is_refused_and_changes_nothing(name):
    generator = Random(name)
    table, _ = begin(name, 2, heuristics=False)
    while table.to_act:
        (seat,) = table.to_act
        actions = GAME.actions(table.view(seat))
        if generator.random() < 0.06 and table.state.pieces:
            before, listed = GAME.dump(table.state), {action.text for action in actions}
            misspelt = [text.lower() + end for text in listed for end in ("", " ")]
            for text in {*conceivable(table.state, generator), *misspelt, ""} - listed:
                with pytest.raises(Illegal):
                    GAME.apply(table.state, seat, text, table.dealer)
            assert GAME.dump(table.state) == before
        table.apply(seat, generator.choice(actions))


@pytest.mark.parametrize(("name", "heuristics"), GAMES)
def test_a_jumble_of_order_words_is_played_or_refused_without_harm(name, heuristics):
    generator = Random(name)
    table, _ = begin(name, 3, heuristics)
    tails = ["", "", "", "nearest", "door", "east", "left", "until dead", "with cp", "A", "twice"]
    tails += ["if enemy visible", "if B1 dead"]
    accepted = 0
    while table.to_act:
        (seat,) = table.to_act
        state = table.state
        own = ["all", "blips", "G1", *(p.id for p in state.pieces.values() if p.seat == seat)]
        squares = [square_name(square) for square in generator.sample(sorted(state.board.floor), 6)]
        verbs = [*VERBS, *["goto", "charge"] * 5]
        parts = [own, verbs, [*squares, *state.pieces, *[""] * 8], tails]
        text = " ".join(map(generator.choice, parts)) if generator.random() > 0.02 else "end"
        before = GAME.dump(state)
        try:
            accepted += len(table.play(seat, order_lines(text)).actions)
        except Refused:
            assert GAME.dump(state) == before
    assert accepted > 20
