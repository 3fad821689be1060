"""Games refereed in memory, by random legal play."""

from functools import cache
from random import Random

from engine.core.bots import bots_of, draft_orders
from engine.core.syntax import order_lines
from pbem.catalog.scenarios import load_scenario
from pbem.record.save import Save, player_save
from pbem.record.secret import Secret
from pbem.record.signing.keys import PrivateKey, public_key
from pbem.record.signing.sshsig import MOVES, Signature
from pbem.record.verify import verify
from pbem.record.writer import LogWriter


def key_of(name):
    return PrivateKey.from_private_bytes(name.encode().ljust(32, b"."))


REFEREE = key_of("referee")
shipped = cache(load_scenario)


def opened(scenario="auction/pair", seed=0, kind=LogWriter, **terms):
    secret = Secret(bytes([seed]) * 32)
    return kind.open("test", shipped(scenario), public_key(REFEREE), secret, **terms)


def started(log, policy="signed"):
    for seat in log.seats:
        log.seat(seat, seat.title(), policy, public_key(key_of(seat)))
    log.start()
    return log


def send(log, seat, orders, signer=None):
    data = log.prompt(seat).answer(order_lines(orders))
    return log.play(data, Signature.make(key_of(signer or seat), MOVES, data))


def random_orders(table, seat, generator):
    lines = draft_orders(table, seat, bots_of(table.game)["random"], generator)
    return "\n".join(line.text for line in lines)


def play_on(log, batches=10_000, seed=0):
    generator = Random(seed)
    while batches and not log.closing:
        seat = log.table.to_act[0]
        send(log, seat, random_orders(log.table, seat, generator))
        batches -= 1
    return log


def save_bytes(log, seat=None):
    return player_save(log, seat).signed(REFEREE)


def check(log, seat=None):
    """Verify a save as its holder would, from its bytes."""
    return verify(Save.parse(save_bytes(log, seat)))
