"""Reading the club's commands from a mail."""

import re
from collections.abc import Container
from contextlib import suppress

from engine.core.game import END
from pbem.club.commands.vocabulary import (
    CONFIRM,
    NO_COMMAND,
    command_only,
    near_miss,
    read_command,
)
from pbem.errors import Problem
from pbem.home.config import Config
from pbem.hosting.games import LogCache
from pbem.inbox.grammar import Grammar
from pbem.inbox.keyfiles import take_key, with_key
from pbem.inbox.letter import Letter
from pbem.inbox.reply import Known, own_lines, read_reply
from pbem.inbox.robots import is_robot
from pbem.processor.accept.history import known
from pbem.processor.accept.move_mail import grammar_of
from pbem.processor.requests import NotProven, PlainCommands, Read
from pbem.record.subject import CLUB, find_tag
from pbem.record.typed import clean
from pbem.store.database import Store
from pbem.store.players import Player

_PREFIXES = re.compile(r"^(?:(?:\w{1,5} ?:|\[[^\]]{0,60}\]) ?)*")
_PLEASE = re.compile(r"^(?:(?:hi|hello|hey)[,!] )?(?:please,? )?", re.IGNORECASE)
_REMATCH = re.compile(r"[^#>]{1,60}[.!] (rematch)[?!.]*", re.IGNORECASE)
"""After a word about the game that has ended."""
_THANK_YOU = re.compile(r"[,.!]? (?:please|thanks|thank you)[!?]*$", re.IGNORECASE)
_YES = re.compile(r"(?:yes,? )?(?:i )?confirm(?:ed)?|yes", re.IGNORECASE)
_COURTESY = re.compile(r"(?:(?:many )?thanks?|thx|gg|(?:good|great|nice) game|well played)\b", re.I)
_WATCHED = re.compile(r"\[([\w-]+)\]$")
"""The subject of a watcher's report names its game, and has no code."""
_SUBJECT_CHANGED = (
    "its subject has been changed. Reply to your report again, and leave the subject as it is: it "
    "holds the code that proves that the orders are yours"
)
_MOST_LINES = 200
_MOST_GAMES = 10


def read_plain_commands(
    store: Store, logs: LogCache, config: Config, letter: Letter, now: float
) -> Read | None:
    """Nothing if a robot sent it."""
    if not letter.sender or letter.automatic:
        return None
    tag, player = find_tag(letter.subject), store.players.at(letter.sender)
    code = store.codes.find(tag[1], letter.sender, now) if tag and tag[0] == CLUB else None
    if letter.bulk and not code:
        return None
    history = known(store, config, letter.sender, CLUB)
    orders = _orders(store, logs, config, letter, player) if player else {}
    words, lines, mistake = _read(letter, history, orders)
    if watched := _WATCHED.search(letter.subject):
        lines = [f"{line} {watched[1]}" if line.lower() == "history" else line for line in lines]
    if letter.bulk and not lines:
        return None
    if orders and not lines and letter.is_reply and not tag:
        raise NotProven(_SUBJECT_CHANGED)
    if not lines and (tag or letter.is_reply):
        idle = not mistake or not any(near_miss(line) for line in words if len(line) < 30)
        if idle and is_robot(letter, words, history.subjects):
            return None
    unplayed = _are_meant(orders, words) if lines else bool(orders)
    asked = PlainCommands(letter.sender, code.code if code else "", lines, mistake, unplayed)
    return Read(asked, words[-20:], lines, 0 if lines else 3) if code else Read(asked)


def _bare(line: str) -> str:
    """Without its politeness. Not for replies to a report, where "please resign" is a taunt."""
    line = _PLEASE.sub("", line)
    if line[:3].lower() != "say":
        line = _THANK_YOU.sub("", line).rstrip("!?.")
        line = found[1] if (found := _REMATCH.fullmatch(line)) else line
    if line.lower() in ("unsubscribe", "unsubscribe me"):
        return "stop"
    return CONFIRM if _YES.fullmatch(line) else line


def _read(
    letter: Letter, history: Known, orders: Container[str]
) -> tuple[list[str], list[str], str]:
    """The sender's lines, the commands in them, and a mistake. With neither, it is a courtesy."""
    key, letter = take_key(letter)
    # The subject of a reply is the referee's own.
    subject = "" if find_tag(letter.subject) else clean(_PREFIXES.sub("", letter.subject[:300]))
    try:
        typed = own_lines(letter, Grammar(command_only), history)[:_MOST_LINES]
        lines = [_bare(line.text) for line in typed]
        titled, *read = (read_command(with_key(s, lines, key)) for s in (_bare(subject), *lines))
    except Problem as problem:
        return [], [], f"the mail cannot be read: {problem}"
    words = [line.written for line in typed]
    commands = list({each.line.lower(): each.line for each in read if each}.values())
    # A subject that begins like a line of the body is only its title.
    if titled and titled.command not in [each.command for each in read if each]:
        commands.insert(0, titled.line)
    commanded = bool(titled)
    for line, written, command in zip(lines, words, read, strict=True):
        commanded = commanded or bool(command)
        # A sentence may well begin with "Say" or "Start", and "James" is no slip for "games".
        signs_off = commanded and (line.istitle() or written in history.signature)
        unread = not (command or signs_off or line.lower() in orders)
        if unread and len(line.split()) <= 3 and (slip := near_miss(line)):
            return words, commands, slip
    if commands or (any(map(_COURTESY.match, lines)) and not any(map(near_miss, lines))):
        return words, commands, ""
    short = [line for line in (*lines, subject) if len(line.split()) <= 3]
    guesses = [*map(near_miss, (*lines, subject)), *(near_miss(line, 0.6) for line in short)]
    return words, [], next(filter(None, guesses), NO_COMMAND)


def _are_meant(orders: dict[str, str], words: list[str]) -> bool:
    """Beside a command, "Done" only signs off, and so does whatever is under a "--"."""
    own = "\n".join(map(clean, words)).lower()
    return any(typed in own and (order != END or END in typed) for typed, order in orders.items())


def _orders(
    store: Store, logs: LogCache, config: Config, letter: Letter, player: Player
) -> dict[str, str]:
    """Each line that is an order in one of the player's games, in lower case, with that order."""
    found = {}
    for held in store.seats.live(player.id)[:_MOST_GAMES]:
        with suppress(Exception):  # A broken game must not stand in the way of a command.
            grammar = grammar_of(logs.get(held.game), held.seat)
            reading = read_reply(letter, grammar, known(store, config, player.address, held.game))
            for typed, order in zip(reading.typed, reading.orders, strict=True):
                if grammar.is_order(order) and not read_command(order):
                    found[typed.text.lower()] = order.lower()
    return found
