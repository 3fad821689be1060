"""Each marine's best orders: the first step of the computer's best plan of each sort."""

from collections.abc import Iterator

from engine.core.game import View
from engine.core.grid import Square, distance, square_name
from engine.core.report import Option
from engine.hulk.bots.marines import jobs
from engine.hulk.bots.marines.map_tables import FAR
from engine.hulk.bots.marines.plans import Deed, Plan, Planner
from engine.hulk.bots.marines.squad import KEPT, can_begin, spell_deed
from engine.hulk.bots.marines.threats import find_threats
from engine.hulk.orders import naming
from engine.hulk.report import odds, queues, wording
from engine.hulk.rules import bolter
from engine.hulk.rules.actions import Argument, cost_of
from engine.hulk.rules.costs import budget
from engine.hulk.rules.legal import actions_of
from engine.hulk.rules.model.board import DOOR
from engine.hulk.rules.model.state import MARINE, Piece, State
from engine.hulk.rules.sight import in_reach, sees
from engine.kit.wording import count, percent

_FOLLY = 0.5
"""A plan that is worse than doing nothing by this share of a life is not offered."""
_FIGHTING_WALKS = {"walk, shoot", "walk, overwatch"}
_SAFER = 0.15
"""The share of a life that a retreat must save to be worth offering."""


def choices(view: View[State]) -> dict[str, list[Option]]:
    """For each marine who has AP to spend, or a good use for command points, the best first."""
    state, found = view.state, {}
    briefing, threats = jobs.brief(state), find_threats(state)
    for marine in state.on_board(MARINE):
        if marine.watching:
            continue
        offers = list(_urgent(state, marine))
        if marine.ap or state.command_points:
            planner = Planner(state, briefing, threats, marine, KEPT)
            offers += _planned(planner)
            if marine.ap and not offers:
                offers += queues.follow(state, marine, "goto", planner.duty.job.site)
            # Command points are offered to the one who has just acted, and to no other.
            funds = budget(state, marine) if marine.id == state.active else marine.ap
            if funds > 1 and planner.armed and not offers:
                offers += _overwatch(state, marine)
            if marine.ap and not offers:
                offers += queues.last_resort(state, marine)
        if offers or marine.ap:
            found[marine.id] = list({offer.order: offer for offer in offers}.values())
    return found


def _urgent(state: State, marine: Piece) -> Iterator[Option]:
    """Clearing a jam, and a shot or a flame at the nearest genestealer."""
    seen = naming.in_view(state, marine)
    if not seen and not marine.jammed:
        return
    legal = {action.text for action in actions_of(state, marine)}
    if (order := f"{marine.id} unjam") in legal:
        yield _single(state, marine, order, "unjam", None)
    if seen and (order := f"{marine.id} shoot {seen[0].id}") in legal:
        order += " until dead" if marine.ap > 1 else ""
        yield _single(state, marine, order, "shoot", seen[0].id)
    if seen and (order := f"{marine.id} flame {square_name(seen[0].square)}") in legal:
        yield _single(state, marine, order, "flame", seen[0].square)


def _single(state: State, marine: Piece, order: str, verb: str, argument: Argument) -> Option:
    cost = wording.price_tag(marine, cost_of(state, marine, verb, argument))
    note = wording.effect_of(state, marine, verb, argument)
    return Option(order, "", cost, note or ("bars the way" if verb == "flame" else ""))


def _overwatch(state: State, marine: Piece) -> Iterator[Option]:
    """Unless he would stare at a wall, or at a friend's back."""
    free = [at for at in in_reach(state, marine) if at not in state.occupied]
    doors = [at for at in state.board.marked(DOOR) if at in state.shut and sees(state, marine, at)]
    if free or doors or naming.in_view(state, marine):
        cost = wording.price_tag(marine, cost_of(state, marine, "overwatch", None))
        what = count(len(free), "square") if free else "the door" if doors else "his attacker"
        yield Option(f"{marine.id} overwatch", "", cost, f"covers {what}")


def _planned(planner: Planner) -> Iterator[Option]:
    """One walk for each purpose, no two to the same square, and each deed done on the spot."""
    state, marine, plans = planner.state, planner.marine, planner.best()
    idle = next(plan.score for plan in plans if not plan.cost)
    purposes: set[str] = set()
    ends: set[Square] = set()
    for plan in plans:
        if plan.score < idle - (_FOLLY if marine.ap else 0):
            return
        deed, end = next(iter(plan.deeds), None), plan.walk.stances[-1][0]
        if not plan.walk.cost:
            if deed and deed.verb not in purposes and can_begin(state, marine, plan):
                purposes.add(deed.verb)
                yield from _on_the_spot(state, marine, deed)
            continue
        sort = f"walk, {deed.verb if deed else 'stop'}"
        # Command points are too dear for a mere walk, unless that is the best plan.
        if sort in purposes or end in ends or (purposes and not deed and plan.cost > marine.ap):
            continue
        if purpose := _purpose(planner, plan):
            prey = _sighted(planner, plan)
            # Any walk into view of the enemy brings a free shot, whatever follows.
            purposes |= {sort, *(_FIGHTING_WALKS if prey and planner.armed else ())}
            ends.add(end)
            yield _journey(planner, plan, purpose, prey)


def _on_the_spot(state: State, marine: Piece, deed: Deed) -> Iterator[Option]:
    if deed.verb == "overwatch":
        yield from _overwatch(state, marine)
    elif deed.square or deed.verb != "shoot":
        yield _single(state, marine, spell_deed(marine.id, deed), deed.verb, deed.square)


def _purpose(planner: Planner, plan: Plan) -> str:
    """What a walk is good for, if anything."""
    marine, duty, danger = planner.marine, planner.duty, planner.danger
    start, end = plan.walk.stances[0], plan.walk.stances[-1]
    nearer = duty.field.get(end, FAR) < duty.field.get(start, FAR)
    if plan.deeds:
        verb, square, _ = deed = plan.deeds[0]
        if verb == "overwatch":
            friends = [m.square for m in planner.state.on_board(MARINE) if m is not marine]
            guarded = planner.chart.view(end, danger.blockers) & ~planner.chart.mask(friends)
            ways_in = any(trail & guarded for _, _, trail in danger.attacks(end[0]))
            return "then overwatch" if ways_in or (nearer and end[0] != start[0]) else ""
        if verb == "shoot" and not square:
            return "then shoot" if _sighted(planner, plan) else "to spot a blip"
        why = " to bar the way" if verb == "flame" and square == start[0] else ""
        return f"then {spell_deed('', deed).strip()}{why}"
    if end[0] == start[0]:
        return "to face the enemy" if _sighted(planner, plan) else ""
    walk = planner.state.board.walk(duty.job.site)
    # A better facing alone is no reason to walk to a square that is as far off.
    if nearer and (steps := walk.get(end[0], FAR)) < walk.get(start[0], FAR):
        if steps:
            return f"ends {wording.away(steps, square_name(duty.job.site))}"
        return f"the console needs {duty.job.ap} AP left" if duty.job.ap else "the objective"
    before, after = (danger.loss(at, 0, planner.strengths) for at in (marine.square, end[0]))
    return "safer" if before - after > _SAFER else ""


def _sighted(planner: Planner, plan: Plan) -> Piece | None:
    """The nearest genestealer in view at the end of a walk."""
    chart, end = planner.chart, plan.walk.stances[-1]
    enemies = naming.enemies(planner.state, planner.marine)
    blockers = planner.danger.blockers & ~chart.mask(plan.walk.opened) | planner.flames
    seen = chart.view(end, blockers | planner.targets)
    found = [enemy for enemy in enemies if chart.bit[enemy.square] & seen]
    return min(found, key=lambda enemy: distance(end[0], enemy.square), default=None)


def _journey(planner: Planner, plan: Plan, purpose: str, prey: Piece | None) -> Option:
    marine, (square, facing) = planner.marine, plan.walk.stances[-1]
    if square == marine.square:
        order = f"face {facing.word}"
    else:
        order = f"goto {square_name(square)}"
        if facing != marine.facing:
            order += f" facing {facing.word}"
        if prey:
            order += " shooting" if planner.armed else " nonstop"
        if plan.walk.cost > marine.ap:
            order += " with cp"
    if prey and planner.armed:
        shot = f"free shot at {prey.id}, kills {percent(odds.any_die(2, bolter.KILL))}"
        purpose = f"{shot}; {purpose}" if purpose == "then overwatch" else shot
    if "then " in purpose and (points := plan.cost - max(marine.ap, plan.walk.cost)) > 0:
        purpose += f" for {points} CP"
    return Option(f"{marine.id} {order}", "", wording.price_tag(marine, plan.walk.cost), purpose)
