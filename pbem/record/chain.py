"""That a save's log is one unbroken chain, whose head the referee signed."""

from pbem.errors import Problem
from pbem.record.entries import ENTRY, BadEntry, Entry, Opening, read_record
from pbem.record.match import line_hash
from pbem.record.save import Save, head_statement
from pbem.record.signing.sshsig import HEADS, signed_by

_CHANGED = "it has been changed since the referee wrote it"


def read_chain(save: Save) -> tuple[Opening, list[Entry]]:
    """The opening and the entries after it, or `BadEntry` for the first that is out of place."""
    entries = [_read(number, line) for number, line in enumerate(save.log)]
    if not entries or not isinstance(opening := entries[0], Opening):
        raise BadEntry(0, "the log has no opening")
    head, count = save.head, len(entries)
    if head is None:
        raise Problem(f"the save is cut short after entry {count - 1}: no referee's signature")
    if head.entries > count:
        raise BadEntry(count, f"it is missing: the referee signed for {head.entries} entries")
    if head.entries < count:
        raise BadEntry(max(head.entries, 0), "it was added after the referee signed")
    if not signed_by(
        opening.referee, HEADS, head_statement(count, head.hash, head.rest), head.signature
    ):
        _check_links(save, entries, line_hash(save.log[-1]))
        raise Problem(f"the head of the log, at entry {count - 1}, is not signed by its referee")
    _check_links(save, entries, head.hash)
    if head.rest != save.rest_hash:
        raise Problem("the heading or a private line has been changed since the referee signed")
    return opening, entries[1:]


def _read(number: int, line: str) -> Entry:
    try:
        entry = read_record(ENTRY, line)
    except Problem as problem:
        raise BadEntry(number, str(problem)) from None
    if entry.n != number:
        cause = f"it is missing or out of order: the entry in its place is numbered {entry.n}"
        raise BadEntry(number, cause)
    return entry


def _check_links(save: Save, entries: list[Entry], head_hash: str) -> None:
    vouched = [getattr(entry, "prev", "") for entry in entries[1:]] + [head_hash]
    broken = [n for n, line in enumerate(save.log) if line_hash(line) != vouched[n]]
    if broken:
        # An entry whose own link was changed breaks the links on both of its sides.
        first = broken[0]
        raise BadEntry(first + 1 if broken[:2] == [first, first + 1] else first, _CHANGED)
