"""Scanning, blips, reinforcements, and what a squad cannot tell of them."""

import json
from collections import Counter
from random import Random

import pytest

from engine.core.chance import FastDealer
from engine.core.errors import Illegal
from engine.core.game import Action, Setup
from engine.core.table import Table
from engine.crusade.rules import sight
from engine.crusade.rules.model.board import board_of
from engine.crusade.rules.model.events import Appeared
from engine.crusade.rules.model.figures import TOKENS
from tests.engine.crusade.drill import GAME, document, light
from tests.engine.crusade.rulebook import Trial
from tests.support.games import opened, save_bytes, send, started

HULK = ("." * 24 + "\n") * 24
SCREENED = [f"{x},{y} east" for x in (3, 15) for y in range(1, 25)]
"""Two bulkheads, so that each board has squares which are hard to see."""
BEND = "........\n####.###\n####....."
YARD = "...RRRR\n...RRRR"
FENCE = ["3,1 east", "3,2 east"]


def hulk(**keys):
    return Trial(HULK, walls=SCREENED, **{"blips": TOKENS, **keys}).figure("EX")


def enter(trial, *squares):
    """Set a Warrior down on each square, and have him take a step south."""
    for x, y in squares:
        trial.figure(f"W{len(trial.state.boarders()) + 1}", f"{x},{y}")
        trial.do(f"{trial.state.boarders()[-1].id} move {x},{y + 1}; end; end")
    return trial


def tokens(trial):
    return {trial.view("alien").known[blip.handle]: blip.square for blip in trial.state.blips()}


def test_a_board_is_scanned_when_the_first_figure_on_it_has_finished_and_the_turn_goes_on():
    trial = hulk().figure("W1").figure("W2").do("W1 move 2,2; W1 move 2,3")
    assert not trial.state.blips()
    squares = [blip.square for blip in trial.do("W2 move 1,2").state.blips()]
    assert len(set(squares)) == len(squares) == 8
    assert {board_of(square) for square in squares} == {1}
    assert sight.watched(trial.state).isdisjoint(squares)
    assert len(trial.do("end; end; W1 move 2,4; end").state.blips()) == 8


def test_blips_are_laid_by_the_plan_and_one_planned_in_sight_goes_to_the_nearest_hidden_square():
    trial = enter(hulk().plan([1, "android", 9, 9], [1, "ork", 3, 7]), (1, 1))
    laid = tokens(trial)
    assert (len(laid), laid["android"], laid["ork"][0]) == (2, (9, 9), 4)


def test_all_that_remain_go_on_the_fourth_board_the_token_too():
    trial = hulk(objective="retrieve").plan(*([board, "none", 0, 0] for board in (1, 2, 3, 4)))
    assert not enter(trial, (1, 1), (1, 20), (14, 1)).state.blips()
    laid = enter(trial, (14, 20)).state.blips()
    assert (len(laid), {board_of(blip.square) for blip in laid}) == (33, {4})
    assert "equipment" in tokens(trial)


@pytest.mark.parametrize(
    ("entries", "rule"),
    [
        ([[1, "dreadnought", 0, 0]] * 2, "1 are unplaced"),
        ([[1, "ork", 20, 20]], "not a floor square of board 1"),
        ([[1, "genestealer", 0, 0]], "not a blip"),
    ],
)
def test_an_impossible_plan_is_refused(entries, rule):
    trial = hulk().figure("W1")
    with pytest.raises(Illegal, match=rule):
        trial.plan(*entries)
    assert not trial.state.plan


def test_a_blip_is_turned_over_from_any_square_stepped_on_and_figures_do_not_hide_it():
    trial = Trial("........\n####.###\n####.###").figure("W1", "1,1").alien("ork", "5,2")
    assert trial.blip("B7", "android", "5,3").do("W1 move 8,1")["A1"].square == (5, 3)


def test_a_blip_moves_five_whatever_it_is_and_cannot_attack():
    trial = Trial("." * 12, walls=["1,1 east"]).figure("W1", "1,1").blip("B7", "android", "2,1")
    assert "has 5 left" in trial.do("end").why_not("B7 move 8,1")
    assert "nothing to shoot" in trial.do("B7 move 7,1").why_not("B7 shoot W1")


def test_a_blip_that_walks_into_sight_goes_on_as_its_figure_with_what_that_has_left():
    trial = Trial(BEND).figure("W1", "1,1").figure("W2").blip("B7", "gretchin", "9,3")
    assert trial.do("end; B7 move 5,2").state.blips()
    assert trial.do("end; end; B7 move 8,1")["G1"].square == (6, 1)
    assert "no move left" in trial.do("G1 move 2,1; G1 move 5,1").why_not("G1 move 4,1")
    assert "W1" not in trial.do("G1 shoot W1", light(2, 1))


def test_a_blip_that_has_gone_further_than_its_figure_could_may_still_attack():
    trial = Trial(BEND).figure("W1", "1,1").figure("W2").blip("B7", "android", "8,3")
    assert "no move left" in trial.do("end; B7 move 5,1").why_not("A1 move 4,1")
    assert "W1" not in trial.do("A1 shoot W1", light(2, 1, 0))


def test_a_revealed_blip_gets_its_figure_even_when_the_box_is_empty():
    trial = Trial("........", doors=["1,1 east"]).figure("W1", "1,1").alien("chaos-heavy", "3,1")
    assert trial.blip("B7", "chaos-heavy", "8,1").do("W1 open east")["C2"].kind == "chaos-heavy"


def test_a_revealed_dreadnought_covers_its_blip_s_square():
    trial = Trial("......\n......", doors=["1,1 east", "1,2 east"]).figure("W1", "1,1")
    assert trial.blip("B7", "dreadnought", "6,2").do("W1 open east")["D1"].square == (5, 1)


def yard(**keys):
    return Trial(YARD, walls=FENCE, **{"reinforcements": TOKENS, **keys}).figure("W1", "1,1")


def arrivals(trial):
    return [event.piece.kind for event in trial.happened(Appeared)]


def test_up_to_six_reinforcements_come_last_as_figures_and_act_only_in_the_next_turn():
    trial = yard().do("end")
    for square in ("4,1", "5,1", "6,1", "4,2", "5,2", "6,2"):
        trial.do(f"reinforce ork {square}")
    assert "at most 6" in trial.why_not("reinforce ork 7,1")
    assert "come last" in trial.why_not("O1 move 7,1")
    assert trial.do("end; end; O1 move 7,1").state.reserve["ork"] == 2


def test_a_reinforcement_needs_a_token_a_spare_figure_and_a_marked_square_out_of_sight():
    trial = Trial("...R\n####\n...R", reinforcements={"ork": 1, "chaos-heavy": 1})
    trial.figure("W1", "1,1").alien("chaos-heavy", "1,3").do("end")
    assert "no 'android' in reserve" in trial.why_not("reinforce android 4,3")
    assert "the box has 1" in trial.why_not("reinforce chaos-heavy 4,3")
    assert "out of squad sight" in trial.why_not("reinforce ork 4,1")
    assert "reinforcement square" in trial.why_not("reinforce ork 3,3")
    assert trial.do("reinforce ork 4,3")["O1"].square == (4, 3)


@pytest.mark.parametrize(("orks", "forced"), [(8, 6), (2, 2)])
def test_with_nothing_on_the_map_the_alien_must_bring_six_or_all_that_he_has(orks, forced):
    assert arrivals(yard(reinforcements={"ork": orks}).do("end; end")) == ["ork"] * forced


def test_androids_that_are_hunted_enter_from_turn_twelve_as_figures_allow():
    trial = yard().alien("android", "7,2").do("end; end; " * 10 + "end; end")
    assert (trial.state.turn, arrivals(trial)) == (12, [])
    assert arrivals(trial.do("end; end")).count("android") == 3


def test_the_alien_cannot_keep_hunted_androids_back_by_bringing_six_others():
    trial = yard(machines_enter=1, reinforcements={"ork": 6, "android": 2}).do("end")
    for square in ("4,1", "5,1", "6,1", "4,2", "5,2", "6,2"):
        trial.do(f"reinforce ork {square}")
    assert arrivals(trial.do("end")).count("android") == 2


def test_the_alien_cannot_keep_hunted_androids_back_by_standing_on_the_marked_squares():
    trial = Trial("......R", walls=FENCE[:1], machines_enter=1, reinforcements={"android": 1})
    assert trial.figure("W1", "1,1").alien("ork", "7,1").do("end; end")["A1"].square == (6, 1)


def scanned(seed, *plan):
    """A shuffled game in which the first board has just been scanned."""
    keys = {"objective": "retrieve", "blips": TOKENS, "reinforcements": TOKENS}
    mission = GAME.read_scenario(document(HULK, SCREENED, **keys))
    table, events = Table.start(GAME, Setup(mission, 1, {}), FastDealer(Random(seed)))
    events += table.apply("alien", Action("plan", ([list(entry) for entry in plan],)))
    events += table.apply("alien", Action("end"))
    for text in ("end", "W1 ready", "W1 move 2,2", "W2 ready"):
        events += table.apply("eldar", Action(text))
    return table, events


def test_a_squad_is_told_the_same_whatever_the_blips_the_plan_and_the_order_of_events():
    def told(token, card):
        trial = Trial(BEND, blips={"ork": 2}).figure("W1", "1,1").blip("B7", token, "8,3")
        trial.plan([2, "ork" if token == "ork" else "none", 0, 0]).deck("frenzy", card)
        view = trial.do("end; B7 move 6,3; end").view("eldar")
        refusals = [trial.why_not(text) for text in ("W1 shoot B7", "W1 fight B7", "W1 move 6,3")]
        said = GAME.narrate(view, trial.events), GAME.status(view), GAME.options(view)
        return GAME.dump(trial.state), dict(view.known), trial.events, refusals, said

    assert told("ork", "genestealer") == told("dreadnought", "booby-trap")
    assert told("ork", "genestealer") == told("equipment", "android-fault")


def test_the_alien_knows_his_blips_the_squad_none_and_nobody_the_event_deck():
    table, events = scanned(0)
    state = table.state
    blips = {*state.unplaced.values(), *(blip.handle for blip in state.blips())}
    assert not table.view("eldar").known
    assert set(table.view("alien").known) == {*blips, state.plan}
    public = json.dumps({**GAME.dump(state), "reserve": None}) + repr(events)
    assert not [word for word in (*TOKENS, "booby-trap") if word in public]


def test_the_reserve_tells_no_more_than_the_mission_s_list_less_those_who_have_come_on():
    trial = yard().do("end; reinforce ork 4,1; reinforce android 5,1; end")
    assert Counter(trial.state.reserve) == Counter(TOKENS) - Counter(arrivals(trial))


def test_a_blip_s_number_does_not_give_away_a_rare_token_in_a_plan():
    highest = []
    for seed in range(60):
        table, _ = scanned(seed, [1, "equipment", 0, 0], *[[1, "gretchin", 0, 0]] * 4)
        last = max(table.state.blips(), key=lambda blip: blip.handle)
        highest.append(table.dealer.values[last.handle])
    # One in five is chance.
    assert 4 <= highest.count("equipment") <= 20


def test_a_squad_s_copy_of_the_log_names_no_blip_that_the_alien_holds_or_has_planned():
    log = started(opened("crusade/retrieval"))

    def mentions(seat):
        return save_bytes(log, seat).count(b"chaos-commander")

    before = {seat: mentions(seat) for seat in log.seats}
    send(log, "alien", "plan board 1 chaos-commander\nend")
    send(log, "eldar", "end")
    assert mentions("eldar") == before["eldar"]
    assert mentions("alien") > before["alien"] > before["eldar"]
