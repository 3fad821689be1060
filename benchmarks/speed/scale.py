"""Many games, and much mail."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.speed.clubs import Club, scratch_club
from benchmarks.speed.figures import Figure, Watch, by_turns
from pbem.catalog.campaigns import load_campaign
from pbem.home.paths import Home
from pbem.hosting.games import load_game
from pbem.processor.run import run
from tests.support import servers

_LIVE_GAMES = 10_000
_PBEM = str(Path(sys.executable).with_name("pbem"))
_SCENARIO = "hulk/first-contact"
_PEAK = """
import sys
from pbem.cli import main
try:
    main(sys.argv[1:])
finally:
    print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""
"""A child's `ru_maxrss` would begin at this process's own."""


def _fill(club: Club, games: int) -> list[str]:
    campaign = load_campaign(_SCENARIO)
    with club.setting_up() as desk:
        return [club.start(desk, campaign) for _ in range(games)]


def _quiet_run(club: Club, watch: Watch) -> float:
    with watch, Home(club.path) as home:
        assert not run(home, club.now)
    return watch.seconds * 1000


def _process(*command: str) -> float:
    """As under cron, compiled modules are kept."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    subprocess.run(command, check=True, env=environment)
    return (time.perf_counter() - began) * 1000


def quiet(watch: Watch) -> Iterator[Figure]:
    with scratch_club() as large, scratch_club() as small, closing(_provider(small)) as provider:
        for club, games in ((large, _LIVE_GAMES), (small, 1)):
            _fill(club, games)
            club.home.store.close()
        many, one = by_turns(201, *(partial(_quiet_run, club, watch) for club in (large, small)))
        yield Figure("a run with no mail: 10,000 games, and one", many, one, "ms", most=1.1)
        imports = partial(_process, sys.executable, "-c", "import click, imapclient, sqlite3")
        cron = partial(_process, _PBEM, "--home", str(large.path), "run")
        yield Figure("the same, whole process", *by_turns(21, cron, imports), "ms", most=1.3)
        _connect(large, provider)
        work = "the same, signing in to IMAP with TLS"
        yield Figure(work, *by_turns(21, cron, imports), "ms", most=1.3)


def _provider(club: Club) -> servers.Provider:
    return servers.Provider(club.path.parent, servers.dovecot if servers.DOVECOT else servers.pymap)


def _connect(club: Club, provider: servers.Provider) -> None:
    (club.path / "password").write_text(servers.PASSWORD)
    with (club.path / "pbem.toml").open("a") as config:
        config.write(provider.table("imap") + provider.table("smtp"))
    _process(_PBEM, "--home", str(club.path), "run")  # It starts from the mailbox as it is.


class _Tally:
    """In place of the SMTP server's reading of each mail, which would outweigh the referee."""

    played = 0

    async def handle_DATA(self, server, session, envelope) -> str:
        self.played += b"\nSubject: Not played" not in envelope.content
        return "250 OK"


def _drain(moves: int) -> tuple[float, float]:
    """Seconds and megabytes for one process to answer so many waiting moves."""
    with scratch_club() as club, closing(_provider(club)) as provider:
        games = _fill(club, moves)
        _connect(club, provider)
        with provider.mailbox() as client:
            for game_id in games:
                client.append("INBOX", club.next_move(load_game(club.home, game_id)))
        tally = _Tally()
        provider.post.handle_DATA = tally.handle_DATA
        began = time.perf_counter()
        command = [sys.executable, "-c", _PEAK, "--home", str(club.path), "run"]
        peak = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        seconds = time.perf_counter() - began
    assert tally.played == 2 * moves, f"{tally.played} reports for {moves} moves"
    return seconds, int(peak) * 1024 / 1e6


def crowd(watch: Watch) -> Iterator[Figure]:
    (few, _), (many, megabytes) = _drain(200), _drain(2000)
    yield Figure("2,000 moves over IMAP and SMTP, and 200", many, few, "s", most=11)
    yield Figure("peak memory for the 2,000", megabytes, 200, "MB", most=1)
