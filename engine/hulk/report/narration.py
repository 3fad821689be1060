"""Events as sentences, with every die."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.core.game import Told, View
from engine.core.grid import Facing, Square, square_name
from engine.hulk.rules.casualties import target_name
from engine.hulk.rules.heuristics import STANDING_ORDERS
from engine.hulk.rules.model import events as ev
from engine.hulk.rules.model.state import DEPLOYMENT, MARINES, NOWHERE, State

_DEEDS = {
    "open": "opens the door at {}",
    "close": "shuts the door at {}",
    "overwatch": "goes on overwatch",
    "unjam": "clears the jam",
    "reload": "reloads the flamer",
    "seal": "seals {}",
    "take": "takes the object at {}",
    "exit": "leaves the board at {}",
}
_PLACINGS = {
    "exposed": "standing order 'place exposed': under the most overwatch, then farthest off",
    "far": "standing order 'place far': farthest from the marines",
    "cover": "by default: out of sight, then nearest to the marines",
}
_REROLLS = {
    "safe": "when losing, or tied at 6",
    "bold": "whenever not winning",
    "never": "in no case",
}


@dataclass(slots=True)
class _Walk:
    """One piece's run of steps and turns, which makes one sentence."""

    piece: str
    origin: Square = NOWHERE
    zone: str = ""
    square: Square = NOWHERE
    steps: int = 0
    facing: Facing | None = None
    points: int = 0

    def told(self) -> Told:
        deeds = [f"enters from zone {self.zone}"] if self.zone else []
        if self.steps:
            far = f"moves {self.steps} squares" if self.steps > 1 else "steps"
            start = "" if self.zone else f" from {square_name(self.origin)}"
            deeds.append(f"{far}{start} to {square_name(self.square)}")
        elif self.zone:
            deeds[0] += f" at {square_name(self.square)}"
        if self.facing is not None:
            deeds.append(f"{'faces' if deeds else 'turns to face'} {self.facing.word}")
        return Told(f"{self.piece} {_listed(deeds)}{_spending(self.points)}.")


def narrate(view: View[State], events: Sequence[ev.Event]) -> list[Told]:
    told: list[Told] = []
    walk, points = None, 0
    for run in _runs(events):
        event = run[0]
        if isinstance(event, ev.Commanded):
            points = event.points
            continue
        if isinstance(event, ev.Stepped | ev.Turned):
            if walk and walk.piece == event.piece:
                told.pop()
            else:
                walk = _Walk(event.piece)
            _extend(walk, event, points)
            told.append(walk.told())
        else:
            walk, (text, notable) = None, _sentence(view, run)
            heading = isinstance(event, ev.TurnBegan)
            told.append(
                Told(f"{text}{_spending(points)}{'' if heading else '.'}", heading, notable)
            )
        points = 0
    return told


def _extend(walk: _Walk, event: ev.Stepped | ev.Turned, points: int) -> None:
    walk.points += points
    if isinstance(event, ev.Turned):
        walk.facing = event.facing
        return
    if walk.square == NOWHERE:
        walk.origin, walk.zone = event.origin, event.zone
    walk.square = event.square
    walk.steps += not event.zone


def _runs(events: Sequence[ev.Event]) -> Iterator[list[ev.Event]]:
    """Gather the neighbours that share a sentence."""
    run: list[ev.Event] = []
    for event in events:
        if run and _likeness(event) != (_likeness(run[0]) or "none"):
            yield run
            run = []
        run.append(event)
    if run:
        yield run


def _likeness(event: ev.Event) -> str:
    match event:
        case ev.Arrived():
            return "arrived"
        case ev.Flamed():
            return f"flamed {event.piece}"
        case ev.Placed():
            return f"placed {event.policy}"
        case ev.Zoned() | ev.Deployed():
            return f"{type(event).__name__} {event.by_default}"
    return ""


def _listed(parts: Sequence[str]) -> str:
    return " and ".join([", ".join(parts[:-1]), parts[-1]]) if len(parts) > 1 else parts[0]


def _spending(points: int) -> str:
    return f" ({points} CP)" if points else ""


def _faces(roll: ev.Roll) -> str:
    return _listed([str(face) for face in roll.faces])


def _squares(squares: Sequence[Square]) -> str:
    counts = {square: squares.count(square) for square in squares}
    return _listed(
        [square_name(at) + (f" ({n} counters)" if n > 1 else "") for at, n in counts.items()]
    )


def _sentence(view: View[State], run: list[ev.Event]) -> tuple[str, bool]:
    """A sentence without its full stop, and whether it is notable."""
    event = run[0]
    if isinstance(event, ev.Rolled):
        return _dice(view.state, event)
    if _likeness(event):
        return _gathered(view, run), False
    match event:
        case ev.TurnBegan(turn, seat):
            return "Deployment" if turn == DEPLOYMENT else f"Turn {turn}: the {seat}", False
        case ev.Did(piece, verb, square):
            text = f"{piece} {_DEEDS[verb].format(square_name(square))}"
            return text, verb in ("seal", "take", "exit")
        case ev.FlamesFell(out, burning):
            parts = [f"go out at {_squares(out)}"] if out else []
            if burning:
                parts.append(f"burn on at {_squares(burning)}")
            return f"The flames {'; they '.join(parts)}", False
        case ev.Parried(defender, blind):
            return (
                f"{defender} wins but faces away, so both survive"
                if blind
                else "A tie: both survive",
                False,
            )
        case ev.Died(body, dropped):
            fate = f"{body.id} is killed at {square_name(body.square)}"
            return fate + (", and drops the object" if dropped else ""), True
        case ev.Revealed(blip, count, square, spotter):
            where = "in its entry zone" if square == NOWHERE else f"at {square_name(square)}"
            how = f"{spotter} spots {blip}" if spotter else f"{blip} is revealed"
            what = f"{count} genestealer{'s' if count > 1 else ''}" if count else "a false alarm"
            return f"{how} {where}: {what}", True
        case ev.Crowded(count):
            return f"There is no room for {count} more, who never existed", False
        case ev.ShutOut(zone, pieces):
            return f"Shut out for good behind entry {zone}: {_listed(pieces)}", True
        case ev.Instructed(order):
            return f"The marines give the standing order '{order}': {STANDING_ORDERS[order]}", False
        case ev.Ended(outcome):
            result = f"The {outcome.winners[0]} win" if outcome.winners else "The game is drawn"
            return f"{result}: {outcome.reason}", True
    raise TypeError(f"no sentence tells of {event!r}")


def _gathered(view: View[State], run: list[ev.Event]) -> str:
    parts = []
    for event in run:
        match event:
            case ev.Arrived(blip, handle):
                known = f" (holds {view.known[handle]})" if handle in view.known else ""
                parts.append(blip + known)
            case ev.Zoned(blip, zone):
                parts.append(f"{blip} goes to zone {zone}")
            case ev.Placed(piece, square, facing) | ev.Deployed(piece, square, facing):
                parts.append(f"{piece} at {square_name(square)} facing {facing.word}")
    match first := run[0]:
        case ev.Flamed():
            squares = [event.square for event in run if isinstance(event, ev.Flamed)]
            return f"{first.piece} flames {_squares(squares)}"
        case ev.Arrived():
            return f"New on the scanner: {_listed(parts)}"
        case ev.Placed():
            why = f" ({_PLACINGS[first.policy]})" if first.policy else ""
            return f"Placed: {_listed(parts)}{why}"
        case ev.Deployed():
            return f"Deployed{' by default' if first.by_default else ''}: {_listed(parts)}"
    by_default = isinstance(first, ev.Zoned) and first.by_default
    return _listed(parts) + (" (by default: the emptiest open zone)" if by_default else "")


def _dice(state: State, event: ev.Rolled) -> tuple[str, bool]:
    faces = _faces(event.rolls[0]) if event.rolls else ""
    match event:
        case ev.Shot():
            how = "fires on overwatch at" if event.overwatch else "shoots at"
            need = "a 6" if event.need == 6 else f"a {event.need} or 6, sustained"
            result = "a hit" if event.hit else "a miss"
            broken = event.hit and not isinstance(event.target, str)
            if broken:
                result += ", which destroys it"
            if event.jammed:
                result += ", and the bolter jams"
            target = target_name(state, event.target)
            text = f"{event.piece} {how} {target} and rolls {faces} (needs {need}): {result}"
            return text, broken or event.jammed
        case ev.Scorched():
            result = "burns" if event.killed else "survives"
            return (
                f"The flames roll {faces} (2 or more kills): {event.piece} {result}",
                False,
            )
        case ev.Assaulted():
            marine, beast = sorted((event.attacker, event.defender), reverse=True)
            bonus = f" + 1 = {event.score}" if event.score != event.rolls[0].faces[0] else ""
            dice = f"{marine} rolls {faces}{bonus}; {beast} rolls {_faces(event.rolls[1])}"
            return f"{event.attacker} attacks {event.defender}. {dice}", False
        case ev.Rerolled():
            why = f" (standing order 'reroll {event.policy}': {_REROLLS.get(event.policy)})"
            deed = "lets the dice stand"
            if event.rolls:
                deed = f"forces a reroll of the {event.highest}, which comes up {faces}"
            position = f"At {event.score} against {event.highest}"
            return f"{position}, {event.piece} {deed}{why if event.policy else ''}", False
        case ev.Battered():
            result = "it is destroyed" if event.broken else "it holds"
            target = target_name(state, event.square)
            return (
                f"{event.piece} attacks {target} and rolls {faces} (needs a 6): {result}",
                event.broken,
            )
    return f"The {MARINES} roll {faces} for command points", False
