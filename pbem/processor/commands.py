"""Finding the commands in a mail, and what proves who sent them."""

import hashlib
import re
from contextlib import suppress
from datetime import UTC, date

from pbem.club.call import Call
from pbem.club.commands import CONFIRM, Request, near_miss, parse_command, read_command
from pbem.club.joining import LAST_MAIL, stop_mail
from pbem.club.serving import serve
from pbem.errors import Problem
from pbem.hosting.games import load_game
from pbem.hosting.notices import Desk
from pbem.inbox.grammar import Grammar
from pbem.inbox.keyfiles import take_key, with_key
from pbem.inbox.letter import Letter
from pbem.inbox.reply import Known, own_lines, read_reply
from pbem.inbox.robots import is_robot
from pbem.inbox.signed import Signed
from pbem.processor.history import arrived_twice, known, note_ending, repeats
from pbem.processor.senders import FromRobot, Unproven, grammar_of
from pbem.record.commandfile import HEADER_LINE, command_lines
from pbem.record.keys import fingerprint, public_key
from pbem.record.subject import CLUB, find_tag
from pbem.record.typed import clean
from pbem.store.players import Player
from pbem.text import decode

_PREFIXES = re.compile(r"^(?:(?:\w{1,5} ?:|\[[^\]]{0,60}\]) ?)*")
_PLEASE = re.compile(r"^(?:(?:hi|hello|hey)[,!] )?(?:please,? )?", re.IGNORECASE)
_THANK_YOU = re.compile(r"[,.!]? (?:please|thanks|thank you)[!?]*$", re.IGNORECASE)
_YES = re.compile(r"(?:yes,? )?(?:i )?confirm(?:ed)?|yes", re.IGNORECASE)
_COURTESY = re.compile(r"(?:(?:many )?thanks?|thx|gg|(?:good|great|nice) game|well played)\b", re.I)
_NO_COMMAND = "the mail holds no command, and no move"
_SAFEGUARDS = {"key", "stop"}
_MOST_LINES = 200
_MOST_GAMES = 10
_FRESH = 3600
_DAYS_GOOD = 14


def unsubscribes(desk: Desk, letter: Letter) -> bool:
    """Act on a List-Unsubscribe mail. A program may send it, from any address."""
    found = re.fullmatch(r"stop ([a-z2-7]{16})", letter.subject.lower())
    player = desk.store.players.with_stop_code(found[1]) if found else None
    if player and player.standing == "active" and not desk.second_copy:
        stop_mail(desk, player)
        # Anybody who has seen one of the player's mails can send this, so the player is told.
        code = desk.store.codes.issue(player.address, player.id, desk.time)
        desk.post(player.address, desk.club_mail(code, LAST_MAIL[0], LAST_MAIL[1:]), answer=False)
    return player is not None


def _bare(line: str) -> str:
    """Without its politeness. Not for replies to a report, where "please resign" is a taunt."""
    line = _PLEASE.sub("", line)
    if line[:3].lower() != "say":
        line = _THANK_YOU.sub("", line).rstrip("!?.")
    if line.lower() in ("unsubscribe", "unsubscribe me"):
        return "stop"
    return CONFIRM if _YES.fullmatch(line) else line


def _read(letter: Letter, history: Known) -> tuple[list[str], list[Request], Problem | None]:
    """The sender's lines, and their commands. With no command and no mistake, it is a courtesy."""
    key, letter = take_key(letter)
    # The subject of a reply is the referee's own.
    subject = "" if find_tag(letter.subject) else clean(_PREFIXES.sub("", letter.subject[:300]))
    try:
        typed = own_lines(letter, Grammar(parse_command), history)[:_MOST_LINES]
        lines = [_bare(line.text) for line in typed]
        titled, *read = (read_command(with_key(s, lines, key)) for s in (_bare(subject), *lines))
    except Problem as problem:
        return [], [], Problem(f"the mail cannot be read: {problem}")
    words = [line.written for line in typed]
    requests = list({r.line.lower(): r for r in read if r}.values())
    # A subject that begins like a line of the body is only its title.
    if titled and titled.command not in [request.command for request in requests]:
        requests.insert(0, titled)
    commanded = bool(titled)
    for line, written, request in zip(lines, words, read, strict=True):
        commanded = commanded or bool(request)
        # A sentence may well begin with "Say" or "Start", and "James" is no slip for "games".
        prose = len(line.split()) > 3 or (
            commanded and (line.istitle() or written in history.signature)
        )
        if not request and not prose and (mistake := near_miss(line)):
            return words, requests, mistake
    if requests or (any(map(_COURTESY.match, lines)) and not any(map(near_miss, lines))):
        return words, requests, None
    short = [line for line in (*lines, subject) if len(line.split()) <= 3]
    guesses = [*map(near_miss, (*lines, subject)), *(near_miss(line, 0.6) for line in short)]
    return words, [], next(filter(None, guesses), Problem(_NO_COMMAND))


def plain_commands(desk: Desk, letter: Letter) -> None:
    if not letter.sender:
        return
    tag, players = find_tag(letter.subject), desk.store.players
    code = desk.store.codes.find(tag[1], desk.time) if tag and tag[0] == CLUB else None
    if code and (code.address != letter.sender or desk.second_copy):
        code = None
    player = players.numbered(code.player) if code and code.player else players.at(letter.sender)
    call = Call(desk, letter.sender, player, proven=bool(code), game=code.game if code else None)
    history = known(desk, letter.sender, CLUB)
    words, requests, mistake = _read(letter, history)
    if letter.automatic or (letter.bulk and not (code and requests)):
        raise FromRobot
    if player and letter.is_reply and not tag:
        _check_holds_no_orders(desk, letter, player)
    if not requests and (tag or letter.is_reply):
        idle = not mistake or not any(near_miss(line) for line in words if len(line) < 30)
        if (idle and is_robot(letter, words, history.subjects)) or (
            code and repeats(desk, letter.sender, words, 3)
        ):
            raise FromRobot
    if code and player:
        note_ending(desk, letter.sender, words[-20:])
    if code and requests and arrived_twice(desk, letter.sender, [r.line for r in requests]):
        code, call.proven = None, False
    call.fresh = bool(code and desk.time - code.issued < _FRESH)
    others = [request for request in requests if request.command.word != CONFIRM]
    confirmed, waiting = others != requests, code.pending if code else []
    pending = list(filter(None, map(read_command, waiting)))
    call.confirmed = waiting if confirmed else []
    if player and player.address != letter.sender:
        # The code that was sent to a new address is good for moving there, and no more.
        if confirmed:
            serve(call, pending)
        return
    if confirmed and (pending or others):  # In "Yes" and a command, the command is what counts.
        requests = [*pending, *(r for r in others if r.line not in waiting)]
    elif confirmed and not code:
        mistake = Problem("the code in this mail's subject is not yours, or too old; ask again")
    elif not requests and not mistake:
        if call.game and desk.store.games.get(call.game):
            mistake = Problem("to pass your words on to the other players, begin them with 'say'")
        elif code and player and not waiting:
            return  # Thanks need no answer.
        else:
            mistake = Problem(_NO_COMMAND)
    if serve(call, requests, mistake, () if requests else waiting) and code:
        desk.store.codes.settle(code.code)


def _check_holds_no_orders(desk: Desk, letter: Letter, player: Player) -> None:
    """A reply to a report that has lost its subject has lost its code."""
    for held in desk.store.seats.live(player.id)[:_MOST_GAMES]:
        grammar = grammar_of(load_game(desk.home, held.game), held.seat)
        with suppress(Problem):
            orders = read_reply(letter, grammar, known(desk, player.address, held.game)).orders
            if any(grammar.is_order(order) and not read_command(order) for order in orders):
                raise Unproven(
                    "its subject has been changed. Reply to your report again, and leave the "
                    "subject as it is: it holds the code that proves that the orders are yours"
                )


def signed_commands(desk: Desk, signed: Signed) -> None:
    header, lines = {}, []
    for line in command_lines(decode(signed.data)):
        if found := HEADER_LINE.fullmatch(line):
            header[found[1].lower()] = found[2]
        else:
            lines.append(line)
    player = desk.store.players.with_key(signed.signature.key)
    if player is None:
        raise Unproven(f"the key {fingerprint(signed.signature.key)} is not a player's")
    _check_fresh(desk, header, signed)
    read = {line: read_command(line) for line in lines[:_MOST_LINES]}
    unread = [line for line, request in read.items() if not request]
    mistake = None
    if unread or not lines:
        guess = near_miss(unread[0], 0.5) if unread else None
        mistake = guess or Problem("the file holds a line that is no command, or none at all")
    requests = list(filter(None, read.values()))
    if desk.before_restore:
        # A stolen key must not come back with the backup. The rest would be done twice.
        requests = [request for request in requests if request.command.word in _SAFEGUARDS]
        if mistake or not requests:
            return
    serve(Call(desk, player.address, player, proven=True, signed=signed), requests, mistake)


def _check_fresh(desk: Desk, header: dict[str, str], signed: Signed) -> None:
    """A signed file counts once, at one referee, and not long after it was written."""
    referee = fingerprint(public_key(desk.home.key))
    if header.get("referee") != referee:
        raise Unproven(
            f"its signed commands lack the line 'referee: {referee}'; if it is a move, sign with "
            "'-n pbem'"
        )
    try:
        age = (desk.now.astimezone(UTC).date() - date.fromisoformat(header.get("date", ""))).days
    except ValueError:
        today = desk.now.date()
        raise Unproven(f"its signed commands lack a line like 'date: {today}'") from None
    if not -1 <= age <= _DAYS_GOOD:
        raise Unproven(f"its signed commands are not dated within the last {_DAYS_GOOD} days")
    digest = hashlib.sha256(signed.signature.signer + signed.data).hexdigest()
    if desk.store.inbound.places(digest):
        raise Unproven("its signed commands have come before; sign them afresh to repeat them")
    desk.store.inbound.mark_handled(digest, "signed commands")
