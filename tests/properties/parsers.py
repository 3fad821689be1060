"""What must hold of each parser, whatever bytes it is given. Hypothesis and atheris share these."""

from contextlib import suppress
from functools import cache, partial
from random import Random

from engine.core.chance import FastDealer
from engine.core.game import END, Setup
from engine.core.syntax import order_lines
from engine.core.table import Table
from engine.testing.orders import check_text
from pbem.catalog.scenarios import scenario_ids
from pbem.errors import Problem
from pbem.player.saves import parse_save
from pbem.record.signing.movefile import MoveFile
from pbem.record.signing.sshsig import MOVES, Signature
from pbem.record.verify import verify
from pbem.text import decode
from tests.properties.forgery import honest_saves, resigned
from tests.support.games import key_of, random_orders, shipped

SIGNED = b"M1 overwatch\n"


@cache
def scenarios():
    """The first of each game, or of each variant that has its own model."""
    firsts = {}
    for name in scenario_ids():
        firsts.setdefault(type(shipped(name).scenario), name)
    return list(firsts.values())


@cache
def positions(scenario):
    """Copies of a table at several moments of a game, each with the seat that must act."""
    found, generator, copies = shipped(scenario), Random(0), []
    setup = Setup(found.scenario, found.game.rules)
    table, _ = Table.start(found.game, setup, FastDealer(generator))
    while len(copies) < 12 and not table.outcome:
        seat = table.to_act[0]
        copies.append((table.trial(seat), seat))
        table.play(seat, order_lines(random_orders(table, seat, generator)))
    return copies


def check_orders(scenario, data):
    """The first byte picks a position, and the rest is what its player sends."""
    table, seat = positions(scenario)[data[0] % len(positions(scenario)) if data else 0]
    check_text(table, seat, decode(data[1:]))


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


def order_examples(scenario):
    for number, (table, seat) in enumerate(positions(scenario)):
        options = table.game.options(table.view(seat))
        for option in options[:: 1 + len(options) // 20]:
            yield bytes([number]) + f"{option.order}\n{END if number % 2 else ''}".encode()
        for order, _ in table.game.phrasebook(table.view(seat)):
            yield bytes([number]) + order.encode()


def move_file_examples():
    text = "game: a\nSeat : marines\nafter: 3-ab\nprompt: k3v9\nM1 goto 2,3 # on\r\nend\n"
    return [text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")]


def signature_examples():
    return [Signature.make(key_of("marines"), MOVES, SIGNED).encode().encode()]


PARSERS = {
    **{
        f"orders-{name.replace('/', '-')}": (
            partial(check_orders, name),
            partial(order_examples, name),
        )
        for name in scenarios()
    },
    "move-file": (check_move_file, move_file_examples),
    "signature": (check_signature, signature_examples),
    "save": (check_save, honest_saves),
}
