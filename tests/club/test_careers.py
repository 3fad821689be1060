"""An option that is earned goes from a result into the player's next opening."""

import pytest
from auction import Auction

from engine.core.settings import Setting
from tests.support.town import Town


@pytest.fixture
def town(tmp_path, monkeypatch):
    """Whoever has the seat 'ben' goes up a rank with every game."""
    rank = Setting("rank", (1, 2, 3), "", earned_by="ben")
    start = Auction.start

    def start_at_rank(self, setup, chance):
        state, events = start(self, setup, chance)
        state.scores["ben"] = setup.options["rank"]
        return state, events

    monkeypatch.setattr(Auction, "settings", lambda self, scenario: [rank])
    monkeypatch.setattr(Auction, "start", start_at_rank)
    monkeypatch.setattr(Auction, "earned", lambda self, state: {"rank": state.scores["ben"] + 1})
    town = Town(tmp_path)
    town.add("ann", "ben")
    town.start_pair()
    assert "ben's rank goes from 1 to 2" in town.play("ann", "resign")["ben"][0].prose
    return town


def rank(town):
    return town.report("ben").save.match.opening.options["rank"]


def test_it_belongs_to_the_player_and_not_to_the_seat(town):
    town.reply("ben", "Wow, that was quick. Rematch?")
    town.reply("ann", "accept")
    assert rank(town) == 1
    town.play("ben", "resign")
    town.ask("ann", "challenge auction/pair anyone id open")
    town.ask("ben", "accept open")
    assert rank(town) == 2


def test_a_game_at_another_rank_than_the_player_holds_earns_nothing(town):
    town.ask("ben", "challenge auction/pair bot:random as ben rank=3")
    assert rank(town) == 3
    assert "leaves ben's at 2" in town.play("ben", "resign")["ben"][0].prose
    town.ask("ben", "challenge auction/pair bot:random as ben")
    assert rank(town) == 2
