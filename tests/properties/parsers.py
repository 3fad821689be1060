"""What must hold of each parser, whatever bytes it is given. Hypothesis and atheris share these."""

from contextlib import suppress
from functools import cache
from random import Random

from engine.core.notes import Refused
from engine.core.syntax import order_lines
from pbem.errors import Problem
from pbem.player.saves import parse_save
from pbem.record.signing.movefile import MoveFile
from pbem.record.signing.sshsig import MOVES, Signature
from pbem.record.verify import verify
from pbem.text import decode
from tests.properties.forgery import honest_saves, resigned
from tests.support.games import key_of, opened, random_orders, send, started

SIGNED = b"M1 overwatch\n"


@cache
def positions():
    """Copies of a table at several moments of a game, each with the seat that must act."""
    log, generator, found = started(opened("hulk/first-contact")), Random(0), []
    while len(found) < 12 and not log.closing:
        seat = log.table.to_act[0]
        found.append((log.table.trial(seat), seat))
        send(log, seat, random_orders(log.table, seat, generator))
    return found


def check_orders(data):
    """Orders are played or refused, and a preview changes nothing."""
    table, seat = positions()[data[0] % len(positions()) if data else 0]
    before = table.game.dump(table.state)
    with suppress(Refused):
        table.preview(seat, order_lines(decode(data[1:])))
    assert table.game.dump(table.state) == before


def check_move_file(data):
    """What is read can be written, and reads the same again."""
    try:
        file = MoveFile.parse(data)
    except Problem:
        return
    again = MoveFile.parse(file.prompt.answer(file.orders))
    assert again.prompt == file.prompt
    assert [line.text for line in again.orders] == [line.text for line in file.orders]


def check_signature(data):
    """What is read can be written, and only the real signature of a key holds."""
    try:
        signature = Signature.parse(decode(data))
    except Problem:
        return
    assert Signature.parse(signature.encode()) == signature
    real = Signature.make(key_of("marines"), MOVES, SIGNED)
    assert signature.key.startswith("ssh-ed25519 ")
    if signature.covers(MOVES, SIGNED) and signature.signer == real.signer:
        assert signature == real


def check_save(data):
    """A save is refused with a `Problem`, or can be looked at, even if its referee forged it."""
    with suppress(Problem):
        parse_save(data)
    try:
        checked = verify(parse_save(resigned(data)))
    except Problem:
        return
    game, view = checked.match.game, checked.match.table.view(checked.seat)
    events = checked.match.events_after(0)
    assert checked.summary()["ok"]
    game.narrate(view, events), game.scene(view, events), game.status(view)
    if checked.prompt:
        game.options(view)


def order_examples():
    for number, (table, seat) in enumerate(positions()):
        for option in table.game.options(table.view(seat))[::5]:
            yield bytes([number]) + f"{option.order}\nend\n".encode()
        for order, _ in table.game.phrasebook(table.view(seat)):
            yield bytes([number]) + order.encode()


def move_file_examples():
    text = "game: a\nSeat : marines\nafter: 3-ab\nprompt: k3v9\nM1 goto 2,3 # on\r\nend\n"
    return [text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")]


def signature_examples():
    return [Signature.make(key_of("marines"), MOVES, SIGNED).encode().encode()]


PARSERS = {
    "orders": (check_orders, order_examples),
    "move-file": (check_move_file, move_file_examples),
    "signature": (check_signature, signature_examples),
    "save": (check_save, honest_saves),
}
