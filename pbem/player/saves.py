"""What a player does at home: open a save, and sign an answer to its prompt."""

from collections.abc import Sequence
from pathlib import Path

from engine.core.game import AUTO, END
from engine.core.notes import Fate, Note, Refused
from engine.core.syntax import Line
from pbem import files
from pbem.errors import Problem
from pbem.inbox.letter import Letter
from pbem.record.save import MAX_SAVE, Save
from pbem.record.signing.frozen_decoder import decode_signed
from pbem.record.signing.keys import PrivateKey, fingerprint, public_key
from pbem.record.signing.movefile import CHECK, Prompt, split_header
from pbem.record.signing.sshsig import MOVES, Signature
from pbem.record.typed import rewritten
from pbem.record.verify import Verified, verify
from pbem.text import decode, tidy

_ENDS_REGARDLESS = (
    "Warning: an order achieves nothing, and a signed move ends your turn regardless. To keep the "
    "turn open, leave out the last line and sign again."
)


def bare_save(data: bytes) -> bytes:
    """A save as it is, or taken out of the report that it is attached to."""
    if not decode_signed(data[:4096]).lstrip().startswith("{"):
        parts = Letter.parse(data).parts
        data = next((part.data for part in parts if part.filename.endswith(".pbem")), b"")
        if not data:
            raise Problem("this is neither a pbem save nor a report with one attached")
    return data


def parse_save(data: bytes) -> Save:
    return Save.parse(bare_save(data))


def read_save(path: str | Path) -> Save:
    return parse_save(files.read(Path(path), "a save", MAX_SAVE))


def verify_save(path: str | Path) -> Verified:
    """Replay a save or a report, and check all that can be checked. Raises `Problem`."""
    return verify(read_save(path))


def open_prompt(save: Verified) -> Prompt:
    if save.match.closing:
        raise Problem("this game is over")
    if save.prompt is None:
        raise Problem(
            f"this is the {save.save.heading.kind} save, which has no seat's prompt; use the one "
            "that came with your report"
        )
    return save.prompt


def read_orders(save: Verified, data: bytes) -> list[Line]:
    """Orders as typed, with or without the header of the report's orders.txt."""
    header, orders = split_header(tidy(decode(data)))
    for key, value in open_prompt(save)._asdict().items():
        if header.get(key, value) != value:
            raise Problem(
                f"the '{key}:' line of these orders is from another report than this save; use "
                "the latest of both, or take the header out"
            )
    return orders


def sign_move(save: Verified, orders: Sequence[Line], key: PrivateKey) -> tuple[bytes, list[str]]:
    """A signed move file, with what a check without dice has to say of its orders."""
    prompt = open_prompt(save)
    expected = save.match.seatings[prompt.seat].key
    if expected != public_key(key):
        has = f"the key {fingerprint(expected)}" if expected else "no key"
        raise Problem(f"the seat '{prompt.seat}' has {has}, not {fingerprint(public_key(key))}")
    checking = bool(orders) and orders[0].words == CHECK
    table, typed = save.match.table, orders[checking:]
    try:
        meant = table.understood(prompt.seat, typed)
        played = table.preview(prompt.seat, meant)
    except Refused as refusal:
        raise Problem(f"the referee would refuse these orders. {refusal}") from None
    notes = [*rewritten(typed, meant), *map(_told, played.notes)]
    if meant[-1].words in (END, AUTO) and any(n.fate is Fate.FUTILE for n in played.notes):
        notes.append(_ENDS_REGARDLESS)
    data = prompt.answer([*orders[:checking], *table.as_meant(prompt.seat, meant)])
    return data + Signature.make(key, MOVES, data).armour().encode(), notes


def _told(note: Note) -> str:
    if note.fate is Fate.UNCHECKED:
        return f"Checked up to line {note.line.number}, where {note.cause}."
    return f"Note: {note}"
