"""One piece carrying out the steps of a line, as the actions that they stand for."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from engine.core.errors import Halted, Illegal, Skipped
from engine.core.game import Action, Batch, View
from engine.core.grid import Square, ahead, square_name
from engine.crusade import activation, doors, hand_to_hand, journeys, movement, shooting, targeting
from engine.crusade.actions import SIDES
from engine.crusade.figures import ALIEN
from engine.crusade.orders import (
    ATTACKS,
    BEST,
    NEAREST,
    SCREEN,
    SELECTORS,
    Command,
    Order,
    Step,
    Target,
)
from engine.crusade.shooting import Aim
from engine.crusade.state import Piece, State
from engine.crusade.weapons import WEAPONS, Pattern

Doing: TypeAlias = Generator[Action, None, bool]
"""Actions, and then whether there were any."""
_AT_FIGURES = (Pattern.SINGLE, Pattern.SHARED, Pattern.MIND)
_MOST_SHOTS = 6


def find(state: State, start: State, name: str) -> Piece:
    """The piece that an id names. A blip's id passes to the figure that it became."""
    for piece in state.pieces.values():
        if name in (piece.id, piece.was):
            return piece
    if any(name in squad.home for squad in state.squads.values()):
        raise Skipped(f"{name} has left the ship")
    number = int(name[1:]) if name[1:].isdigit() else 0
    met_since = start.numbered.get(name[0], 0) < number <= state.numbered.get(name[0], 0)
    if met_since or any(name in (piece.id, piece.was) for piece in start.pieces.values()):
        raise Skipped(f"{name} is {'gone' if name[1:].isdigit() and name[0] == 'B' else 'dead'}")
    raise Illegal(f"there is no {name} in play")


def door_name(state: State, square: Square, side: str) -> str:
    """A door's own name, from any square beside it."""
    door = state.board.door_at(square, SIDES[side])
    if not door:
        raise Illegal(f"there is no door on the {side} side of {square_name(square)}")
    return door.name


@dataclass(slots=True)
class Errand:
    """A piece under a command."""

    view: View[State]
    batch: Batch[State, Order]
    command: Command
    name: str

    @property
    def state(self) -> State:
        return self.view.state

    @property
    def piece(self) -> Piece:
        return self._find(self.name)

    def _find(self, name: str) -> Piece:
        return find(self.state, self.batch.start, name)

    def _lives(self, name: str) -> bool:
        return any(name in (piece.id, piece.was) for piece in self.state.pieces.values())

    def run(self) -> Iterator[Action]:
        """Take every step. One that is pointless does not stop the next."""
        causes = []
        for place, step in enumerate(self.command.steps):
            try:
                yield from self._take(step, self.command.steps[place + 1 :])
            except Skipped as error:
                causes.append(str(error))
        if causes:
            raise Skipped("; ".join(dict.fromkeys(causes)))

    def _take(self, step: Step, later: Sequence[Step]) -> Iterator[Action]:
        verb, target, alone = step.verb, step.target, not self.command.is_group
        if verb == "ready":
            yield Action(f"{self.piece.id} ready")
        elif verb == "move" and alone and not isinstance(target, str):
            yield from self._move(target)
        elif verb in ("move", "goto"):
            yield from self._goto(step, later)
        elif verb == "leave":
            yield from self._leave(step, later)
        elif verb == "shoot":
            yield from self._shoot(step, later)
        elif verb == "fight":
            yield from self._fight(step)
        elif verb == "charge":
            yield from self._charge(step)
        elif verb == "advance":
            yield from self._advance(target)
        elif verb == "open":
            yield from self._exactly(f"open {target or self._only_door()}")
        elif verb == "telekinesis" and not isinstance(target, str):
            yield from self._exactly(f"{verb} {door_name(self.state, target, step.more[0])}")
        elif verb != "hold":
            yield from self._exactly(" ".join((verb, str(target), *step.more)).strip())

    def _do(self, choose: Callable[[Piece], str | None]) -> Doing:
        """Make the piece ready only if it has something to do."""
        state, deed = self.state, choose(self.piece)
        if deed and not (state.active and state.active.id == self.piece.id):
            # Making it ready may lay blips or settle an event, and so spoil the choice.
            unsettled = bool(state.pending) or len(state.entered) > len(state.scanned)
            yield Action(f"{self.piece.id} ready")
            deed = choose(self.piece) if unsettled else deed
        if deed:
            yield Action(f"{self.piece.id} {deed}")
        return bool(deed)

    def _exactly(self, deed: str) -> Doing:
        return self._do(lambda _: deed)

    def _only_door(self) -> str:
        sides = [side.word for side in doors.within_reach(self.state, self.piece)]
        if not sides:
            raise Skipped(f"{self.name} is not in front of a shut door")
        if sides[1:]:
            raise Illegal(f"say which door {self.name} opens: {' or '.join(sides)}")
        return sides[0]

    # Moving

    def _move(self, square: Square) -> Iterator[Action]:
        piece, start = self.piece, self.batch.start
        holder = self.state.piece_at(square)
        if holder and holder is not piece and holder.id == start.at.get(square):
            targets = (
                step.target
                for order in self.batch.orders[: self.batch.index + 1]
                if isinstance(order, Command)
                for step in order.steps
            )
            if holder.seat != piece.seat and holder.id in targets:
                raise Skipped(f"{holder.id} still stands at {square_name(square)}")
        yield from self._exactly(f"move {square_name(square)}")

    def goals(self, target: Target) -> tuple[Square, ...]:
        named = isinstance(target, str) and target[:1].isupper()
        return journeys.goals(self.view, self.piece, self._find(str(target)) if named else target)

    def _step_towards(self, target: Target, leaving: bool = False) -> Doing:
        def choose(piece: Piece) -> str | None:
            if leaving and movement.reach(self.state, piece).way_out:
                return "leave"
            stop = journeys.next_stop(self.state, piece, self.goals(target))
            return stop and f"move {square_name(stop)}"

        return self._do(choose)

    def _travel(self, step: Step, later: Sequence[Step], leaving: bool = False) -> Doing:
        """Go as far as it can. False if it stopped on contact, to attack."""
        while self._lives(self.name):
            before = set(self.state.pieces)
            if not (yield from self._step_towards(step.target, leaving)):
                break
            met = [p.id for p in self.state.pieces.values() if p.was and p.id not in before]
            heeds = met and self.view.seat != ALIEN and not step.nonstop
            if heeds and self._lives(self.name) and self._stops_for(met, later):
                return False
        return True

    def _stops_for(self, met: list[str], later: Sequence[Step]) -> bool:
        piece, steps = self.piece, list(later)
        for order in self.batch.orders[self.batch.index + 1 :]:
            if self.command.is_group or not isinstance(order, Command) or order.who != (self.name,):
                break
            steps += order.steps
        attacks = [step for step in steps if step.verb in ATTACKS]
        if any(self._applies(step) for step in attacks):
            return True
        spent = activation.why_not(self.state, piece, activation.SHOT)
        left = activation.steps_left(self.state, piece)
        if (attacks and self.command.is_group) or (spent and not left):
            return False
        raise Halted(
            f"{piece.id} sees {', '.join(met)} from {square_name(piece.squares[0])}, and stops "
            f"with {left} step{'s' * (left != 1)}{'' if spent else ' and an attack'} left"
        )

    def _applies(self, step: Step) -> bool:
        state, piece = self.state, self.piece
        named = str(step.target) if step.target not in ("", *SELECTORS) else ""
        if step.verb == "shoot":
            aims = targeting.safe_shots(state, piece, step.using)
            near = [other for aim in aims for other in targeting.victims(state, piece, aim)]
        elif step.verb == "fight":
            near = targeting.opponents(state, piece)
        else:
            return True
        return any(not named or named in (other.id, other.was) for other in near)

    def _goto(self, step: Step, later: Sequence[Step]) -> Iterator[Action]:
        origin = self.piece.square
        if (yield from self._travel(step, later)) and self._lives(self.name):
            self._note_shortfall(step.target, origin)

    def _note_shortfall(self, target: Target, origin: Square | None) -> None:
        piece = self.piece
        short = journeys.steps_to(self.state, piece, self.goals(target))
        where = square_name(piece.square) if piece.square else "the entrance"
        if piece.square == origin:
            stuck = not activation.steps_left(self.state, piece)
            cause = activation.why_not(self.state, piece, activation.MOVE) if stuck else ""
            raise Skipped(
                cause or f"{piece.id} {'can get no nearer' if short else 'is there already'}"
            )
        if short:
            raise Skipped(f"{piece.id} got to {where}, {short} step{'s' * (short > 1)} short")

    def _leave(self, step: Step, later: Sequence[Step]) -> Iterator[Action]:
        piece = self.piece
        if piece.seat != ALIEN and not piece.square and self.command.is_group:
            if self.state.mission.exit(piece.seat) == self.state.mission.entrance(piece.seat):
                raise Skipped(f"{piece.id} has not come aboard")
        elif piece.seat == ALIEN or (
            not self.command.is_group
            and not step.nonstop
            and (not piece.square or movement.reach(self.state, piece).way_out)
        ):
            yield from self._exactly("leave")
            return
        origin = piece.square
        went_on = yield from self._travel(step._replace(target=SCREEN), later, leaving=True)
        if went_on and self._lives(self.name):
            self._note_shortfall(SCREEN, origin)
            raise Skipped(f"{self.name} is at the way out, with no step left to leave by")

    # Attacking

    def _fire(self, choose: Callable[[Piece], Aim | None]) -> Doing:
        def deed(piece: Piece) -> str | None:
            aim = choose(piece)
            return aim and aim.order(piece).partition(" ")[2]

        return self._do(deed)

    def _shoot(self, step: Step, later: Sequence[Step]) -> Iterator[Action]:
        piece, target = self.piece, step.target
        weapon = step.using or "".join(piece.weapons[:1])
        if target in ("", *SELECTORS):
            # Shots are kept for a later `shoot` on the same line, as when they straddle a move.
            kept = any(other.verb == "shoot" for other in later)
            yield from self._shoot_freely(step, step.times or (1 if kept else _MOST_SHOTS))
        elif not weapon:
            raise Illegal(f"{piece.id} has nothing to shoot with")
        elif not isinstance(target, str) or target in shooting.DIRECTIONS:
            yield from self._shoot_place(step, weapon)
        elif WEAPONS[weapon].pattern is Pattern.SHARED and not step.until_dead:
            names = [self._find(n).id for n in (target, *step.more) if self._lives(n)]
            listed = " ".join(names or [self._find(target).id])
            yield from self._fire(lambda _: Aim(weapon, listed))
        else:
            names = [target, *step.more]
            for name in names:
                if self._lives(name) or not any(map(self._lives, names)):
                    yield from self._shoot_figure(step, weapon, name)
                    if not any(map(self._lives, names)):
                        break

    def _shoot_freely(self, step: Step, shots: int) -> Iterator[Action]:
        state, marked = self.state, list[Piece]()

        def choose(piece: Piece) -> Aim | None:
            at = None
            if step.target != BEST or step.until_dead:
                at = marked[0] if marked else targeting.nearest_in_reach(state, piece, step.using)
            if step.until_dead and at:
                marked[:] = [at]
            aims = targeting.safe_shots(state, piece, step.using, at)
            return next((aim for aim in aims if shots > 1 or not aim.twice), None)

        for shot in range(shots):
            if not self._lives(self.name) or (marked and not self._lives(marked[0].id)):
                return
            if not (yield from self._fire(choose)):
                if shot:
                    return
                raise Skipped(self._why_no_shot(step.using))

    def _why_no_shot(self, using: str, at: Piece | None = None) -> str:
        state, piece = self.state, self.piece
        if not (weapon := using or "".join(shooting.weapons_of(state, piece)[:1])):
            return f"{piece.id} has nothing to shoot with"
        if cause := shooting.why_not_fire(state, piece, weapon):
            return cause
        for aim in shooting.aims_with(state, piece, weapon):
            friends = targeting.endangered(state, piece, aim)
            caught = targeting.victims(state, piece, aim)
            if friends and (at in caught if at else len(caught) > len(friends)):
                return f"the shot would catch {friends[0].id}; '{aim.order(piece)}' fires anyway"
        return f"{piece.id} has no shot that could hurt {at.id if at else 'an enemy'}"

    def _shoot_place(self, step: Step, weapon: str) -> Iterator[Action]:
        state, target, pattern = self.state, step.target, WEAPONS[weapon].pattern
        if pattern in _AT_FIGURES and not isinstance(target, str):
            if not (name := state.at.get(target) or self.batch.start.at.get(target)):
                raise Illegal(f"there is nobody at {square_name(target)}")
            yield from self._shoot_figure(step, weapon, name)
            return
        aim = Aim(weapon, target, step.times == 2 and pattern is Pattern.BLOCK)
        for _ in range(1 if aim.twice else step.times or 1):
            covered = shooting.area(state, self.piece, aim)
            fallen = [n for at in covered if (n := self.batch.start.at.get(at)) not in state.pieces]
            caught = targeting.victims(state, self.piece, aim)
            if any(fallen) and not any(shooting.is_foe(state, self.piece, p) for p in caught):
                raise Skipped(f"no enemy is left at {aim.place}")
            yield from self._fire(lambda _: aim)

    def _shoot_figure(self, step: Step, weapon: str, name: str) -> Iterator[Action]:
        state, other = self.state, self._find(name)
        direct = WEAPONS[weapon].pattern in _AT_FIGURES
        doubled = step.times == 2 and WEAPONS[weapon].pattern is Pattern.BLOCK

        def choose(piece: Piece) -> Aim | None:
            aims = targeting.safe_shots(state, piece, step.using, other)
            return next((aim for aim in aims if step.until_dead or aim.twice == doubled), None)

        for shot in range(_MOST_SHOTS if step.until_dead else 1 if doubled else step.times or 1):
            if not (self._lives(name) and self._lives(self.name)):
                return
            if direct and not step.until_dead and not self.command.is_group:
                yield from self._fire(lambda _: Aim(weapon, other.id))
            elif not (yield from self._fire(choose)):
                if shot:
                    return
                raise Skipped(self._why_no_shot(step.using, other))

    def _fight(self, step: Step) -> Iterator[Action]:
        state, way = self.state, f" with {step.using}" * bool(step.using)
        if step.target not in ("", *SELECTORS):
            other = self._find(str(step.target))
        elif near := targeting.opponents(state, self.piece):
            other = near[0]
        else:
            cause = activation.why_not(state, self.piece, activation.FIGHT)
            raise Skipped(cause or f"{self.name} has no enemy beside it")
        yield from self._exactly(f"fight {other.id}{way}")
        while step.until_dead and self._lives(self.name) and self._can_fight(other):
            yield from self._exactly(f"fight {other.id}")

    def _can_fight(self, other: Piece) -> bool:
        near = other in hand_to_hand.opponents(self.state, self.piece)
        return near and not activation.why_not(self.state, self.piece, activation.FIGHT)

    def _charge(self, step: Step) -> Iterator[Action]:
        state, name = self.state, str(step.target)
        if name in ("", *SELECTORS):
            near = targeting.opponents(state, self.piece)
            other = near[0] if near else journeys.nearest_enemy(state, self.piece, blips=False)
            if not other:
                raise Skipped("there is no enemy figure on the map")
            name = other.id
        if self._find(name).seat == self.view.seat:
            raise Illegal(f"{name} is on your own side")
        if not self._can_fight(self._find(name)):
            yield from self._travel(Step("goto", name, nonstop=True), ())
        piece, other = self.piece, self._find(name)
        for side in doors.within_reach(state, piece):
            if any(ahead(square, side) in other.squares for square in piece.squares):
                yield from self._exactly(f"open {side.word}")
        if not self._can_fight(self._find(name)):
            cause = activation.why_not(state, self.piece, activation.FIGHT)
            raise Skipped(cause or f"{self.piece.id} could not reach {name} to attack")
        yield from self._fight(step._replace(target=name))

    def _attack(self) -> Doing:
        """Make every attack that is worth making from where it stands."""

        def choose(piece: Piece) -> str | None:
            attack = targeting.attack_here(self.state, piece)
            if isinstance(attack, Piece):
                return f"fight {attack.id}"
            return attack and attack.order(piece).partition(" ")[2]

        attacked = False
        while self._lives(self.name) and (yield from self._do(choose)):
            attacked = True
        return attacked

    def _advance(self, target: Target) -> Iterator[Action]:
        """Go to a goal and attack on the way, or with none go where the best attack is."""
        state, acted, seeking = self.state, False, target in ("", NEAREST)
        while self._lives(self.name):
            post = targeting.best_post(state, self.piece) if seeking else None
            if post and post.steps:
                went = yield from self._do(self._to_post)
            elif (yield from self._attack()):
                acted = True
                if seeking or not self._lives(self.name):
                    return
                continue
            else:
                went = yield from self._step_towards(target, self._may_leave(target))
            if not went:
                break
            acted = True
        if not acted:
            raise Skipped(f"{self.name} can get no nearer, and has no attack worth making")

    def _may_leave(self, target: Target) -> bool:
        return target == SCREEN and self.view.seat != ALIEN

    def _to_post(self, piece: Piece) -> str | None:
        post = targeting.best_post(self.state, piece)
        return f"move {square_name(post.square)}" if post and post.steps else None
