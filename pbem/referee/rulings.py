"""Changes to a game from outside its rules. Each is an entry in its log, which its players see."""

from collections.abc import Sequence

from engine.core.chance import Seat
from pbem.durations import span
from pbem.errors import Problem
from pbem.library import check_seats
from pbem.record.scribe import Scribe
from pbem.referee.desk import Desk
from pbem.referee.lifecycle import carry_on, check_takes_games, seat_player
from pbem.referee.shelf import load_game
from pbem.referee.timing import give_back, running
from pbem.store.players import Player


def _because(reason: str) -> str:
    return f" Reason: {reason}" if reason else ""


def check_seat(scribe: Scribe, seat: Seat) -> None:
    check_seats([seat], scribe.seats, "the game")


def pause(desk: Desk, scribe: Scribe, reason: str) -> None:
    if desk.paused(scribe.opening.id):
        raise Problem("the game is already paused")
    desk.store.games.change(scribe.opening.id, paused="operator", paused_at=desk.time)
    scribe.rule("pause", f"The operator paused the game, and its clock.{_because(reason)}")
    carry_on(desk, scribe)


def resume(desk: Desk, scribe: Scribe, by: str = "The operator") -> None:
    stored = desk.store.games.get(scribe.opening.id)
    if not stored or not stored.paused:
        parked = desk.paused(scribe.opening.id)
        raise Problem("see 'pbem parked list' to end this pause" if parked else "it is not paused")
    desk.store.games.change(stored.id, paused=None)
    give_back(desk, stored.id, stored.paused_at)
    scribe.rule("resume", f"{by} let the game go on from entry {len(scribe.entries) - 1}.")
    carry_on(desk, scribe)


def extend(desk: Desk, scribe: Scribe, seconds: int, reason: str) -> None:
    if (stored := desk.store.games.get(scribe.opening.id)) and stored.paused:
        give_back(desk, stored.id, stored.paused_at)
    clocks = desk.store.clocks.of(scribe.opening.id)
    if not clocks:
        raise Problem("the game has no deadline")
    for seat, clock in clocks.items():
        due = max(clock.due, desk.time) + seconds
        desk.store.clocks.put(running(scribe.opening, seat, due, desk.time))
    scribe.rule("extend", f"The operator gave this turn {span(seconds)} more.{_because(reason)}")
    carry_on(desk, scribe)


def end(desk: Desk, scribe: Scribe, winners: Sequence[Seat], reason: str) -> None:
    for seat in winners:
        check_seat(scribe, seat)
    named = [seat for seat in scribe.seats if seat in winners]
    scribe.close("operator", named, f"the operator ended the game.{_because(reason)}")
    carry_on(desk, scribe)


def check_substitute(desk: Desk, scribe: Scribe, seat: Seat, player: Player) -> None:
    check_takes_games(player)
    for held, number in desk.store.seats.tenures(scribe.opening.id):
        if number == player.id and held != seat:
            raise Problem(f"{player.name} has seen the secrets of the {held} in this game")
    if desk.player(scribe.opening.id, seat) == player:
        raise Problem(f"{player.name} already has that seat")


def substitute(desk: Desk, scribe: Scribe, seat: Seat, successor: Player | str) -> None:
    """Give a seat to a player, or by name to a computer player. A newcomer gets a fresh clock."""
    check_seat(scribe, seat)
    game_id, before = scribe.opening.id, desk.player(scribe.opening.id, seat)
    if isinstance(successor, str):
        scribe.seat(seat, successor, "bot")
    else:
        check_substitute(desk, scribe, seat, successor)
        seat_player(scribe, seat, successor)
    clock = desk.store.clocks.of(game_id).get(seat)
    if before and clock and desk.time > clock.due:
        desk.store.players.count_turn(before.id, late=True)
    number = None if isinstance(successor, str) else successor.id
    returns = (seat, number) in desk.store.seats.tenures(game_id)
    desk.store.seats.fill(game_id, seat, number)
    if returns and clock:  # Or two friends could hand a seat to and fro for ever.
        desk.store.clocks.put(clock)
    desk.store.offers.remove(game_id)
    if series := desk.store.series.take(game_id):
        side = successor if isinstance(successor, str) else successor.id
        series.sides[series.leg.sides[seat]] = side
        desk.store.series.put(game_id, series)
    if before:
        text = f"{scribe.seatings[seat].name} has taken over {seat} in the game '{game_id}'."
        desk.notify(before, "Your seat has passed on", text)
    carry_on(desk, scribe)


def reseat(desk: Desk, player: Player, *, sign_out: bool = True) -> None:
    """Log a player's present name, key and policy in each live game, which reissues the prompts."""
    if sign_out:
        desk.store.seats.revoke_links(player.id)
    for held in desk.store.seats.live(player.id):
        scribe = load_game(desk.home, held.game)
        seat_player(scribe, held.seat, player)
        desk.keep(scribe)
        desk.report(scribe, held.seat)


def revoke_link(desk: Desk, scribe: Scribe, seat: Seat) -> None:
    """End a seat's link, its browsers' sign-in, and its prompt code, which the page has shown."""
    desk.store.seats.sign_out(scribe.opening.id, seat)
    if not scribe.closing and (player := desk.player(scribe.opening.id, seat)):
        seat_player(scribe, seat, player)
        desk.keep(scribe)
    desk.report(scribe, seat, lead="A new link. ")


def note_in_games(desk: Desk, player: Player, what: str, text: str, *, at_once: bool) -> None:
    """Log something about a player in each of their live games."""
    for game_id in dict.fromkeys(held.game for held in desk.store.seats.live(player.id)):
        scribe = load_game(desk.home, game_id)
        scribe.rule(what, text)
        desk.keep(scribe)
        for held in desk.store.seats.of(game_id).values():
            if at_once and not held.muted and held.player != player.id:
                other = desk.store.players.numbered(held.player)
                desk.notify(other, f"News of {player.name} in '{game_id}'", text, game=game_id)
