"""The lines that a seat may write. Each is a legal turn alone, and parts may be combined."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.core.chance import Seat
from engine.core.game import Action, Option, Use, View
from engine.kit.card_names import ALL, spelt
from engine.kit.decklists import make_up
from engine.kit.wording import count, tally
from engine.squads.orders.batches import gather, lay_out
from engine.squads.orders.draft import Draft, hand_ids
from engine.squads.orders.language import Verb
from engine.squads.orders.parsing import GRAMMAR
from engine.squads.orders.shorthands import gain
from engine.squads.report.wording import kind_of, odds, rules_of
from engine.squads.rules.attachments import bar_to_attaching, may_use, needs_user, playable, users
from engine.squads.rules.attacks import choose_weapon
from engine.squads.rules.cards import Design, Kind, Race, Range, Rule, Weapon
from engine.squads.rules.combat import CONDITIONS
from engine.squads.rules.plans import Do
from engine.squads.rules.state import HAND_LIMIT, Stage, State, Unit
from engine.squads.rules.targeting import DECK, SELECTORS


def actions(view: View[State]) -> list[Action]:
    """The turns of one line. Those of several lines are too many to list."""
    seat = view.seat or ""
    return [gather(view, seat, [GRAMMAR.parse(option.order.lower())]) for option in options(view)]


def options(view: View[State]) -> list[Option]:
    state, seat = view.state, view.seat
    if seat is None or seat not in state.writers:
        return []
    if state.stage is Stage.DECKS:
        return [_deck(race) for race in state.pack.races.values()]
    draft, parts = Draft(view, seat), list[Option]()
    for name, card in hand_ids(draft.dealt).items():
        uses = [replace(option, piece=name) for option in _card(draft, card)]
        # Keeping is what happens anyway to a card that has no use.
        if len(uses) > 1:
            parts += uses
    if state.stage is not Stage.DEPLOYMENT:
        parts += [*_discards(draft), *_squad(draft)]
        for unit in draft.side.units:
            parts += [replace(option, piece=unit.id) for option in _unit(draft, unit)]
    return [as_part(draft, option) for option in (*_whole(view, seat), *parts)]


def as_part(draft: Draft, option: Option) -> Option:
    """A line uses the cards that it names, or else settles one matter for a unit or the squad."""
    order = GRAMMAR.parse(option.order.lower())
    uses = [Use(f"{order.units} {Verb.ATTACK if order.verb is Verb.HOLD else order.verb}")]
    if option.closes:
        uses = [Use("the rest")]
    elif order.cards and order.cards[0][1] != ALL:
        copies, name = order.cards[0]
        card = draft.card(name)
        uses = [Use(card.name, copies, len(draft.copies(card)))]
        uses += [Use(f"deploy {card.name}")] if order.verb is Verb.DEPLOY else []
    harm = "It replaces the orders that you have sealed." if draft.side.sealed else ""
    return replace(option, part=True, uses=tuple(uses), harm=harm)


def _deck(race: Race) -> Option:
    note = make_up((race.designs[name].kind for name in race.printed), Kind)
    group = "Choose a printed deck, or send a list of your own"
    order, size = f"deck {race.name}", f"{len(race.printed)} cards"
    return Option(order, group, size, note, piece=race.name, closes=True)


def whole_turn(draft: Draft) -> str:
    """What a draft does."""
    named = [(step, draft.dealt[step.card].name) for step in draft.steps if step.card]
    parts = {
        "deploys": tally(name for step, name in named if step.do is Do.DEPLOY),
        "attaches": ", ".join(
            f"{name} to {draft.side.unit(step.unit)}" for step, name in named if step.unit
        ),
        "plays": tally(name for step, name in named if step.do is Do.PLAY),
    }
    done = "; ".join(f"{verb} {what}" for verb, what in parts.items() if what) or "plays no card"
    fights = draft.side.units and draft.state.stage is not Stage.DEPLOYMENT
    return f"{done}; every unit attacks" if fights else done


def _whole(view: View[State], seat: Seat) -> Iterator[Option]:
    again = view.state.sides[seat].sealed
    group = "To replace your sealed orders" if again else "A whole turn in one line"
    for order in ("advance", "pass"):
        note = whole_turn(lay_out(view, seat, [GRAMMAR.parse(order)]))
        yield Option(order, group, note=note, closes=True)


def _card(draft: Draft, card: Design) -> Iterator[Option]:
    stage, name, held = draft.state.stage, spelt(card.name), len(draft.copies(card))
    facts = [
        kind_of(card),
        *([count(card.hits, "hit")] if card.kind is Kind.UNIT else []),
        *rules_of(card),
    ]
    group = f"In hand: {tally([card.name] * held)} ({'; '.join(facts)})"
    line = partial(Option, group=group, routine=True)
    recruits = draft.free(Kind.UNIT) if stage is not Stage.COMBAT else []
    recruits = list({unit.name: unit for unit in recruits if may_use(card, unit)}.values())
    if card.kind is Kind.UNIT and stage is not Stage.COMBAT:
        yield from (line(f"deploy {f'{n} ' if n > 1 else ''}{name}") for n in range(1, held + 1))
    if card.kind is Kind.ATTACHMENT and stage is not Stage.COMBAT:
        able = [unit for unit in draft.side.units if not bar_to_attaching(card, unit)]
        for unit in sorted(able, key=lambda unit: -gain(card, unit)):
            yield line(f"attach {name} to {unit.id}", target=unit.id)
        ids = {design.name: short for short, design in hand_ids(draft.dealt).items()}
        for recruit in recruits:
            yield line(f"attach {name} to {spelt(recruit.name)}", target=ids[recruit.name])
    if stage is not Stage.DEPLOYMENT:
        if playable(card) and (not needs_user(card) or users(card, draft.side) or recruits):
            yield line(f"play {name}")
            for weapon in card.weapons if card.kind is Kind.EVENT else ():
                yield from (line(f"play {name} at {t}", target=t) for t in marks(draft, weapon))
        if card.rule is Rule.NEGATE:
            for word, meaning in CONDITIONS.items():
                yield Option(f"arm {name} against {word}", group, note=f"cancels {meaning}")
    yield line(f"keep {name}")


def _discards(draft: Draft) -> Iterator[Option]:
    held = len(draft.dealt) + sum(card.amount for card in draft.free(Kind.EVENT))
    group = f"If you end the turn with over {HAND_LIMIT} cards (the default is the newest)"
    for name, card in hand_ids(draft.dealt).items() if held > HAND_LIMIT else ():
        yield Option(f"discard {spelt(card.name)}", group, routine=True, piece=name)


def marks(draft: Draft, weapon: Weapon) -> list[str]:
    return [unit.id for unit in draft.enemy.units] + ([DECK] if weapon.range is Range.LONG else [])


def _squad(draft: Draft) -> Iterator[Option]:
    line = partial(Option, group="For the whole squad (the default is best, then deck)")
    for word in SELECTORS:
        yield line(f"attack {word}", routine=True)
    for unit in draft.enemy.units:
        yield line(f"attack {unit.id}", routine=True, target=unit.id)
    yield line("use strongest", note="each unit waits for its hardest-hitting weapon")
    cards = [*draft.dealt.values(), *(unit.card for unit in draft.side.units)]
    if any("healer" in card.traits for card in cards):
        for unit in draft.side.units:
            if not unit.dreadnought:
                yield line(f"heal {unit.id}", routine=True, target=unit.id)


def unit_title(draft: Draft, unit: Unit) -> str:
    usual = choose_weapon(unit.ready(draft.state.turn))
    arms = "every weapon" if unit.dreadnought else f"{usual} ({odds(usual)})"
    return f"{unit}, {unit.left}/{unit.hits} hits, attacks with {arms}"


def _unit(draft: Draft, unit: Unit) -> Iterator[Option]:
    ready = unit.ready(draft.state.turn)
    usual = choose_weapon(ready)
    line = partial(Option, group=unit_title(draft, unit))
    for mark in marks(draft, usual):
        yield line(f"{unit.id} attack {mark}", routine=True, target=mark)
    others = {w.name: w for w in sorted(ready, key=lambda w: w.force) if w.name != usual.name}
    for weapon in () if unit.dreadnought else others.values():
        order, cost = f"{unit.id} use {spelt(weapon.name)}", f"{weapon.range.code} {weapon.force}"
        yield line(order, cost=cost, note=odds(weapon))
