"""Campaigns and matches."""

import json

import pytest

from tests.support.club import ALICE, BOB, letter, pbem

CAMPAIGN = """format = 1
title = "Two Wrecks"
briefing = "First one, then the other."
missions = [
    "hulk/first-contact",
    "hulk/cold-start",
]
"""
SEATS = ("--seat", f"marines={ALICE}", "--seat", f"genestealers={BOB}")


def resign(club, report):
    """The closing report and the next game's first, if any, as each player gets them."""
    club.deliver(letter(report.to, move_txt=club.signed(report, "resign")))
    mails = club.run()
    return [[mail for mail in mails if mail.to == address] for address in (ALICE, BOB)]


def test_a_match_is_played_again_with_sides_swapped(club):
    (closing, second), _ = resign(club, club.start("--match")[BOB])
    assert "1 of 2 games played. Wins: alice 1, bob 0." in closing.prose
    assert 'Your seat is genestealers in the game "ridge-2"' in second.prose
    (last,), _ = resign(club, second)
    assert "the series is drawn. Wins: alice 1, bob 1." in last.prose


def test_a_campaign_goes_on_to_its_next_mission_and_names_its_winner(club):
    club("new", club.file(CAMPAIGN, ".toml"), "--id", "wrecks", *SEATS)
    first = club.run_by_address()[ALICE]
    assert "First one, then the other." in first.prose
    (_, second), _ = resign(club, first)
    assert "Cold Start" in second.prose
    assert "bob wins the series" in resign(club, second)[1][0].prose


def test_every_shipped_campaign_starts(club):
    campaigns = json.loads(pbem("campaigns", "--json").stdout)
    assert [len(campaign["missions"]) for campaign in campaigns] == [6, 6, 6]
    for number, campaign in enumerate(campaigns):
        club("new", campaign["id"], "--id", f"c{number}", *SEATS)
        assert "0 of 6 games played" in club.run()[0].prose


@pytest.mark.parametrize(
    ("mission", "cause"),
    [("hulk/cold-tsart", "did you mean 'hulk/cold-start'"), ("auction/pair", "other seats")],
)
def test_a_mistake_in_a_campaign_names_its_line(club, mission, cause):
    path = club.file(CAMPAIGN.replace("hulk/cold-start", mission), ".toml")
    error = club.failure("scenario", "check", path)
    assert "line 6" in error
    assert cause in error
