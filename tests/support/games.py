"""Games refereed in memory, by random legal play."""

from functools import cache
from random import Random

from engine.core.bots import bots_of, draft_orders
from engine.core.syntax import order_lines
from pbem.library import load_scenario
from pbem.record.keys import PrivateKey, public_key
from pbem.record.save import Save, player_save
from pbem.record.scribe import Scribe
from pbem.record.secret import Secret
from pbem.record.sshsig import MOVES, Signature
from pbem.record.verify import verify


def key_of(name):
    return PrivateKey.from_private_bytes(name.encode().ljust(32, b"."))


REFEREE = key_of("referee")
shipped = cache(load_scenario)


def opened(scenario="auction/pair", seed=0, kind=Scribe, **terms):
    secret = Secret(bytes([seed]) * 32)
    return kind.open("test", shipped(scenario), public_key(REFEREE), secret, **terms)


def started(scribe, policy="signed"):
    for seat in scribe.seats:
        scribe.seat(seat, seat.title(), policy, public_key(key_of(seat)))
    scribe.start()
    return scribe


def send(scribe, seat, orders, signer=None):
    data = scribe.prompt(seat).answer(order_lines(orders))
    return scribe.play(data, Signature.make(key_of(signer or seat), MOVES, data))


def random_orders(table, seat, generator):
    lines = draft_orders(table, seat, bots_of(table.game)["random"], generator)
    return "\n".join(line.text for line in lines)


def play_on(scribe, batches=10_000, seed=0):
    generator = Random(seed)
    while batches and not scribe.closing:
        seat = scribe.table.to_act[0]
        send(scribe, seat, random_orders(scribe.table, seat, generator))
        batches -= 1
    return scribe


def save_bytes(scribe, seat=None):
    return player_save(scribe, seat).signed(REFEREE)


def check(scribe, seat=None):
    """Verify a save as its holder would, from its bytes."""
    return verify(Save.parse(save_bytes(scribe, seat)))
