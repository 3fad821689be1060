"""Who sent a move: a seat's key says so, or its prompt code together with its address."""

from dataclasses import dataclass, field, replace
from functools import partial

from engine.core.chance import Seat
from engine.core.errors import Unreadable
from engine.core.game import AUTO, END, RESIGN
from engine.core.syntax import Line, order_lines
from pbem.catalog.decklists import DeckList
from pbem.club.commands import Request, parse_command, read_command
from pbem.errors import Problem
from pbem.hosting.games import load_game
from pbem.hosting.notices import Desk
from pbem.inbox.decks import take_deck
from pbem.inbox.grammar import Grammar
from pbem.inbox.keyfiles import take_key, with_key
from pbem.inbox.letter import Letter
from pbem.inbox.reply import Known, own_lines, read_reply, reply_header
from pbem.inbox.robots import added_to_subject, is_robot
from pbem.inbox.sifting import MAY_ASK_FOR_CHECK, Reading, asks_for_check
from pbem.inbox.signed import Signed
from pbem.processor.history import known, note_ending, repeats
from pbem.record.keys import fingerprint
from pbem.record.movefile import CHECK, MoveFile, Prompt
from pbem.record.sshsig import Signature
from pbem.record.subject import CLUB, find_tag
from pbem.record.writer import LogWriter
from pbem.reports.report import who
from pbem.store.players import Player
from pbem.text import one_line

_NAMING = ("card", "name", "deck")
"""The columns of a card sheet that hold what orders name."""


class Unproven(Exception):
    """The mail holds nothing that a player can be shown to have sent. The message says why."""


class Unseated(Unproven):
    """Its sender has held the seat, and does no longer."""


class FromRobot(Exception):
    """A program sent the mail. It may well quote a code, and an answer could start a loop."""


class Misaddressed(Exception):
    """A player's open prompt code has come from an address that is not theirs."""

    def __init__(self, player: Player, game: str) -> None:
        super().__init__(game)
        self.player = player
        self.game = game


@dataclass(frozen=True, slots=True)
class Submission:
    """A move file that is known to come from its seat. A plain reply has no signature."""

    log: LogWriter
    data: bytes
    file: MoveFile
    signature: Signature | None
    commands: list[Request] = field(default_factory=list)
    """Those in the same mail. They are never part of the file."""
    ignored: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    by_page: bool = False
    """It came by the seat's link, and is answered there."""
    upgraded_at: int = 0
    """The length of the log when release 0.1.0 last wrote to it."""

    @property
    def seat(self) -> Seat:
        return self.file.prompt.seat

    @property
    def unspent(self) -> bool:
        """Whether it answers a report from since the seat's last move."""
        log, prompt = self.log, self.file.prompt
        fits = not log.closing and prompt.after == log.after(self.seat)
        return fits and log.issued(prompt.prompt) == prompt

    @property
    def current(self) -> bool:
        """Whether that report also showed the present turn."""
        return self.unspent and self.log.shows_this_turn(self.file.prompt, self.upgraded_at)

    @property
    def checking(self) -> bool:
        return bool(self.file.orders) and self.file.orders[0].words == CHECK

    @property
    def orders(self) -> list[Line]:
        return self.file.orders[self.checking :]


def _game(desk: Desk, game_id: str) -> LogWriter:
    if desk.store.games.get(one_line(game_id)) is None:
        raise Unproven(f"this referee has no game '{one_line(game_id, 60)}'")
    return load_game(desk.home, game_id)


def by_key(desk: Desk, letter: Letter, signed: Signed) -> Submission:
    try:
        file = MoveFile.parse(signed.data)
    except Problem as problem:
        raise Unproven(str(problem)) from None
    log, seat = _game(desk, file.prompt.game), file.prompt.seat
    if seat not in log.seats:
        raise Unproven(f"the game '{file.prompt.game}' has no seat '{one_line(seat, 60)}'")
    _check_still_seated(desk, log, seat, letter)
    if signed.signature.key != log.seatings[seat].key:
        raise Unproven(
            f"it is signed with the key {fingerprint(signed.signature.key)}, which is not the "
            f"key of the seat '{seat}' in the game '{file.prompt.game}'"
        )
    player = desk.player(file.prompt.game, seat)
    own = player and player.address == letter.sender
    sayings = _sayings(desk, letter, file.prompt.game) if own else []
    return Submission(log, signed.data, file, signed.signature, sayings)


def _check_still_seated(desk: Desk, log: LogWriter, seat: Seat, letter: Letter) -> None:
    game_id, sender = log.opening.id, desk.store.players.at(letter.sender)
    held_it = sender and (seat, sender.id) in desk.store.seats.tenures(game_id)
    if held_it and desk.player(game_id, seat) != sender:
        raise Unseated(f"your seat in the game '{game_id}' has passed to {who(log, seat)}")


def _sayings(desk: Desk, letter: Letter, game_id: str) -> list[Request]:
    """The one command that may stand, unsigned, beside a signed move."""
    if not any("say" in part.text.lower() for part in letter.parts):
        return []
    try:
        lines = own_lines(letter, Grammar(parse_command), known(desk, letter.sender, game_id))
    except Problem:
        return []
    requests = filter(None, (read_command(line.text) for line in lines))
    return [request for request in requests if request.command.word == "say"]


def by_code(desk: Desk, letter: Letter) -> Submission | None:
    """A plain reply to a report, or nothing if the mail is no such thing."""
    try:
        header = reply_header(letter)
    except Problem as problem:
        raise Unproven(str(problem)) from None
    # A header says which report the orders were written for, so it counts before the subject.
    quoted = (header["game"], header["prompt"]) if {"game", "prompt"} <= header.keys() else None
    tag = quoted or find_tag(letter.subject)
    # A watcher's subject has no code, but the end of a long id looks like one.
    if not tag or tag[0] == CLUB or (not quoted and desk.store.games.get("".join(tag))):
        return None
    log = _game(desk, tag[0])
    prompt = log.issued(tag[1])
    player = desk.player(log.opening.id, prompt.seat) if prompt else None
    if prompt and player and player.address == letter.sender:
        return _read(desk, log, prompt, letter)
    if prompt:
        _check_still_seated(desk, log, prompt.seat, letter)
    if prompt and player and not log.closing and prompt.after == log.after(prompt.seat):
        raise Misaddressed(player, prompt.game)
    raise Unproven(f"its prompt code is not one that you were sent in '{log.opening.id}'")


def grammar_of(log: LogWriter, seat: Seat) -> Grammar:
    """A seat's orders, and the club's commands."""
    game, view = log.game, log.table.view(seat)
    examples = [option.order for option in game.options(view)]
    examples += [example for example, _ in game.phrasebook(view)]
    sheets = (log.opening.scenario.get(key) for key in game.sheets)
    cards = [row for sheet in sheets if isinstance(sheet, list) for row in sheet]
    names = {str(card.get(key, "")) for card in cards if isinstance(card, dict) for key in _NAMING}
    common = [END, RESIGN, AUTO, "draw", "away 3", *["deck"] * game.decks]
    return Grammar(partial(_command, log), examples + common, [*names, "all"])


def _command(log: LogWriter, line: str) -> Request | None:
    """The game's own words come first, so that a command never hides an order."""
    try:
        if line.lower() not in (RESIGN, AUTO, CHECK):
            log.game.parse(line.lower(), log.opening.rules)
    except Unreadable:
        if request := read_command(line):
            return request
        raise
    return None


def _read(desk: Desk, log: LogWriter, prompt: Prompt, letter: Letter) -> Submission:
    history, deck = known(desk, letter.sender, prompt.game), DeckList([], [])
    if not history.sent:  # Release 0.1.0 kept none, but the same position gives the same report.
        history = replace(history, sent=desk.gist_of_report(log, prompt.seat))
    key, letter = take_key(letter)
    grammar, title = grammar_of(log, prompt.seat), added_to_subject(letter, history.subjects)
    try:
        if log.game.decks:
            deck, letter = take_deck(letter, log.game.card_names(log.setup.scenario))
        reading = read_reply(letter, grammar, history)
        typed = reading.orders + reading.ignored
        lines = [with_key(line, typed, key) for line in reading.orders]
    except Problem as problem:
        reading, lines = Reading(mistakes=[f"The mail cannot be read: {problem}."]), []
    if lines and lines[0].lower() != CHECK and history.subjects and asks_for_check(title):
        reading.mistakes.append(f"The subject {MAY_ASK_FOR_CHECK}")
    elif not lines and (asked := read_command(title)) and not asked.command.changes:
        lines = [title]
    note_ending(desk, letter.sender, reading.ending)
    read = [(line, _command(log, line)) for line in lines]
    # The header goes last, so that an answer's line numbers count the player's own lines.
    text = deck.text + "".join(f"{line}\n" for line, request in read if not request)
    data = (text + prompt.header()).encode(errors="replace")
    commands = [request for _, request in read if request]
    file = MoveFile(prompt, order_lines(text))
    move = Submission(
        log, data, file, None, commands, deck.titles + reading.ignored, reading.mistakes
    )
    if _from_robot(desk, letter, move, reading.ending, history, grammar):
        raise FromRobot
    return move


def _from_robot(
    desk: Desk, letter: Letter, move: Submission, words: list[str], history: Known, grammar: Grammar
) -> bool:
    """With the open prompt's code, the right sender and orders, a mail is a person's."""
    if letter.automatic:  # One word, such as "Pass", may stand in a vacation notice.
        good = not move.mistakes and any(
            " " in t and grammar.is_order(t) for _, t in move.file.orders
        )
        return not (good and move.unspent)
    if letter.bulk and not move.unspent:
        return True
    if move.file.orders or any(request.command.word != "away" for request in move.commands):
        return False
    if move.commands:  # "Away 14 days" is a command, and also a vacation notice.
        return bool(added_to_subject(letter, history.subjects))
    if not move.mistakes and is_robot(letter, words, history.subjects):
        return True
    return repeats(desk, letter.sender, words or move.mistakes, 5 if move.mistakes else 2)
