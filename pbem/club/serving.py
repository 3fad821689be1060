"""Serving a mail of commands: all of them run, or none, and nothing changes without proof."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from pbem.club.call import Call
from pbem.club.caps import LAST_ANSWER, Cap
from pbem.club.commands import Request
from pbem.club.joining import HOW_TO_JOIN, admit_stranger
from pbem.errors import Problem
from pbem.reports.compose import Row
from pbem.store.outbox import Urgency
from pbem.text import one_line, sentence

_log = logging.getLogger(__name__)

MOST_COMMANDS = 10


def run_all(call: Call, requests: Sequence[Request], *, keep: bool = True) -> None:
    """Raises `Problem`, with nothing changed, if any one fails."""
    if len(requests) > MOST_COMMANDS:
        raise Problem(f"a mail may hold at most {MOST_COMMANDS} commands")
    if any(request.command.word == "substitute" for request in requests[:-1]):
        # A computer player may roll at once, and a later failure would take that back.
        raise Problem("'substitute' must be the last command in its mail")
    with call.desk.store.attempt(keep=keep):
        for request in requests:
            try:
                request.command.run(call, *request.arguments)
            except Problem as problem:
                raise Problem(f"'{one_line(request.line, 60)}' cannot be done: {problem}") from None


def is_proven(call: Call, request: Request) -> bool:
    """No single mail or save, shown to somebody, may let him take an account or another game."""
    guards = request.command.guards
    if not call.proven or not guards or call.signed or request.line in call.confirmed:
        return call.proven
    if guards == "game" and call.prompted:
        return (request.arguments[0] or "").lower() in ("", call.game)
    return call.fresh and guards != "address"


def _allowance(call: Call, requests: Sequence[Request]) -> int:
    """How many more answers this caller may have, counting this one."""
    desk, words = call.desk, {request.command.word for request in requests}
    if call.player:
        stopped = call.player.standing == "stopped"
        if call.player.standing != "active" and not (stopped and "start" in words):
            return 0
        if stopped and not call.proven:  # It may be forged, and they have asked for no mail.
            return 2 * Cap.STOPPED.take(desk.store.tallies, call.address, desk.time)
    elif not call.proven:
        return 2 * bool(words & {"help", "register"} and admit_stranger(desk, call.address))
    cap = Cap.UNPROVEN if not call.proven else Cap.COMMANDS if requests else Cap.NO_ORDERS
    return cap.take(desk.store.tallies, call.address, desk.time)


def serve(
    call: Call,
    requests: Sequence[Request],
    mistake: Problem | None = None,
    waiting: Sequence[str] = (),
) -> bool:
    """Run and answer a mail's commands. Returns whether they changed anything.

    `waiting` are earlier commands, still unconfirmed. If this mail fails, they are asked again.
    """
    if not (allowance := _allowance(call, requests)):
        return False
    changes = any(request.command.changes for request in requests)
    proven = all(is_proven(call, request) for request in requests)
    pending: list[str] = []
    try:
        if mistake:
            raise mistake
        # A rehearsal finds the mistakes in commands that must first be confirmed.
        trial = replace(call, said=[], attachments={})
        run_all(trial, requests, keep=proven or not changes)
    except Problem as problem:
        changes = False
        call.say("Nothing was done", f"{sentence(str(problem))} Nothing has changed.")
        call.say("", [Row("help", "reply with this for every command", "help")])
        if pending := list(waiting):
            _ask_to_confirm(call, pending)
    else:
        if changes and not proven:
            pending = [request.line for request in requests]
            _ask_to_confirm(call, pending)
        else:
            call = trial
    words = ", ".join(request.command.word for request in requests[:MOST_COMMANDS])
    _log.info("commands from %s: %s", call.address, words or "none")
    if call.player is None and call.said and not pending:
        call.say("", *HOW_TO_JOIN)
    if allowance == 1:
        call.say("", LAST_ANSWER)
    if call.said:
        _answer(call, pending)
    return changes and proven


def _ask_to_confirm(call: Call, lines: list[str]) -> None:
    call.say(
        "Please confirm",
        "A mail from your address asks for this:",
        [Row(one_line(line, 120)) for line in lines],
        "If it was yours, reply with this word and the same subject. If not, do nothing.",
        [Row("confirm", "", "confirm")],
    )


def _answer(call: Call, pending: list[str]) -> None:
    desk, player = call.desk, call.me if call.player else None
    address = player.address if player else call.address
    code = desk.store.codes.issue(address, player and player.id, desk.time, call.game, pending)
    draft = desk.club_mail(code, call.title or "Done", call.said)
    draft = replace(draft, attachments=call.attachments)
    if player and player.standing == "active":
        desk.write(player, draft, Urgency.ANSWER, answer=True)
    else:
        desk.post(address, draft, answer=True)
