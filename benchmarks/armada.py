"""Home-made armada decks against the ready ones, and what a fleet deals in mid-game.

python -m benchmarks.armada [--games N] [--seed S]

`tactical` plays both sides, and the seats alternate.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import mean, quantiles

from benchmarks.decks import SEED
from engine.armada import Armada
from engine.armada.rules.model.cards import FIELD, Design, Kind
from engine.armada.rules.model.pack import Pack
from engine.armada.rules.model.state import SEATS
from engine.core.bots import play_turn
from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.syntax import order_lines
from engine.core.table import Table
from pbem.catalog.scenarios import load_scenario

MID_GAME = range(5, 13)
PLANS = {
    "cheapest ships": (range(1, 11), (Kind.DRIVE, Kind.SHIELD)),
    "corvettes, drives": (range(2, 4), (Kind.DRIVE, Kind.SHIELD)),
    "corvettes, weapons": (range(2, 4), (Kind.WEAPON, Kind.SHIELD)),
    "frigates, shields": (range(4, 5), (Kind.SHIELD, Kind.DRIVE)),
    "cruisers, shields": (range(6, 13), (Kind.SHIELD, Kind.DRIVE)),
}
"""The resources that a deck's ships cost, and the upgrades that fill it up."""


def home_made(pack: Pack, sizes: range, kinds: Sequence[Kind]) -> list[str]:
    """As many such ships as the limit allows, the cheapest first, then the cheapest upgrades."""
    pool = sorted((c for c in pack.designs.values() if c.kind not in FIELD), key=_price)
    hulls = [c for c in pool if c.kind is Kind.SHIP and sum(c.cost.values()) in sizes]
    extras = [c for kind in kinds for c in pool if c.kind is kind and Kind.SHIP in c.fits]
    ships, filler = ([c.name for c in cs for _ in range(pack.copies)] for cs in (hulls, extras))
    decks = ([*ships[:n], *filler][: pack.deck_size] for n in range(pack.deck_size, 0, -1))
    return next(deck for deck in decks if pack.price(deck) <= pack.credits[0])


def _price(card: Design) -> int:
    return card.credits


def play(pack: Pack, decks: Sequence[Sequence[str]], seed: int, blows: list[int]) -> Sequence[str]:
    """Gives the winners, and adds the hit points taken in each mid-game turn that took any."""
    game, generator = Armada(), Random(seed)
    table = Table.start(game, Setup(pack, game.rules), FastDealer(generator))[0]
    for seat, deck in zip(SEATS, decks, strict=True):
        lines = (f"deck {copies} {card}" for card, copies in Counter(deck).items())
        table.play(seat, order_lines("\n".join(lines)))
    while not table.outcome:
        (seat,) = table.to_act
        enemy, turn = table.state.enemy(seat), table.state.round
        before = enemy.hit_points
        play_turn(table, seat, game.bots["tactical"], generator)
        if turn in MID_GAME and enemy.hit_points < before:
            blows.append(before - enemy.hit_points)
    return table.outcome.winners


def report(games: int, seed: int) -> Iterator[str]:
    pack, blows = load_scenario("armada/sector").scenario, list[int]()
    yield f"| Home-made deck | Ships | {' | '.join(pack.ready)} | In all |"
    yield "|---" * (len(pack.ready) + 3) + "|"
    for name, plan in PLANS.items():
        deck, rates = home_made(pack, *plan), []
        for ready in pack.ready.values():
            won = 0
            for number in range(games):
                seed += 1
                decks = (ready, deck) if number % 2 else (deck, ready)
                won += SEATS[number % 2] in play(pack, decks, seed, blows)
            rates.append(won / games)
        ships = sum(pack.card(card).kind is Kind.SHIP for card in deck)
        yield f"| {name} | {ships} | {' | '.join(f'{r:.0%}' for r in [*rates, mean(rates)])} |"
    low, _, high = quantiles(blows)
    yield f"\nA mid-game strike takes {mean(blows):.0f} hit points; half take {low:g} to {high:g}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="for each pair of decks")
    parser.add_argument("--seed", type=int, default=SEED)
    given = parser.parse_args()
    for line in report(given.games, given.seed):
        print(line, flush=True)
