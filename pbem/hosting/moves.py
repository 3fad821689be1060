"""Admitting an authenticated move, playing it, and answering it, by mail or at the page."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.core.game import RESIGN
from engine.core.table import Refused
from pbem.club.call import Call
from pbem.club.caps import Cap
from pbem.club.serving import is_proven, run_all, serve
from pbem.errors import Problem
from pbem.hosting.clocks import owed_for_answer, stop_clock
from pbem.hosting.course import advance_game, decline_draw
from pbem.hosting.games import load_game
from pbem.hosting.notices import Desk
from pbem.processor.history import arrived_twice
from pbem.processor.outages import LAST_GOOD_RUN
from pbem.processor.senders import Submission
from pbem.reports.report import Receipt
from pbem.store.players import Player
from pbem.text import one_line

_log = logging.getLogger(__name__)

_BESIDE_ORDERS = ("say", "draw", "away")
_ONLY_A_CHECK = "This was only a check. To play these orders, send them again without that line."


class BrokeInPlay(Exception):
    """The code failed when dice may have been rolled. No other move may run in this one's place."""

    def __init__(self, game: str, seat: str) -> None:
        super().__init__(game, seat)
        self.game = game
        self.seat = seat


def _unsigned(move: Submission) -> bool:
    return not move.signature and move.log.seatings[move.seat].policy == "signed"


def _crossed(desk: Desk, move: Submission) -> bool:
    """It was on its way during a restore. Had the game lost anything, its prompt would be spent."""
    stored = desk.store.games.get(move.file.prompt.game)
    if not stored or stored.paused != "restore" or desk.store.inbound.pauses(stored.id):
        return False
    return 0 < (desk.store.marks.get(LAST_GOOD_RUN) or 0) <= stored.paused_at


_BARS: list[tuple[Callable[[Desk, Submission], bool], str]] = [
    (
        lambda desk, move: move.log.closing is not None,
        "The game is over.",
    ),
    (
        # Even a refused move must not run later, when a second copy finds the time ripe.
        lambda desk, move: desk.second_copy,
        "This mail has arrived twice, and the first copy was answered.",
    ),
    (
        lambda desk, move: not move.unspent,
        "These orders answer an older report, or have been played already. Answer this one.",
    ),
    (
        lambda desk, move: not move.current and [o.words for o in move.file.orders] != [RESIGN],
        "These orders are too late: the turn that their report showed is over. Answer this one.",
    ),
    (
        lambda desk, move: _unsigned(move) and not move.checking,
        "Your seat takes signed moves only, and this mail has no signature.",
    ),
    (
        lambda desk, move: desk.paused(move.file.prompt.game) and not _crossed(desk, move),
        "The game is paused. A report will come when it goes on.",
    ),
]


def play_move(desk: Desk, move: Submission) -> None:
    game_id = move.file.prompt.game
    player = desk.player(game_id, move.seat)
    assert player, "a computer player has neither key nor address"
    if player.standing == "banned":
        return
    asked = [move.data.decode(errors="replace"), *(request.line for request in move.commands)]
    if arrived_twice(desk, player.address, asked):
        desk = replace(desk, second_copy=True)
    proven = (move.unspent or _revokes(move)) and not desk.second_copy
    call = Call(desk, player.address, player, proven, game=game_id, prompted=move.unspent)
    if move.commands and not move.file.orders and not move.mistakes:
        serve(call, move.commands)
    elif causes := _objections(desk, move):
        _leave_unplayed(desk, move, player, causes)
    elif cause := _run_commands(move, call):
        _leave_unplayed(desk, move, player, [cause])
    elif move.checking:
        _leave_unplayed(desk, move, player, _foreseen(move), _ONLY_A_CHECK)
    else:
        _play_after_commands(desk, move, call)


def _revokes(move: Submission) -> bool:
    """A spent code is good for `revoke` alone, and once: a click spends the code of a report."""
    since = move.log.seatings[move.seat].n
    only_revoke = {request.command.word for request in move.commands} == {"revoke"}
    return only_revoke and int(move.file.prompt.after.partition("-")[0]) >= since


def play_from_page(desk: Desk, move: Submission) -> Receipt:
    """The same steps for a move that is answered at once, and not by mail."""
    player = desk.player(move.file.prompt.game, move.seat)
    if not player or player.standing == "banned":
        return Receipt("This seat is no longer yours to play.", False)
    if causes := _objections(desk, move):
        return Receipt("", False, causes)
    if move.checking:
        return Receipt(_ONLY_A_CHECK, False, _foreseen(move))
    return _commit(desk, move, [])


def _objections(desk: Desk, move: Submission) -> list[str]:
    if barred := next((cause for bars, cause in _BARS if bars(desk, move)), None):
        return [barred]
    if move.mistakes:
        return move.mistakes
    if bulky := move.log.too_bulky(move.seat, move.data):
        return [bulky]
    for request in move.commands:
        if request.command.word not in _BESIDE_ORDERS:
            line = one_line(request.line, 60)
            return [f"'{line}' is a command, which needs a mail with no orders in it."]
    try:
        move.log.table.preview(move.seat, move.orders)
    except Refused as refusal:
        return [str(note) for note in refusal.notes] or [str(refusal)]
    return []


def _receipt(move: Submission, verdict: str, accepted: bool, notes: Sequence[str]) -> Receipt:
    read = [] if move.signature else [line.text for line in move.file.orders]
    return Receipt(verdict, accepted, notes, read, move.ignored)


def _leave_unplayed(
    desk: Desk,
    move: Submission,
    player: Player,
    lines: list[str],
    verdict: str = "Your orders were not played, and nothing has changed.",
) -> None:
    _log.info("game %s: did not play a mail of the seat %s", move.file.prompt.game, move.seat)
    live = move.unspent and not desk.second_copy
    cap = Cap.OPEN_PROMPT if move.file.orders or move.mistakes else Cap.NO_ORDERS
    if notes := desk.within(cap if live else Cap.OLD_PROMPT, player, lines):
        receipt = _receipt(move, verdict, False, notes)
        owed = owed_for_answer(desk, move.log.opening, move.seat) if live else None
        desk.report(move.log, move.seat, receipt, owed_since=owed)


def _foreseen(move: Submission) -> list[str]:
    table = move.log.table
    played = table.preview(move.seat, move.orders)
    told = [line.text for line in table.game.narrate(table.view(move.seat), played.events)]
    lines = [f"Would happen: {text}" for text in told] + [str(note) for note in played.notes]
    return lines or ["They are legal."]


def _run_commands(move: Submission, call: Call) -> str:
    """Those beside the orders. Returns why they cannot run, if so. A check only rehearses them."""
    if unproven := [each for each in move.commands if not is_proven(call, each)]:
        return f"'{one_line(unproven[0].line, 60)}' is for another game, and needs its own mail."
    try:
        run_all(call, move.commands, keep=not move.checking)
    except Problem as problem:
        return f"{problem}."
    return ""


def _play_after_commands(desk: Desk, move: Submission, call: Call) -> None:
    game_id = move.file.prompt.game
    if move.commands:
        move = replace(move, log=load_game(desk.home, game_id))
        if move.log.closing:  # The mail agreed to a draw.
            return
    _commit(desk, move, [paragraph for paragraph in call.said if isinstance(paragraph, str)])
    desk.store.players.change(call.me, bounces=0)


def _commit(desk: Desk, move: Submission, remarks: list[str]) -> Receipt:
    try:
        return _play(desk, move, remarks)
    except Exception as error:
        raise BrokeInPlay(move.file.prompt.game, move.seat) from error


def _play(desk: Desk, move: Submission, remarks: list[str]) -> Receipt:
    log, seat, game_id = move.log, move.seat, move.file.prompt.game
    was_to_act, number = log.to_act, len(log.entries)
    played = log.play(move.data, move.signature)
    turn_ended = log.to_act != was_to_act or played.ended
    verdict = "Your orders were played" + (", but not all in full." if played.notes else ".")
    if log.handed_over(seat):
        verdict += " The computer finished your turn."
    elif not turn_ended and seat in was_to_act:
        verdict += " Your turn is still open."
    receipt = _receipt(move, verdict, True, [*map(str, played.notes), *remarks])
    if turn_ended:
        stop_clock(desk, game_id, seat)
        decline_draw(desk, game_id, seat)
        advance_game(desk, log, {} if move.by_page else {seat: receipt})
    else:
        desk.keep(log)
        owed = owed_for_answer(desk, log.opening, seat)
        if move.by_page:
            desk.inform(log, seat, owed_since=owed)
        else:
            desk.report(log, seat, receipt, owed_since=owed)
    _log.info("game %s: entry %d is a move of the seat %s", game_id, number, seat)
    return receipt
