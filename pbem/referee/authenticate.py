"""Who sent a move: a seat's key says so, or its prompt code together with its address."""

from dataclasses import dataclass, field

from engine.core.chance import Seat
from engine.core.errors import Unreadable
from engine.core.game import AUTO, RESIGN
from engine.core.syntax import Line, order_lines
from pbem.decklists import DeckList
from pbem.errors import Problem
from pbem.mail.decks import take_deck
from pbem.mail.letter import Letter
from pbem.mail.reply import own_lines, read_reply, reply_header
from pbem.mail.signed import Signed
from pbem.mail.subject import CLUB, find_tag
from pbem.record.keys import fingerprint
from pbem.record.movefile import CHECK, MoveFile, Prompt
from pbem.record.scribe import Scribe
from pbem.record.sshsig import Signature
from pbem.referee.club.commands import Request, parse_command, read_command
from pbem.referee.desk import Desk
from pbem.referee.shelf import load_game
from pbem.store.players import Player
from pbem.text import one_line


class Unproven(Exception):
    """The mail holds nothing that a player can be shown to have sent. The message says why."""


class Misaddressed(Exception):
    """A player's open prompt code has come from an address that is not theirs."""

    def __init__(self, player: Player, game: str) -> None:
        super().__init__(game)
        self.player = player
        self.game = game


@dataclass(frozen=True, slots=True)
class Submission:
    """A move file that is known to come from its seat. A plain reply has no signature."""

    scribe: Scribe
    data: bytes
    file: MoveFile
    signature: Signature | None
    commands: list[Request] = field(default_factory=list)
    """Those in the same mail. They are never part of the file."""
    ignored: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    by_page: bool = False
    """It came by the seat's link, and is answered there."""

    @property
    def seat(self) -> Seat:
        return self.file.prompt.seat

    @property
    def current(self) -> bool:
        """Whether it answers the seat's open prompt."""
        return not self.scribe.closing and self.file.prompt == self.scribe.prompt(self.seat)

    @property
    def checking(self) -> bool:
        return bool(self.file.orders) and self.file.orders[0].words == CHECK

    @property
    def orders(self) -> list[Line]:
        return self.file.orders[self.checking :]


def _game(desk: Desk, game_id: str) -> Scribe:
    if desk.store.games.get(one_line(game_id)) is None:
        raise Unproven(f"this referee has no game '{one_line(game_id, 60)}'")
    return load_game(desk.home, game_id)


def by_key(desk: Desk, letter: Letter, signed: Signed) -> Submission:
    try:
        file = MoveFile.parse(signed.data)
    except Problem as problem:
        raise Unproven(str(problem)) from None
    scribe, seat = _game(desk, file.prompt.game), file.prompt.seat
    if seat not in scribe.seats:
        raise Unproven(f"the game '{file.prompt.game}' has no seat '{one_line(seat, 60)}'")
    if signed.signature.key != scribe.seatings[seat].key:
        raise Unproven(
            f"it is signed with the key {fingerprint(signed.signature.key)}, which is not the "
            f"key of the seat '{seat}' in the game '{file.prompt.game}'"
        )
    player = desk.player(file.prompt.game, seat)
    own = player and player.address == letter.sender
    return Submission(scribe, signed.data, file, signed.signature, _sayings(letter) if own else [])


def _sayings(letter: Letter) -> list[Request]:
    """The one command that may stand, unsigned, beside a signed move."""
    if not any("say" in part.text.lower() for part in letter.parts):
        return []
    try:
        requests = filter(None, map(read_command, own_lines(letter, parse_command)))
    except Problem:
        return []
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
    if not tag or tag[0] == CLUB:
        return None
    scribe = _game(desk, tag[0])
    prompt = scribe.issued(tag[1])
    player = desk.player(scribe.opening.id, prompt.seat) if prompt else None
    if prompt and player and player.address == letter.sender:
        return _read(scribe, prompt, letter)
    if prompt and player and not scribe.closing and prompt == scribe.prompt(prompt.seat):
        raise Misaddressed(player, prompt.game)
    raise Unproven(f"its prompt code is not one that you were sent in '{scribe.opening.id}'")


def _read(scribe: Scribe, prompt: Prompt, letter: Letter) -> Submission:
    def parse(line: str) -> Request | None:
        """The game's own words come first, so that a command never hides an order."""
        try:
            if line.lower() not in (RESIGN, AUTO, CHECK):
                scribe.game.parse(line.lower(), scribe.opening.rules)
        except Unreadable:
            if request := read_command(line):
                return request
            raise
        return None

    deck = DeckList([], [])
    try:
        if scribe.game.decks:
            deck, letter = take_deck(letter)
        reading = read_reply(letter, parse)
        lines, ignored, mistakes = reading.orders, deck.titles + reading.ignored, reading.mistakes
    except Problem as problem:
        lines, ignored, mistakes = [], [], [f"The mail cannot be read: {problem}."]
    read = [(line, parse(line)) for line in lines]
    # The header goes last, so that an answer's line numbers count the player's own lines.
    text = deck.text + "".join(f"{line}\n" for line, request in read if not request)
    data = (text + prompt.header()).encode(errors="replace")
    commands = [request for _, request in read if request]
    file = MoveFile(prompt, order_lines(text))
    return Submission(scribe, data, file, None, commands, ignored, mistakes)
