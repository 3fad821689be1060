"""Events as sentences, with every die."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.core.game import View
from engine.core.grid import Square, square_name
from engine.core.report import Told
from engine.hulk.rules.bolter import KILL
from engine.hulk.rules.casualties import target_name
from engine.hulk.rules.heuristics import STANDING_ORDERS
from engine.hulk.rules.model import events as ev
from engine.hulk.rules.model.state import DEPLOYMENT, MARINE, MARINES, NOWHERE, State
from engine.kit.wording import listed

_DEEDS = {
    "open": "opens door {}",
    "close": "shuts door {}",
    "overwatch": "goes on overwatch",
    "unjam": "clears the jam",
    "reload": "reloads the flamer",
    "seal": "seals {}",
    "take": "takes the object at {}",
    "exit": "leaves the board at {}",
}
_FEATS = ("seal", "take", "exit")


def narrate(view: View[State], events: Sequence[ev.Event]) -> list[Told]:
    told = []
    # A blip that comes in is told with its zone.
    entered = {event.piece for event in events if isinstance(event, ev.Stepped) and event.zone}
    events = [e for e in events if not (isinstance(e, ev.Zoned) and e.blip in entered)]
    before = None
    for run, points in _runs(events):
        text, notable = _sentence(view, run, before)
        before = before if isinstance(run[0], ev.Rerolled) else run[0]
        heading = isinstance(run[0], ev.TurnBegan)
        spent = f" ({points} CP)" if points else ""
        told.append(Told(f"{text}{spent}{'' if heading else '.'}", heading, notable))
    return told


def _runs(events: Sequence[ev.Event]) -> Iterator[tuple[list[ev.Event], int]]:
    """Gather the neighbours that share a sentence, and the command points that they cost."""
    run: list[ev.Event] = []
    spent = due = 0
    for event in events:
        if isinstance(event, ev.Commanded):
            due = event.points
            continue
        if run and not (_likeness(event) and _likeness(event) == _likeness(run[0])):
            yield run, spent
            run, spent = [], 0
        run.append(event)
        spent, due = spent + due, 0
    if run:
        yield run, spent


def _likeness(event: ev.Event) -> str:
    match event:
        case ev.Stepped() | ev.Turned() | ev.Did():
            return f"did {event.piece}"
        case ev.Shot():
            return f"shot {event.piece} {event.target}"
        case ev.Arrived():
            return "arrived"
        case ev.Flamed():
            return f"flamed {event.piece}"
        case ev.Placed():
            return f"placed {event.policy}"
        case ev.Zoned() | ev.Deployed():
            return f"{type(event).__name__} {event.by_default}"
    return ""


def _deeds(name: str, run: list[ev.Event]) -> tuple[str, bool]:
    """One piece's doings without dice. Of its steps and turns, only where they end is told."""
    deeds: list[str] = []
    for _, events in groupby(run, lambda event: not isinstance(event, ev.Did)):
        part = list(events)
        steps = [event for event in part if isinstance(event, ev.Stepped)]
        turns = [event for event in part if isinstance(event, ev.Turned)]
        if steps:
            how = f"comes from zone {steps[0].zone}" if steps[0].zone else "moves"
            deeds.append(f"{how} to {square_name(steps[-1].square)}")
        # A genestealer turns for nothing, so the way that it faces after a move is no news.
        if turns and (not steps or steps[0].kind == MARINE):
            deeds.append(f"faces {turns[-1].facing.word}")
        done = [event for event in part if isinstance(event, ev.Did)]
        deeds += [_DEEDS[event.verb].format(square_name(event.square)) for event in done]
    feat = any(isinstance(event, ev.Did) and event.verb in _FEATS for event in run)
    return f"{name} {listed(deeds)}", feat


def _shots(state: State, shots: list[ev.Shot]) -> tuple[str, bool]:
    first, last, results = shots[0], shots[-1], []
    for shot in shots:
        if shot.hit:
            result = "a hit" if shot.need == KILL else "a hit in sustained fire"
        else:
            result = "no 6" if shot.need == KILL else "no 5 or 6"
        results.append(f"{_faces(shot.rolls[0])}, {result}")
    how = "fires on overwatch at" if first.overwatch else "shoots at"
    text = f"{first.piece} {how} {target_name(state, first.target)}: {'; '.join(results)}"
    if last.hit and not isinstance(last.target, str):
        return f"{text}, which destroys it", True
    return (f"{text}, and the double jams his bolter", True) if last.jammed else (text, False)


def _faces(roll: ev.Roll) -> str:
    return listed([str(face) for face in roll.faces])


def _squares(squares: Sequence[Square]) -> str:
    counts = {square: squares.count(square) for square in squares}
    return listed(
        [square_name(at) + {1: "", 2: " twice"}.get(n, f" {n} times") for at, n in counts.items()]
    )


def _killer(victim: str, before: ev.Event | None) -> str:
    """A short report has the death without the dice."""
    match before:
        case ev.Shot():
            return f" by {before.piece}{' on overwatch' if before.overwatch else ''}"
        case ev.Assaulted():
            other = before.defender if victim == before.attacker else before.attacker
            return f" by {other}, hand to hand"
        case ev.Scorched():
            return " by the flames"
    return ""


def _sentence(view: View[State], run: list[ev.Event], before: ev.Event | None) -> tuple[str, bool]:
    """A sentence without its full stop, and whether it is notable."""
    event = run[0]
    if isinstance(event, ev.Stepped | ev.Turned | ev.Did):
        return _deeds(event.piece, run)
    if isinstance(event, ev.Shot):
        return _shots(view.state, [shot for shot in run if isinstance(shot, ev.Shot)])
    if isinstance(event, ev.Rolled):
        return _dice(view.state, event)
    if _likeness(event):
        return _gathered(view, run), False
    match event:
        case ev.TurnBegan(turn, seat):
            return "Deployment" if turn == DEPLOYMENT else f"Turn {turn}: the {seat}", False
        case ev.FlamesFell(out, burning):
            parts = [f"go out at {_squares(out)}"] if out else []
            if burning:
                parts.append(f"burn on at {_squares(burning)}")
            return f"The flames {'; they '.join(parts)}", False
        case ev.Parried(defender, blind):
            why = f"{defender} wins but faces away, so" if blind else "A tie:"
            return f"{why} both survive", False
        case ev.Died(body, dropped):
            fate = f"{body.id} is killed at {square_name(body.square)}{_killer(body.id, before)}"
            return fate + (", and drops the object" if dropped else ""), True
        case ev.Revealed(blip, count, square, spotter):
            where = "in its entry zone" if square == NOWHERE else f"at {square_name(square)}"
            how = f"{spotter} spots {blip}" if spotter else f"{blip} is revealed"
            what = f"{count} genestealer{'s' if count > 1 else ''}" if count else "a false alarm"
            return f"{how} {where}: {what}", True
        case ev.Crowded(count):
            return f"There is no room for {count} more", False
        case ev.ShutOut(zone, pieces):
            return f"Shut out for good behind entry {zone}: {listed(pieces)}", True
        case ev.Instructed(order):
            return f"The marines give the standing order '{order}': {STANDING_ORDERS[order]}", False
        case ev.Ended(outcome):
            result = f"The {outcome.winners[0]} win" if outcome.winners else "The game is drawn"
            return f"{result}: {outcome.reason}", True
    raise TypeError(f"no sentence tells of {event!r}")


def _gathered(view: View[State], run: list[ev.Event]) -> str:
    parts = []
    # A marine who is put down and then turned is told of once, as he ends up.
    last = {event.piece: event for event in run if isinstance(event, ev.Deployed)}
    for event in last.values() or run:
        match event:
            case ev.Arrived(blip, handle):
                # To the marines, a count that they learnt only later would look like a leak.
                told = handle in view.known and view.seat != MARINES
                known = f" (holds {view.known[handle]})" if told else ""
                parts.append(blip + known)
            case ev.Zoned(blip, zone):
                parts.append(f"{blip} goes to zone {zone}")
            case ev.Placed(piece, square):
                parts.append(f"{piece} at {square_name(square)}")
            case ev.Deployed(piece, square, facing):
                parts.append(f"{piece} at {square_name(square)} facing {facing.word}")
    match first := run[0]:
        case ev.Flamed():
            squares = [event.square for event in run if isinstance(event, ev.Flamed)]
            return f"{first.piece} flames {_squares(squares)}"
        case ev.Arrived():
            return f"New on the scanner: {listed(parts)}"
        case ev.Placed():
            why = f" by standing order 'place {first.policy}'" if first.policy else ""
            return f"Placed{' by default' if first.policy == 'cover' else why}: {listed(parts)}"
        case ev.Deployed():
            return f"Deployed{' by default' if first.by_default else ''}: {listed(parts)}"
    by_default = isinstance(first, ev.Zoned) and first.by_default
    return listed(parts) + (" by default" if by_default else "")


def _dice(state: State, event: ev.Rolled) -> tuple[str, bool]:
    faces = _faces(event.rolls[0]) if event.rolls else ""
    match event:
        case ev.Scorched():
            result = "burns" if event.killed else "survives"
            return f"The flames roll {faces} (2 or more kills): {event.piece} {result}", False
        case ev.Assaulted():
            marine = event.attacker if event.attacker[0] == "M" else event.defender
            own = f"{marine}'s {faces}"
            if event.score != event.rolls[0].faces[0]:
                own += f" (a sergeant's counts as {event.score})"
            claws = f"the best of {_faces(event.rolls[1])}"
            first, second = (own, claws) if marine == event.attacker else (claws, own)
            return f"{event.attacker} attacks {event.defender}: {first} against {second}", False
        case ev.Rerolled():
            why = f" (standing order 'reroll {event.policy}')" if event.policy else ""
            deed = "lets the dice stand"
            if event.rolls:
                deed = f"forces a reroll of the {event.highest}, which comes up {faces}"
            return f"{event.piece} {deed}{why}", False
        case ev.Battered():
            result = "it is destroyed" if event.broken else "it holds"
            target = target_name(state, event.square)
            text = f"{event.piece} attacks {target} and rolls {faces} (needs a 6): {result}"
            return text, event.broken
    return f"The {MARINES} roll {faces} for command points", False
