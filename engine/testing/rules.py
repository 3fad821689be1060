"""Checks on the state, and on what may be done to it."""

import json
from dataclasses import replace

from engine.core.errors import Illegal
from engine.core.game import RESIGN
from engine.core.syntax import order_lines
from engine.testing.moment import Moment, Nonconforming, blaming, dumped, require

_LONGEST_PASS = 200


def a_copy_is_equal_and_separate(moment: Moment) -> None:
    before, copy, seat = dumped(moment.table), moment.branch(), moment.mover()
    require(dumped(copy) == before, "`copy` gives a state that differs from the original")
    copy.apply(seat, moment.generator.choice(copy.game.actions(copy.view(seat))))
    require(dumped(moment.table) == before, "`copy` shares part of the state with the original")


def a_loaded_state_plays_on(moment: Moment) -> None:
    game, seat = moment.table.game, moment.mover()
    if (state := game.load(moment.table.setup, json.loads(dumped(moment.table)))) is None:
        return
    kept, loaded = moment.branch(), replace(moment.branch(), state=state)
    fault = "`load` does not give back what was dumped:"
    legal = game.actions(kept.view(seat))
    require(game.actions(loaded.view(seat)) == legal, f"{fault} `actions` differs")
    same = game.status(loaded.view(seat)) == game.status(kept.view(seat))
    require(same, f"{fault} `status` differs")
    action = moment.generator.choice(legal)
    same = loaded.apply(seat, action) == kept.apply(seat, action)
    same = same and game.dump(loaded.state) == game.dump(kept.state)
    require(same, f"{fault} {action.text!r} then has another result")


def an_unlisted_action_is_refused(moment: Moment) -> None:
    table, before = moment.table, dumped(moment.table)
    legal = {seat: table.game.actions(table.view(seat)) for seat in table.seats}
    moment.met += [action for actions in legal.values() for action in actions]
    tries = list({a.text: a for a in moment.some(moment.met, 40) + moment.met[-20:]}.values())
    tries += [a for a in moment.some(moment.met, 20) if a.sealed]
    tries += [a._replace(text=t) for a in tries[:3] for t in ("", a.text + " x", a.text[:-1])]
    for seat in table.seats:
        for action in (each for each in tries if each not in legal[seat]):
            fault = f"{action.text!r} is not among the `actions` of {seat}"
            with blaming(f"{fault}, so it must raise `Illegal`", Illegal):
                table.apply(seat, action)
                raise Nonconforming(f"{fault}, but `apply` takes it")
    require(dumped(table) == before, "`apply` changes the state before it raises `Illegal`")


def any_seat_may_resign(moment: Moment) -> None:
    for seat in moment.table.seats:
        after = moment.branch()
        with blaming(f"`apply` must take {RESIGN!r} from {seat} at any time"):
            after.play(seat, order_lines(RESIGN))
        require(seat not in after.to_act, f"{seat} has resigned, and is still in `to_act`")
        require(not after.outcome or seat not in after.outcome.winners, f"{seat} wins by resigning")


def idle_passes_the_turn(moment: Moment) -> None:
    table, seat = moment.branch(), moment.mover()
    for _ in range(_LONGEST_PASS):
        orders = table.game.idle(table.view(seat))
        with blaming(f"`idle` gives {orders!r} for {seat}, which cannot be played"):
            played = table.play_unchecked(seat, order_lines(orders))
        if played.ended or table.to_act != moment.table.to_act:
            return
    raise Nonconforming(f"`idle` never ends the turn of {seat}, so a time-out would hang")
