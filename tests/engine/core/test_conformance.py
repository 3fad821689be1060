"""`engine.testing` on every installed scenario, and the checks that need pbem: saves and mail.

Every scenario gets every test. Those that only vary a map or the number of seats are sampled more
lightly, since the rules that they play by are sampled in full on another.
"""

import json
from functools import cache
from random import Random

import pytest

from engine.core.chance import FastDealer
from engine.core.game import Setup
from engine.core.table import Table
from engine.testing import check_game
from engine.testing.replay import told
from pbem.catalog.scenarios import scenario_ids
from pbem.reports.report import Extras, Referee, report
from tests.support.games import REFEREE, check, opened, play_on, save_bytes, shipped, started
from tests.support.verifier import Verifier

OPTIONS = "+options"


def last_choices(name):
    """The options that differ most from the defaults, for a case whose name asks for them."""
    found = shipped(name.removesuffix(OPTIONS))
    settings = found.game.settings(found.scenario) if name.endswith(OPTIONS) else ()
    return {setting.name: setting.choices[-1] for setting in settings}


def cases():
    """Every scenario, and with its options the smallest of each that offers a new set of them."""
    seen = {}
    for name in sorted(scenario_ids(), key=lambda name: len(shipped(name).seats)):
        yield name
        if (options := last_choices(name + OPTIONS)) and options not in seen.values():
            seen[name] = options
            yield name + OPTIONS


pytestmark = pytest.mark.parametrize("scenario", list(cases()))


@cache
def sampled_in_full():
    """The first scenario of each game or variant, every showcase, and every case with options."""
    firsts, showcases = {}, set()
    for name in scenario_ids():
        found = shipped(name)
        firsts.setdefault(type(found.scenario), name)
        showcases.add(f"{found.game.id}/{found.game.showcase}")
    return {*firsts.values(), *showcases, *(name for name in cases() if name.endswith(OPTIONS))}


def sample(scenario, full, light):
    return full if scenario in sampled_in_full() else light


def new_game(scenario):
    return started(opened(scenario.removesuffix(OPTIONS), options=last_choices(scenario)))


def test_the_game_conforms(scenario):
    found = shipped(scenario.removesuffix(OPTIONS))
    game, ours = found.game, found.game.library == "scenarios"
    games, gap = sample(scenario, (2, 60), (1, 70)) if ours else (3, 1)
    check_game(game, found.scenario, last_choices(scenario), games=games, gap=gap)
    if ours:
        table, _ = Table.start(game, Setup(found.scenario, game.rules), FastDealer(Random(0)))
        assert game.load(table.setup, json.loads(json.dumps(game.dump(table.state))))


def test_mid_game_saves_verify_and_neither_they_nor_the_mail_hold_an_unshown_secret(scenario):
    log = new_game(scenario)
    for stage, batches in enumerate(sample(scenario, (1, 2, 12), (1, 14))):
        if play_on(log, batches, seed=batches).closing:
            break
        assert check(log).summary()["entries"] == len(log.entries)
        for seat in log.seats:
            at_home, events = check(log, seat).match, log.events_after(0)
            assert dict(at_home.dealer.known(seat)) == dict(log.dealer.known(seat))
            assert told(at_home.table, seat, at_home.events_after(0)) == told(
                log.table, seat, events
            )
        # Light sampling writes to the first seat and then to the last.
        for seat in sample(scenario, log.seats, [log.seats[-stage]]):
            mail = report(log, seat, 0, Referee("referee@club.test", REFEREE), Extras())
            sent = mail.subject + mail.text + mail.html + str(mail.attachments)
            unshown = set(log.dealer.values) - set(log.dealer.known(seat))
            forbidden = [
                log.secret.key.hex(),
                *(log.secret.handle_salt(handle) for handle in unshown),
                *(log.prompt(other).prompt for other in log.seats if other != seat),
                *(m.salt for n, m in log.moves.items() if log.entries[n].seat != seat),
            ]
            assert [secret for secret in forbidden if secret in sent] == []


@pytest.fixture(scope="module")
def verifier():
    with Verifier(hash_seed=4711) as running:
        yield running


def test_a_finished_game_replays_to_the_same_hashes_under_another_hash_seed(
    scenario, tmp_path, verifier
):
    save = tmp_path / "game.pbem"
    save.write_bytes(save_bytes(play_on(new_game(scenario))))
    result = verifier.verify(save)
    assert (result["ok"], result["finished"], result["deferred"]) == (True, True, 0), result
