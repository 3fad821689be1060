"""Whole games: each setting, the secrets, and the computer players."""

from random import Random

import pytest

from engine.core.bots import bots_of, play_turn
from engine.core.chance import FastDealer
from engine.core.game import Action
from engine.core.notes import Fate
from engine.core.syntax import order_lines
from pbem.record.secret import Secret
from pbem.record.signing.keys import public_key
from pbem.record.writer import LogWriter
from tests.engine.squads.field import Field, new_table, skirmish
from tests.support.games import REFEREE, check, send, started

GAME = skirmish().game
BOTS = bots_of(GAME)


def stages(table, bots, seed=0):
    generator = Random(seed)
    while table.to_act:
        yield table
        seat = table.to_act[0]
        play_turn(table, seat, BOTS[bots.get(seat, "tactical")], generator)


@pytest.mark.parametrize(
    "options",
    [
        {"north": "marines", "south": "eldar"},
        {"north": "orks", "south": "tyranids", "mails": 2},
        {"north": "chaos", "mails": 2},
    ],
)
def test_every_option_is_a_legal_turn_and_points_at_cards_in_the_scene(options):
    for step, table in enumerate(stages(new_table(FastDealer(Random(1)), **options), {})):
        if step % 3:
            continue
        seat = table.to_act[0]
        view = table.view(seat)
        ids = [card.id for zone in GAME.scene(view, []).zones for card in zone.cards if card.id]
        assert len(set(ids)) == len(ids)
        for option, action in zip(GAME.options(view), GAME.actions(view), strict=True):
            assert GAME.spell(action) == option.order
            assert {option.piece, option.target} <= {None, *ids}
            notes = table.preview(seat, order_lines(option.order)).notes
            assert {note.fate for note in notes} <= {Fate.UNCHECKED}
        table.preview(seat, order_lines(GAME.idle(view)))


@pytest.mark.parametrize("mails", [1, 2])
def test_a_mid_game_save_verifies_and_opens_no_hidden_card_or_wish(mails):
    options = {"north": "eldar", "mails": mails}
    secret = Secret(bytes(32))
    log = started(LogWriter.open("test", skirmish(), public_key(REFEREE), secret, options=options))
    wishes = []
    while log.table.state.turn < 4 or len(log.to_act) == 2:
        seat = log.to_act[0]
        send(log, seat, GAME.hint(log.table.view(seat), Random(0)))
        wishes += log.table.state.sides["north"].sealed[1:]
    north, south = log.table.state.sides.values()
    hidden = {*north.hand, *north.deck, *south.deck, *north.sealed, *wishes}
    assert north.hand and wishes
    for reader in ("south", None):
        assert not hidden & set(check(log, reader).match.dealer.known(reader))
    assert set(south.hand) <= set(check(log, "south").match.dealer.known("south"))


@pytest.mark.parametrize(
    "plan",
    [None, "x", [[]], [["deploy", 10**9, "", []]], [["heal", 0, "N9", [1]]], [[[], {}, 0, 0]]],
)
def test_a_forged_plan_plays_no_card(plan):
    game = Field("eldar").hold(*["Ranger"] * 9).facing("Boyz")
    action = Action(game.state.envelope("north"), (plan, plan))
    game.table.apply_in_public("north", action, game.table.dealer)
    game.table.dealer.dice.append(1)
    game.send("south", "pass")
    assert (game.north.units, game.state.turn) == ([], 2)


@pytest.mark.parametrize(("seat", "other"), [("north", "south"), ("south", "north")])
def test_tactical_beats_random(seat, other):
    wins = 0
    for seed in range(10):
        *_, table = stages(new_table(FastDealer(Random(seed))), {other: "random"}, seed)
        wins += table.outcome.winners == (seat,)
    assert wins >= 7
