"""Runs `pbem` commands in one process: a line of JSON in, a line of JSON out.

It is started as a script, with one side's code on its path, and knows only `pbem.cli.main`.
"""

import cProfile
import io
import json
import pstats
import secrets
import sqlite3
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, partial
from random import Random
from time import perf_counter
from types import FrameType
from typing import Any

from pbem.cli import main

transactions: list[float] = []
_READS = ("SELECT", "PRAGMA", "BEGIN DEFERRED")


class TimedConnection(sqlite3.Connection):
    """Times each write transaction, from the statement that takes the lock to its commit."""

    began: float | None = None

    def _timed(self, call: Callable[..., Any], sql: str, *values: Any) -> Any:
        words = sql.strip().upper()
        if self.began is None and words != "BEGIN" and not words.startswith(_READS):
            self.began = perf_counter()
        result = call(sql, *values)
        if self.began is not None and not self.in_transaction:
            transactions.append(perf_counter() - self.began)
            self.began = None
        return result

    def execute(self, sql: str, *values: Any) -> Any:
        return self._timed(super().execute, sql, *values)

    def executemany(self, sql: str, rows: Any) -> Any:
        return self._timed(super().executemany, sql, rows)

    def commit(self) -> None:
        if self.in_transaction:
            self.execute("COMMIT")

    def rollback(self) -> None:
        if self.in_transaction:
            self.execute("ROLLBACK")


class Tracer:
    """Notes the file of each function that is called, other than by an import."""

    def __init__(self) -> None:
        self.files: set[str] = set()
        self.importing = 0

    def __call__(self, frame: FrameType, event: str, _: object) -> None:
        if frame.f_code.co_name == "<module>":
            self.importing += {"call": 1, "return": -1}.get(event, 0)
        elif event == "call" and not self.importing:
            self.files.add(frame.f_code.co_filename)


def seed_secrets(seed: str) -> None:
    """Both sides get the same dice, even if one of them draws more secrets of other sizes."""
    generator = cache(lambda size: Random(f"{seed} {size}"))
    secrets.token_bytes = lambda size=32: generator(size).randbytes(size)


def answer(args: list[str], seed: str, trace: bool, profile: cProfile.Profile | None) -> str:
    seed_secrets(seed)
    transactions.clear()
    tracer, command = Tracer(), partial(main, args, standalone_mode=False)
    with redirect_stdout(io.StringIO()) as output:
        sys.setprofile(tracer if trace else None)
        began = perf_counter()
        status = profile.runcall(command) if profile else command()
        seconds = perf_counter() - began
        sys.setprofile(None)
    if status:
        sys.exit(status)
    return json.dumps([output.getvalue(), seconds, transactions, sorted(tracer.files)])


def serve(profile_lines: int) -> None:
    sqlite3.connect = partial(sqlite3.connect, factory=TimedConnection)
    profile = cProfile.Profile() if profile_lines else None
    for line in sys.stdin:
        args, seed, trace = json.loads(line)
        measured = "run" in args or "verify" in args
        print(answer(args, seed, trace, profile if measured else None), flush=True)
    if profile and profile.getstats():
        pstats.Stats(profile, stream=sys.stderr).sort_stats("cumulative").print_stats(profile_lines)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
