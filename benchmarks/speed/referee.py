"""The rows that set this checkout beside the release. The two take turns throughout."""

import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from benchmarks.speed.rows import GAMES, Game, Row, by_turns
from benchmarks.speed.sides import Result, Side, Worker, both_sides, environment, unpack_release

_HULK = GAMES["hulk"]
_TURNS = 18
_LIVE_GAMES = 10_000


def _play(game: Game, sides: list[Side]) -> list[list[Result]]:
    """Each side's replies, with a new game whenever one ends."""
    taken = [[], []]
    for _ in range(1 + _TURNS * (2 if game is _HULK else 1)):
        for side, results in zip(sides, taken, strict=True):
            if not side.waiting:
                side.start(game.scenario, game.seats)
            results.append(side.move())
    return taken


def turn(name: str, profile: int) -> Iterator[Row]:
    game = GAMES[name]
    with both_sides(profile) as sides:
        taken = _play(game, sides)
    taken = [results[1:] for results in taken]  # The first pays for imports.
    milliseconds = (1000 * mean(each.seconds for each in results) for results in taken)
    yield Row(f"{game.title}: a turn by mail", "ms", *milliseconds)
    shares = [[100 * max(each.transactions) / each.seconds for each in side] for side in taken]
    yield Row(f"{game.title}: its longest write transaction, median", "%", *map(median, shares))
    yield Row(f"{game.title}: the same, worst", "%", *map(max, shares))


def words(name: str, profile: int) -> Iterator[Row]:
    game = GAMES[name]
    with both_sides(profile) as sides:
        _play(game, sides)
    every = (median(count for count, _ in side.words) for side in sides)
    yield Row(f"{game.title}: words in a report", "", *every)
    to_move = (median(count for count, moves in side.words if moves) for side in sides)
    yield Row(f"{game.title}: the same, to a seat that must move", "", *to_move)


def verify(name: str, profile: int) -> Iterator[Row]:
    saves = sorted((unpack_release() / "saves").glob(f"{name}-*-finished.pbem"))

    def measure(side: Side) -> float:
        return 1000 * mean(side.referee("verify", save).seconds for save in saves)

    with both_sides(profile) as sides:
        yield Row(f"{GAMES[name].title}: `verify` a whole game", "ms", *by_turns(3, measure, sides))


def _copy_game(store: Path, copies: int) -> None:
    """Repeat the only game's rows under new names, in every table that refers to `games`."""
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("CREATE TEMP TABLE copies (number)")
        db.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(copies)])
        references = db.execute(
            'SELECT name, "from" FROM sqlite_master, pragma_foreign_key_list(name)'
            " WHERE type = 'table' AND \"table\" = 'games'"
        ).fetchall()
        for table, key in [("games", "id"), *references]:
            columns = db.execute(f"PRAGMA table_info({table})").fetchall()
            primary = [name for _, name, *_, in_primary in columns if in_primary]
            selected = []
            for _, name, kind, *_ in columns:
                value = f'{table}."{name}"'
                if name == key or primary == [name]:
                    value = "NULL" if kind == "INTEGER" else f"{value} || '-' || copies.number"
                selected.append(value)
            db.execute(f"INSERT INTO {table} SELECT {', '.join(selected)} FROM {table}, copies")
        assert db.execute("SELECT count(*) FROM games").fetchone() == (copies + 1,)


def _cron(side: Side) -> float:
    command = [sys.executable, "-P", "-m", "pbem", "--home", side.home, "run"]
    began = perf_counter()
    subprocess.run(command, env=environment(side.root), check=True)
    return 1000 * (perf_counter() - began)


def quiet(profile: int) -> Iterator[Row]:
    with both_sides(0) as small, both_sides(0) as large:
        for side in small + large:
            side.start(_HULK.scenario, _HULK.seats)
        for side in large:
            _copy_game(side.home / "referee.sqlite", _LIVE_GAMES - 1)
        figures = by_turns(11, _cron, small + large)
        assert not any(any(side.home.glob("mail/out/new/*")) for side in small + large)
        if profile:
            with Worker(large[0].root, profile) as worker:
                worker("--home", large[0].home, "run")
    yield Row("A run with no mail, whole process, one live game", "ms", *figures[:2])
    yield Row(f"The same, {_LIVE_GAMES:,} live games", "ms", *figures[2:])


def files(profile: int) -> Iterator[Row]:
    """Its profile is the list of this checkout's files."""
    found = []
    with both_sides(0) as sides:
        for side in sides:
            side.start(_HULK.scenario, _HULK.seats)
            with Worker(side.root) as side.referee:  # In a new process, no cache hides a function.
                paths = [Path(file) for file in side.move(trace=True).files]
            inside = [p.relative_to(side.root) for p in paths if p.is_relative_to(side.root)]
            found.append([path for path in inside if path.parts[0] in ("pbem", "engine")])
    if profile:
        print(*found[0], sep="\n", file=sys.stderr)
    yield Row("Source files that one move runs through", "", *map(len, found))
    in_pbem = (sum(path.parts[0] == "pbem" for path in paths) for paths in found)
    yield Row("Those in `pbem/`", "", *in_pbem)


def size(profile: int) -> Iterator[Row]:
    with both_sides(profile) as sides:
        for game in GAMES.values():
            for side in sides:
                side.start(game.scenario, game.seats)
                while side.waiting:
                    side.move("auto")
    yield Row("The largest report", "KB", *(side.largest_report / 1000 for side in sides))
