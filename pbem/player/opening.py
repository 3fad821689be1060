"""What a file that is given to `pbem play` turns out to be."""

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from pbem import files
from pbem.catalog.scenarios import shipped_file
from pbem.errors import Problem
from pbem.inbox.letter import Letter
from pbem.player.draft import Draft, Sending
from pbem.player.game import LocalGame, is_resumable
from pbem.player.gamefile import hold
from pbem.player.hotseat import SharedScreen
from pbem.player.saves import bare_save
from pbem.record.save import MAX_SAVE, Save
from pbem.record.verify import verify


class ReadOnlySave(NamedTuple):
    """A save that can only be looked at."""

    data: bytes
    reason: str


Opened = SharedScreen | Draft | ReadOnlySave


def is_save(source: str) -> bool:
    """As against a scenario. A download may have lost its extension, so the contents count too."""
    path = Path(source)
    if shipped_file(source) or path.suffix.lower() == ".toml":
        return False
    if path.suffix.lower() in (".pbem", ".eml"):
        return True
    try:
        return path.is_file() and bool(bare_save(files.read(path, "a save", MAX_SAVE)))
    except Problem:
        return False


def open_save(path: Path, sending: Sending, held: ExitStack) -> Opened:
    """A game that is resumed stays locked until `held` is closed."""
    whole = files.read(path, "a save", MAX_SAVE)
    data = bare_save(whole)
    save = Save.parse(data)
    try:
        checked = verify(save)
    except Problem as problem:
        return ReadOnlySave(data, f"this save fails verification: {problem}")
    if data is whole and is_resumable(checked):
        return SharedScreen(LocalGame.resume(checked, held.enter_context(hold(path))))
    if checked.prompt is None:
        return ReadOnlySave(data, _ONLY_TO_VIEW[save.heading.kind])
    if data is not whole and not sending.address:
        letter = Letter.parse(whole)
        # A report that somebody has forwarded comes from them, and not from the referee.
        sending = sending._replace(address=letter.sender if letter.automatic or letter.bulk else "")
    return Draft(checked, data, sending)


_ONLY_TO_VIEW = {
    "finished": "this game is over",
    "public": "this is the public save; to make a move, open the one that came with your report",
    "seat": "this save has no open prompt; to make a move, open the one from your latest report",
    "referee": "this is a referee's own save, and its game goes on only at that referee",
}
