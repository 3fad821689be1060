"""Whole turns through the processor, over Maildir."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from email import message_from_bytes, policy
from functools import partial
from unittest.mock import Mock, patch

from benchmarks.speed import peers
from benchmarks.speed.clubs import Club, scratch_club
from benchmarks.speed.figures import Figure, Watch, by_turns
from engine.core.syntax import Line, order_lines
from pbem.catalog.campaigns import Campaign, load_campaign
from pbem.catalog.scenarios import embedded_scenario, scenario_ids
from pbem.hosting.games import load_game
from pbem.processor.run import run
from pbem.record.writer import LogWriter

MOVES = 200
_STAGES = 12
"""The games of a run stand at every stage from the first turn to this many."""
_USUAL_TURNS = 12


def _run(club: Club, moves: int, watch: Watch) -> list[bytes]:
    with watch:
        problems = run(club.home, club.now)
    reports = club.collect()
    assert not problems, problems
    assert len(reports) >= moves
    assert not any(b"Subject: Not played" in report for report in reports)
    return reports


def whole_turns(scenario: str, watch: Watch, moves: int = MOVES) -> Iterator[Figure]:
    campaign, game, waiting = load_campaign(scenario), scenario.partition("/")[0], 0
    with scratch_club() as club:
        with club.setting_up() as desk:
            while waiting < moves:
                log = club.play_on(desk, club.start(desk, campaign), waiting % _STAGES)
                if log.to_act:
                    club.deliver(club.next_move(log))
                    waiting += 1
        before = peers.diplomacy_phase(watch.unprofiled())
        reports = _run(club, 2 * moves, watch)
        peer = (before + peers.diplomacy_phase(watch.unprofiled())) / 2
    work = f"{game}: a turn by mail ({len(reports)} reports for {moves})"
    yield Figure(work, watch.seconds / moves * 1000, peer, "ms", most=0.33 * (game == "hulk"))


def _endless() -> Campaign:
    """First Contact with no blips after the first few, so that the position stays as it is."""
    campaign = load_campaign("hulk/first-contact")
    document = campaign.missions[0].document
    reinforcements = document["reinforcements"] | {"schedule": [2, 2, 0]}
    longer = document | {"turn_limit": 11 * _USUAL_TURNS, "reinforcements": reinforcements}
    return replace(campaign, missions=(embedded_scenario("hulk/endless", longer),))


def _pacing(log: LogWriter) -> list[Line]:
    """Each marine turns on the spot until his AP are spent."""
    turns = [f"M{n} face {way}" for n in range(1, 6) for way in ("north", "east") * 2]
    return order_lines("\n".join([*turns * (log.to_act == ("marines",)), "end"]))


def _two_turns(club: Club, game_id: str, watch: Watch) -> float:
    seconds = 0.0
    for _ in range(2):
        club.deliver(club.next_move(load_game(club.home, game_id), _pacing))
        _run(club, 2, watch)
        seconds += watch.seconds
    return seconds / 2 * 1000


def long_game(watch: Watch) -> Iterator[Figure]:
    for saves in (False, True):
        blank = Mock(return_value=Mock(signed=lambda key: b""))
        with (
            scratch_club() as club,
            nullcontext() if saves else patch("pbem.reports.report.player_save", blank),
            nullcontext() if saves else patch("pbem.hosting.games.write_saves"),
        ):
            with club.setting_up() as desk:
                games = [club.start(desk, _endless()) for _ in range(2)]
                for game_id, length in zip(games, (10, 1), strict=True):
                    club.play_on(desk, game_id, 2 * _USUAL_TURNS * length, _pacing)
            long, usual = by_turns(7, *(partial(_two_turns, club, game, watch) for game in games))
        work = f"a turn, ten times as long a game, {'with' if saves else 'less'} saves"
        yield Figure(work, long, usual, "ms", most=0 if saves else 2)


def sizes(watch: Watch) -> Iterator[Figure]:
    """The largest report in one fought-out game of each Space Hulk mission."""
    whole, html = [], []
    with scratch_club(replies=True) as club:  # Their reports are larger: each option is a link.
        for name in (name for name in scenario_ids() if name.startswith("hulk/")):
            with club.setting_up() as desk:
                game_id = club.start(desk, load_campaign(name))
            while (log := load_game(club.home, game_id)).to_act:
                club.deliver(club.next_move(log))
                for raw in _run(club, 2, watch):
                    body = message_from_bytes(raw, policy=policy.default).get_body(("html",))
                    whole.append((len(raw) + raw.count(b"\n"), name))  # With CRLF, as it is sent.
                    html.append((len(body.as_bytes(policy=policy.SMTP)), name))
    for part, found, limit in (("report", whole, 250), ("HTML", html, 90)):
        size, name = max(found)
        yield Figure(f"largest {part} of {len(found)} ({name})", size / 1000, limit, "KB", most=1)
