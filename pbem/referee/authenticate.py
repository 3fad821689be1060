"""Who sent a move. From alone never says: only a seat's key does."""

from dataclasses import dataclass

from pbem.errors import Problem
from pbem.mail.letter import Letter
from pbem.mail.signed import signed_files
from pbem.record.keys import fingerprint
from pbem.record.movefile import MoveFile
from pbem.record.scribe import Scribe
from pbem.record.sshsig import Signature
from pbem.referee.desk import load_game
from pbem.referee.home import Home
from pbem.text import one_line


class Unproven(Exception):
    """The mail holds no move that a seat can be shown to have sent. The message says why."""


@dataclass(frozen=True, slots=True)
class Submission:
    """A move file that is known to come from its seat."""

    scribe: Scribe
    data: bytes
    file: MoveFile
    signature: Signature | None

    @property
    def seat(self) -> str:
        return self.file.prompt.seat


def authenticate(home: Home, letter: Letter) -> Submission:
    try:
        found = signed_files(letter)
        files = [MoveFile.parse(signed.data) for signed in found]
    except Problem as problem:
        raise Unproven(str(problem)) from None
    if not found:
        raise Unproven("it holds no signed move file")
    if len(found) > 1:
        raise Unproven("it holds two different move files, which is ambiguous; send just one")
    (data, signature), file = found[0], files[0]
    game_id, seat = one_line(file.prompt.game, 60), one_line(file.prompt.seat, 60)
    if home.store.games.get(game_id) is None:
        raise Unproven(f"this referee has no game '{game_id}'")
    scribe = load_game(home, game_id)
    if seat not in scribe.seats:
        raise Unproven(f"the game '{game_id}' has no seat '{seat}'")
    if signature.key != scribe.seatings[seat].key:
        raise Unproven(
            f"it is signed with the key {fingerprint(signature.key)}, which is not the key of "
            f"the seat '{seat}' in the game '{game_id}'"
        )
    return Submission(scribe, data, file, signature)
