"""The operator's commands for games in play. Each change is an entry that the players see."""

from pathlib import Path
from typing import Any

import click

from pbem.cli.console import duration, json_flag, say, say_json
from pbem.cli.operator.operating import changing, open_store
from pbem.club.members import BOT, find_player
from pbem.club.results import conclude_if_over
from pbem.errors import Problem
from pbem.hosting import rulings
from pbem.hosting.games import load_game, load_live_game, player_at
from pbem.hosting.notices import (
    owe_report,
)
from pbem.record.interventions import holder, interventions
from pbem.reports.durations import iso_time, when
from pbem.store.database import MAIL_HELD, Store
from pbem.store.games import StoredGame

_game = click.argument("game_id", metavar="GAME")
_reason = click.option("--reason", default="", help="Told to the players.")
_DONE = "Done. The next run tells the players."


@click.group()
def game() -> None:
    """Look at games, and step in."""


def _facts(store: Store, stored: StoredGame) -> dict[str, Any]:
    return {
        "id": stored.id,
        "scenario": stored.scenario,
        "finished": bool(stored.over),
        "paused": not stored.over and bool(stored.paused or store.inbound.pauses(stored.id)),
        "summary": stored.summary,
    }


def _headline(facts: dict[str, Any]) -> str:
    pause = " Paused." if facts["paused"] else ""
    return f"{facts['id']} ({facts['scenario']}): {facts['summary']}{pause}"


@game.command("list")
@click.option("--all", "over", is_flag=True, help="Finished games too.")
@json_flag
@click.pass_obj
def list_games(path: Path, over: bool, as_json: bool) -> None:
    """List the games in play."""
    with open_store(path) as store:
        rows = [_facts(store, stored) for stored in store.games.listed(over=over)]
    if as_json:
        say_json(rows)
        return
    for row in rows:
        say(_headline(row))


@game.command()
@_game
@json_flag
@click.pass_obj
def show(path: Path, game_id: str, as_json: bool) -> None:
    """Show a game's seats, clocks and rulings, and none of its secrets."""
    with open_store(path) as store, store.reading():
        log = load_game(store, game_id)
        stored = store.games.get(log.opening.id)
        assert stored, "it has just been loaded"
        clocks = store.clocks.of(stored.id)
        facts = _facts(store, stored)
        people = {seat: player_at(store, stored.id, seat) for seat in log.seatings}
    seats = {
        seat: {
            "holder": holder(log.seatings[seat]),
            "address": person.address if person else None,
            "due": iso_time(clocks[seat].due) if seat in clocks else None,
        }
        for seat, person in people.items()
    }
    ruled = interventions(log)
    if as_json:
        entries = [{"entry": number, "text": text} for number, text in ruled.items()]
        say_json({**facts, "seats": seats, "interventions": entries})
        return
    say(_headline(facts))
    for seat, held in seats.items():
        due = seat in clocks and f"due by {when(clocks[seat].due)}"
        say(
            f"{seat}: " + "; ".join(part for part in (held["holder"], held["address"], due) if part)
        )
    for number, text in ruled.items():
        say(f"Entry {number}: {text}")


@game.command()
@_game
@_reason
@click.pass_obj
def pause(path: Path, game_id: str, reason: str) -> None:
    """Stop a game and its clock."""
    with changing(path) as (store, now):
        rulings.pause(store, now, load_live_game(store, game_id), reason)
    say(_DONE)


@game.command()
@_game
@click.pass_obj
def resume(path: Path, game_id: str) -> None:
    """Let a paused or restored game go on."""
    with changing(path) as (store, now):
        rulings.resume(store, now, load_live_game(store, game_id))
        store.marks.set(MAIL_HELD, False)
    say(_DONE)


@game.command()
@_game
@click.argument("time", callback=duration)
@_reason
@click.pass_obj
def extend(path: Path, game_id: str, time: int, reason: str) -> None:
    """Give the present turn more TIME, such as 2d."""
    with changing(path) as (store, now):
        rulings.extend(store, now, load_live_game(store, game_id), time, reason)
    say(_DONE)


@game.command()
@_game
@click.argument("seat", type=str.lower)
@click.argument("who", metavar="PLAYER", type=str.lower)
@click.pass_obj
def substitute(path: Path, game_id: str, seat: str, who: str) -> None:
    """Give a seat to another player, or to bot:NAME."""
    with changing(path) as (store, now):
        bot = who.startswith(BOT)
        successor = who.removeprefix(BOT) if bot else find_player(store.players, who)
        rulings.substitute(store, now, load_live_game(store, game_id), seat, successor)
    say(_DONE)


@game.command()
@_game
@click.option(
    "--winner",
    "winners",
    multiple=True,
    metavar="SEAT",
    type=str.lower,
    help="Once for each winner.",
)
@_reason
@click.pass_obj
def end(path: Path, game_id: str, winners: tuple[str, ...], reason: str) -> None:
    """End a game. Without a winner it does not count on the ladder."""
    with changing(path) as (store, now):
        log = load_live_game(store, game_id)
        rulings.end(store, now, log, winners, reason)
        conclude_if_over(store, now, log)
    say(_DONE)


@game.command()
@_game
@click.option("--seat", metavar="SEAT", type=str.lower, help="Default: every player.")
@click.pass_obj
def resend(path: Path, game_id: str, seat: str | None) -> None:
    """Send the latest reports again."""
    with changing(path) as (store, now):
        log = load_game(store, game_id)
        for each in _people(store, log.opening.id, seat):
            owe_report(store, now, log, each)
    say("The next run sends them.")


@game.command()
@_game
@click.option("--seat", metavar="SEAT", type=str.lower, help="Default: every player.")
@click.pass_obj
def revoke(path: Path, game_id: str, seat: str | None) -> None:
    """Replace the links to the board in a browser."""
    with changing(path) as (store, now):
        log = load_game(store, game_id)
        for each in _people(store, log.opening.id, seat):
            rulings.revoke_link(store, now, log, each)
    say("The old links are dead. The next run sends new ones.")


def _people(store: Store, game_id: str, seat: str | None) -> list[str]:
    people = list(store.seats.of(game_id))
    if seat and seat not in people:
        raise Problem(f"no person has the seat '{seat}'; try {', '.join(people)}")
    return [seat] if seat else people
