"""What every game must do, on every scenario, under random legal play.

Every scenario gets every test. Those that only vary a map or the number of seats are sampled more
lightly, since the rules that they play by are sampled in full on another.
"""

import json
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from engine.core.chance import FastDealer
from engine.core.errors import Illegal
from engine.core.game import RESIGN, Setup
from engine.core.grid import square_name
from engine.core.syntax import order_lines
from engine.core.table import Table
from pbem.catalog.scenarios import scenario_ids
from pbem.reports.report import Extras, Referee, report
from tests.support.clicks import spots
from tests.support.games import REFEREE, check, opened, play_on, save_bytes, shipped, started
from tests.support.verifier import Verifier

LONGEST_GAME = 20_000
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


def new_table(scenario, dealer):
    found = shipped(scenario.removesuffix(OPTIONS))
    setup = Setup(found.scenario, found.game.rules, last_choices(scenario))
    return Table.start(found.game, setup, dealer)


def new_game(scenario):
    return started(opened(scenario.removesuffix(OPTIONS), options=last_choices(scenario)))


def random_play(table, seed):
    """Yield each action before it is applied, with the events so far. Waiting seats act too."""
    generator, events = Random(seed), []
    for _ in range(LONGEST_GAME):
        if table.outcome:
            assert table.to_act == ()
            return
        assert table.to_act, "a dead end: nobody must act, and the game is not over"
        legal = {seat: table.game.actions(table.view(seat)) for seat in table.to_act}
        assert all(legal.values()), "a dead end"
        seat = generator.choice(table.seats if generator.random() < 0.05 else table.to_act)
        if actions := legal.get(seat) or table.game.actions(table.view(seat)):
            action = generator.choice(actions)
            yield seat, action, events
            events += table.apply(seat, action)
    raise AssertionError("the game does not end")


def positions(scenario, seed, every):
    """The gaps widen as play goes on, so that a long game does not take all of the time."""
    (table, _), due = new_table(scenario, FastDealer(Random(seed))), 0
    for step, _ in enumerate(random_play(table, seed)):
        if step == due:
            due += every + step // 5
            yield table


def branch(table):
    dealer = FastDealer(Random(0))
    dealer.issued, dealer.values = table.dealer.issued, dict(table.dealer.values)
    for seat in table.seats:
        for handle in table.dealer.known(seat):
            dealer.show(handle, seat)
    return Table(table.game, table.setup, table.game.copy(table.state), dealer)


def told(table, seat, events):
    """Everything that a seat is told of a position. Its pictures are drawn from the scene alone."""
    game, view = table.game, table.view(seat)
    words = game.options(view), game.status(view), game.narrate(view, events)
    return words, game.scene(view, events)


def test_every_game_ends_and_every_position_fits_in_a_log(scenario):
    for seed in range(sample(scenario, 2, 1)):
        for table in positions(scenario, seed, every=25):
            dumped = table.game.dump(table.state)
            json.loads(json.dumps(dumped), parse_float=pytest.fail)
            assert table.game.dump(table.game.copy(table.state)) == dumped
        assert set(table.outcome.winners) <= set(table.seats)


def test_a_loaded_position_plays_on_and_is_told_as_the_one_that_was_dumped(scenario):
    table, _ = new_table(scenario, FastDealer(Random(5)))
    game = table.game
    for step, (seat, action, _) in enumerate(random_play(table, seed=5)):
        if step % 23 == 0:
            state = game.load(table.setup, json.loads(json.dumps(game.dump(table.state))))
            if state is None and game.id == "auction":
                pytest.skip("a game need not be able to load")
            kept, loaded = branch(table), replace(branch(table), state=state)
            assert game.status(loaded.view(seat)) == game.status(kept.view(seat))
            assert game.actions(loaded.view(seat)) == game.actions(kept.view(seat))
            assert loaded.apply(seat, action) == kept.apply(seat, action)
            assert game.dump(loaded.state) == game.dump(kept.state)


def test_every_option_parses_and_applies_and_every_action_is_an_option(scenario):
    for table in positions(scenario, seed=1, every=sample(scenario, 61, 151)):
        game, before = table.game, json.dumps(table.game.dump(table.state))
        for seat in table.seats:
            legal = game.actions(table.view(seat))
            offered = {option.order for option in game.options(table.view(seat))}
            assert {game.spell(action) for action in legal} <= offered
            for order in offered:
                assert branch(table).play(seat, order_lines(order)).actions[0] in legal, order
            for action in legal:
                assert branch(table).play(seat, order_lines(game.spell(action))).actions == [action]
        assert json.dumps(game.dump(table.state)) == before, "a copy shares state with its original"


def pickable(options):
    """The names by which the browser would ask for an aim."""
    pieces = dict.fromkeys(option.piece for option in options if option.piece)
    return [square_name(piece) if isinstance(piece, tuple) else piece for piece in pieces]


def test_whatever_is_clicked_is_in_the_scene_and_gives_orders_that_are_taken(scenario):
    generator = Random(6)
    for table in islice(positions(scenario, seed=6, every=19), sample(scenario, 4, 2)):
        game, before = table.game, json.dumps(table.game.dump(table.state))
        seat = generator.choice(table.to_act)
        view = table.view(seat)
        options, drawn = game.options(view), spots(game.scene(view, []))
        own = pickable(options)
        aims = [game.aim(view, name) for name in generator.sample(own, min(2, len(own)))]
        aimed = [option for aim in aims for option in aim.options]
        assert {spot for o in (*options, *aimed) for spot in (o.piece, o.target)} <= {None, *drawn}
        assert all(aim.sight <= drawn for aim in aims)
        # A preview raises if the order cannot be read, or is not legal.
        for option in generator.sample(aimed, min(4, len(aimed))):
            table.preview(seat, order_lines(option.order))
        others = sorted(spot for spot in drawn if isinstance(spot, str) and spot not in own)
        for name in ("", "0,0", "99,99", "\u2603" * 99, *others[:: 1 + len(others) // 3]):
            for option in game.aim(view, name).options[:1]:
                table.preview(seat, order_lines(option.order))
        assert not any(game.aim(table.view(None), name).options for name in own[:1])
        assert json.dumps(game.dump(table.state)) == before


def test_an_unlisted_action_is_refused_with_no_change(scenario):
    met, generator = [], Random(0)
    for table in positions(scenario, seed=2, every=17):
        game, before = table.game, json.dumps(table.game.dump(table.state))
        legal = {seat: game.actions(table.view(seat)) for seat in table.seats}
        met += [action for actions in legal.values() for action in actions]
        tries = [*generator.choices(met, k=40), *met[-20:]]
        tries += [a._replace(text=t) for a in tries[:3] for t in ("", a.text + " x", a.text[:-1])]
        for seat in table.seats:
            for action in tries:
                if action not in legal[seat]:
                    with pytest.raises(Illegal):
                        table.apply(seat, action)
        assert json.dumps(game.dump(table.state)) == before


def test_any_seat_may_resign_at_any_time_and_does_not_win(scenario):
    for table in islice(positions(scenario, seed=3, every=40), 8):
        for seat in table.seats:
            after = branch(table)
            after.play(seat, order_lines(RESIGN))
            assert seat not in after.to_act
            assert after.outcome is None or seat not in after.outcome.winners


class Swapper(FastDealer):
    """Deals a game again, with other values behind every handle that one seat never saw."""

    def __init__(self, seed, original, seat):
        super().__init__(Random(seed))
        self.original, self.seen, self.swaps = original, original.known(seat), 0

    def _hold(self, value):
        handle = self.issued + 1
        if handle not in self.seen:
            others = [v for v in self.original.values.values() if v != value]
            self.swaps += bool(others)
            return super()._hold(others[handle % len(others)] if others else value)
        return super()._hold(self.original.values[handle])

    def decide(self, question, handles):
        return question([self.original.values[handle] for handle in handles])


def test_swapping_unseen_secrets_changes_nothing_that_a_seat_is_told(scenario):
    swaps = 0
    for length in (3, 150):
        table, _ = new_table(scenario, FastDealer(Random(4)))
        history, events = [], []
        for seat, action, events in random_play(table, seed=4):  # noqa: B007
            if len(history) == length:
                break
            history.append((seat, action))
        for viewer in table.seats:
            twin, _ = new_table(scenario, Swapper(4, table.dealer, viewer))
            twin_events = []
            for seat, action in history:
                twin.dealer.offer(action.sealed)
                twin_events += twin.game.apply(twin.state, seat, action.text, twin.dealer)
            assert told(twin, viewer, twin_events) == told(table, viewer, events)
            game, view = table.game, table.view(viewer)
            names = sorted(spot for spot in spots(game.scene(view, [])) if isinstance(spot, str))
            for name in names[:: 1 + len(names) // 2]:
                assert game.aim(twin.view(viewer), name) == game.aim(view, name)
            swaps += twin.dealer.swaps
    assert swaps or len({json.dumps(value) for value in table.dealer.values.values()}) < 2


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
