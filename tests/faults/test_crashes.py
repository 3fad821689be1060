"""Whatever stops a run, the next one ends where an undisturbed run would have."""

import errno
import itertools
import json
import os
import resource
import signal
import sqlite3
import subprocess
import sys

import pytest

from tests.faults.kills import PLACES, kill_run
from tests.faults.morning import NOW, outcome, sent_mail
from tests.faults.runs import Call, Run, hook_calls

SHARES = 2
WRITES = ("sql SAVEPOINT", "sql INSERT", "sql REPLACE", "sql UPDATE", "sql DELETE")


def at_call(number, fault):
    counter = itertools.count()
    return lambda: hook_calls(lambda call: next(counter) == number and fault(call.name))


def die(name):
    os.kill(os.getpid(), signal.SIGKILL)


def no_space(name):
    if name.startswith("sql"):
        raise sqlite3.OperationalError("database or disk is full")
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_an_undisturbed_run_applies_each_move_once(morning):
    logs, reports, _ = morning.outcome
    added = {
        game: [json.loads(line)["seat"] for line in log[morning.before[game] :]]
        for game, log in logs.items()
    }
    assert added == {"ridge": ["marines"], "vale": ["marines", "genestealers"]}
    assert reports.total() == 4
    assert {"sql COMMIT", "fsync", "replace"} <= {call.name for call in morning.calls}


@pytest.mark.parametrize("share", range(SHARES))
def test_a_kill_at_any_call_loses_nothing_and_repeats_nothing(morning, tmp_path, share):
    # SQLite undoes an uncommitted write, so a kill before one leaves what the next kill will.
    calls = [
        (number, name)
        for number, (name, in_transaction) in enumerate(morning.calls)
        if not (in_transaction and name.startswith(WRITES))
    ]
    for number, name in calls[share::SHARES]:
        home = morning.copy(tmp_path / str(number))
        assert Run(home, NOW, at_call(number, die)).wait().code == -signal.SIGKILL
        morning.check_recovers(home, f"killed before call {number}, {name}")


def test_the_soak_can_kill_each_step_inside_and_between_transactions(morning, tmp_path):
    for number, aim in enumerate(PLACES):
        no_computer_plays = aim.step == "think"
        died = kill_run(morning.copy(tmp_path / str(number)), NOW, aim)
        assert died == (None if no_computer_plays else aim)


def test_a_full_disk_at_each_kind_of_write_is_one_line_and_loses_nothing(morning, tmp_path):
    # A call is told apart by the one before it, too: the commit of a move, or of a save.
    kinds = {pair: number for number, pair in enumerate(itertools.pairwise(morning.calls), 1)}
    for (_, (name, _)), number in kinds.items():
        if name in ("unlink", "remove"):
            continue
        home, fault = morning.copy(tmp_path / str(number)), f"no space at call {number}, {name}"
        code, output = Run(home, NOW, at_call(number, no_space)).wait()
        assert (code, len(output.splitlines())) == (1, 1), (fault, output)
        assert "disk is full" in output or "No space left" in output, fault
        morning.check_recovers(home, fault)


@pytest.mark.parametrize("room", [0, 40_000, 150_000])
def test_writes_that_the_system_cuts_short_lose_nothing(morning, tmp_path, room):
    home = morning.copy(tmp_path / "home")
    code, output = Run(
        home, NOW, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    ).wait()
    assert (code, len(output.splitlines())) == (1, 1), output
    morning.check_recovers(home, output)


def test_runs_at_once_do_the_work_once(morning, tmp_path):
    home = morning.copy(tmp_path / "home")
    command = [sys.executable, "-m", "pbem", "--home", home, "run", "--now", NOW.isoformat()]
    runs = [subprocess.Popen(command, stderr=subprocess.PIPE) for _ in range(4)]
    assert [(run.communicate()[1], run.returncode) for run in runs] == [(b"", 0)] * 4
    assert outcome(home) == morning.outcome
    assert len(list((home / "mail" / "out" / "new").iterdir())) == len(sent_mail(home))


def test_a_second_run_in_the_middle_of_the_first_changes_nothing(morning, tmp_path):
    home = morning.copy(tmp_path / "home")

    def second_run(name):
        command = [sys.executable, "-m", "pbem", "--home", home, "run"]
        print(subprocess.run(command, timeout=50).returncode)

    first_commit = morning.calls.index(Call("sql COMMIT", in_transaction=True))
    assert Run(home, NOW, at_call(first_commit, second_run)).wait() == (0, "0\n")
    assert outcome(home) == morning.outcome


def test_an_operator_may_read_the_mailbox_at_any_moment(morning, tmp_path):
    def read_mail(name):
        for file in (home / "mail" / "in" / "new").iterdir():
            file.rename(file.parent.with_name("cur") / f"{file.name}:2,S")

    renames = [number for number, call in enumerate(morning.calls) if call.name == "replace"]
    for number in (0, *renames[:2]):
        home = morning.copy(tmp_path / str(number))
        assert Run(home, NOW, at_call(number, read_mail)).wait() == (0, "")
        assert any((home / "mail" / "in" / "cur").iterdir())
        morning.check_recovers(home, f"the mailbox was read at call {number}")
