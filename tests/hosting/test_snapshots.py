"""A snapshot saves the referee from replaying a log, and changes nothing else."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from pbem.hosting.games import load_game
from pbem.record.match import Match
from pbem.store.database import Store
from tests.support.town import Town

GAMES = [
    ("hulk/first-contact", ("marines", "genestealers")),
    ("squads/skirmish", ("north", "south")),
]


def sql(town, statement):
    with closing(sqlite3.connect(town.club.home / "referee.sqlite")) as db, db:
        return db.execute(statement).fetchall()


def under_way(folder, scenario, seats):
    town = Town(folder)
    town.add("ann", "ben")
    town.start(scenario=scenario, seats=seats)
    for name in ("ann", "ben") * 3:
        town.play(name, "auto")
    return town


@pytest.mark.parametrize(("scenario", "seats"), GAMES)
def test_the_same_mail_goes_out_with_a_snapshot_a_damaged_one_or_none(tmp_path, scenario, seats):
    town = under_way(tmp_path, scenario, seats)
    shutil.copytree(town.club.home, tmp_path / "before")
    report, outcomes = town.report("ann"), []
    for damage in (
        "SELECT 1",
        "DELETE FROM snapshots",
        'UPDATE snapshots SET body = replace(body, \'"dice":[[]\', \'"dice":[["x"]\')',
    ):
        shutil.rmtree(town.club.home)
        shutil.copytree(tmp_path / "before", town.club.home)
        sql(town, damage)
        mails = [*town.reply("ann", "resend", report)["ann"]]
        mails += [mail for box in town.reply("ann", "auto", report).values() for mail in box]
        mails += town.play("ben", "resign")["ann"]
        assert mails[-1].save.summary()["finished"]
        outcomes.append([(mail.subject[:30], mail.text, mail.files) for mail in mails])
    assert outcomes[0] == outcomes[1] == outcomes[2]


def test_a_move_replays_nothing_and_few_snapshots_are_kept(tmp_path, monkeypatch):
    town = under_way(tmp_path, *GAMES[0])
    monkeypatch.setattr(Match, "replay", lambda *_: pytest.fail("an entry was replayed"))
    assert set(town.play("ann", "auto")) == {"ann", "ben"}
    assert sql(town, "SELECT count(*) FROM snapshots")[0][0] <= 3


def test_the_events_that_a_snapshot_skipped_are_recalled_once(tmp_path, monkeypatch):
    town = under_way(tmp_path, *GAMES[0])
    with closing(Store(town.club.home / "referee.sqlite")) as store:
        (game,) = sql(town, "SELECT id FROM games")[0]
        log, whole = load_game(store, game), load_game(store, game, since=0)
        assert log.skipped > whole.skipped
        assert log.events_by_entry(0) == whole.events_by_entry(0)
        monkeypatch.setattr(Match, "replay", lambda *_: pytest.fail("an entry was replayed"))
        assert log.events_after(0) == whole.events_after(0)
