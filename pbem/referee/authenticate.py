"""Who sent a move: a seat's key says so, or its prompt code together with its address."""

from dataclasses import dataclass, field

from engine.core.chance import Seat
from engine.core.game import AUTO, RESIGN
from engine.core.syntax import order_lines
from pbem.errors import Problem
from pbem.mail.letter import Letter
from pbem.mail.reply import read_reply, reply_header
from pbem.mail.signed import Signed, signed_files
from pbem.mail.subject import find_tag
from pbem.record.keys import fingerprint
from pbem.record.movefile import MoveFile, Prompt
from pbem.record.scribe import Scribe
from pbem.record.sshsig import Signature
from pbem.referee.desk import Desk, load_game
from pbem.store.players import Player
from pbem.text import one_line


class Unproven(Exception):
    """The mail holds no move that a seat can be shown to have sent. The message says why."""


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
    ignored: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)

    @property
    def seat(self) -> Seat:
        return self.file.prompt.seat

    @property
    def current(self) -> bool:
        """Whether it answers the seat's open prompt."""
        return not self.scribe.closing and self.file.prompt == self.scribe.prompt(self.seat)


def authenticate(desk: Desk, letter: Letter) -> Submission:
    try:
        # A signature that fails raises here, and so never falls back to a plain reply.
        found = signed_files(letter)
        files = [MoveFile.parse(signed.data) for signed in found]
        header = {} if found else reply_header(letter)
    except Problem as problem:
        raise Unproven(str(problem)) from None
    if len(found) > 1:
        raise Unproven("it holds two different move files, which is ambiguous; send just one")
    return _by_key(desk, found[0], files[0]) if found else _by_code(desk, letter, header)


def _game(desk: Desk, game_id: str) -> Scribe:
    if desk.home.store.games.get(one_line(game_id)) is None:
        raise Unproven(f"this referee has no game '{one_line(game_id, 60)}'")
    return load_game(desk.home, game_id)


def _by_key(desk: Desk, signed: Signed, file: MoveFile) -> Submission:
    scribe, seat = _game(desk, file.prompt.game), file.prompt.seat
    if seat not in scribe.seats:
        raise Unproven(f"the game '{file.prompt.game}' has no seat '{one_line(seat, 60)}'")
    if signed.signature.key != scribe.seatings[seat].key:
        raise Unproven(
            f"it is signed with the key {fingerprint(signed.signature.key)}, which is not the "
            f"key of the seat '{seat}' in the game '{file.prompt.game}'"
        )
    return Submission(scribe, signed.data, file, signed.signature)


def _by_code(desk: Desk, letter: Letter, header: dict[str, str]) -> Submission:
    """A header says which report the orders were written for, so it counts before the subject."""
    quoted = (header["game"], header["prompt"]) if {"game", "prompt"} <= header.keys() else None
    if not (tag := quoted or find_tag(letter.subject)):
        raise Unproven(
            "it has no signed move file, and no prompt code in its subject; reply to a report "
            "and leave its subject as it is"
        )
    scribe = _game(desk, tag[0])
    prompt = scribe.issued(tag[1])
    player = desk.player(scribe.opening.id, prompt.seat) if prompt else None
    if prompt and player and player.address == letter.sender:
        return _read(scribe, prompt, letter)
    if prompt and player and not scribe.closing and prompt == scribe.prompt(prompt.seat):
        raise Misaddressed(player, prompt.game)
    raise Unproven(f"its prompt code is not one that you were sent in '{scribe.opening.id}'")


def _read(scribe: Scribe, prompt: Prompt, letter: Letter) -> Submission:
    def parse(line: str) -> object:
        return line in (RESIGN, AUTO) or scribe.game.parse(line, scribe.opening.rules)

    try:
        reading = read_reply(letter, parse)
        orders, ignored, mistakes = reading.orders, reading.ignored, reading.mistakes
    except Problem as problem:
        orders, ignored, mistakes = [], [], [f"The mail cannot be read: {problem}."]
    # The header goes last, so that an answer's line numbers count the player's own lines.
    text = "".join(f"{order}\n" for order in orders)
    data = (text + prompt.header()).encode(errors="replace")
    return Submission(scribe, data, MoveFile(prompt, order_lines(text)), None, ignored, mistakes)
