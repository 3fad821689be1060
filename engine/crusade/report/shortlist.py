"""One piece's few best orders: its attacks, and the squares that are worth going to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from engine.core.game import Option, View
from engine.core.grid import Square, square_name
from engine.crusade.bots import alien, squad
from engine.crusade.bots.attacks import best_attack, prospects
from engine.crusade.bots.danger import dangers
from engine.crusade.bots.manoeuvre import Intent, standing
from engine.crusade.orders import routes, targeting
from engine.crusade.report.piece_options import DEEDS, fight_odds, paces, shot_odds, shots_left
from engine.crusade.rules import movement, shooting, sight
from engine.crusade.rules.model.board import WALL, board_of
from engine.crusade.rules.model.figures import ALIEN, DREADNOUGHT
from engine.crusade.rules.model.state import Piece, State
from engine.crusade.rules.movement import Reach

_WORTH_A_MOVE = 1.2
"""How many times better an attack must be than the one at hand, for a move to it to be offered."""
_SAFER = 0.6
"""The share of the danger that may remain on a square that is offered as cover."""
_REMNANT = 3
"""A squad with no more figures than this is offered the way out, whatever its mission."""


@dataclass(slots=True)
class Shortlist:
    """For one report. No two pieces are sent to one square, so their orders can be combined."""

    view: View[State]
    crowded: bool
    """There are too many pieces to weigh the danger to each."""
    trial: State
    """A copy of the position, in which a piece is tried on another square."""
    taken: set[Square] = field(default_factory=set)

    def best(self, piece: Piece) -> Iterator[Option]:
        """The best first. Each is worked out only when it is asked for."""
        state, name = self.view.state, piece.id
        within = movement.reach(state, piece)
        intent = (alien if piece.seat == ALIEN else squad).intent(self.view, piece)
        if piece.seat != ALIEN and state.token and state.token in within.stops:
            steps = paces(within.stops[state.token])
            order = self._rush(piece, within, state.token)
            yield Option(order, "", steps, "picks up the token", target=state.token)
        note = "for good, with the token" if state.carrier == name else "for good"
        leave = Option(f"{name} leave", "", "move", note)
        due = intent.leaving or state.mission.objective == "escape"
        if within.way_out and due:
            yield leave
        # Whoever is running for home must be told the way, however many targets he has.
        journeys = self._journeys(piece, within, intent)
        attacks = self._attacks(piece, within)
        for source in (attacks, journeys):
            if first := next(source, None):
                yield first
        may_flee = within.way_out and not due and len(state.side(piece.seat)) <= _REMNANT
        if may_flee and any(dangers(self.view, piece, {*piece.squares}).values()):
            yield leave
        yield from attacks
        yield from journeys

    def _free(self, within: Reach) -> dict[Square, int]:
        return {at: steps for at, steps in within.stops.items() if at not in self.taken}

    def _go(self, piece: Piece, square: Square) -> str:
        self.taken.add(square)
        # A `goto` ends as soon as any of a Dreadnought's four squares is there.
        verb = "move" if piece.kind == DREADNOUGHT else "goto"
        return f"{piece.id} {verb} {square_name(square)}"

    def _rush(self, piece: Piece, within: Reach, square: Square) -> str:
        """A journey that must get there, though a blip is sighted on the way."""
        state, order = self.view.state, self._go(piece, square)
        hidden = {blip.square for blip in state.blips()} if piece.seat != ALIEN else set()
        clear = all(hidden.isdisjoint(state.board.visible(at, WALL)) for at in within.route(square))
        return order if clear else f"{order} nonstop"

    def _attacks(self, piece: Piece, within: Reach) -> Iterator[Option]:
        state = self.view.state
        if piece.is_blip:
            return
        now = best_attack(state, piece)
        if now and now.order.endswith("explode"):
            yield Option(now.order, "", "attack", DEEDS["explode"])
        here = _attack(state, piece) if now else None
        stops = self._free(within)
        gains = prospects(state, piece, stops.keys())
        post = max(gains, key=lambda at: (gains[at], -stops[at], at), default=None)
        if post and gains[post] > (_WORTH_A_MOVE * now.value if now and here else 0):
            ghost = self.trial.pieces[piece.id]
            self.trial.put(ghost, post)
            there = _attack(self.trial, ghost)
            self.trial.put(ghost, piece.square)
            if there:
                order = f"{self._rush(piece, within, post)} {there.order.partition(' ')[2]}"
                if len(state.entered) > len(state.scanned):
                    # Blips are about to be laid, and may bar the way.
                    order += " if able"
                yield Option(order, "", paces(stops[post]), there.note, target=there.target)
        if here:
            yield here

    def _journeys(self, piece: Piece, within: Reach, intent: Intent) -> Iterator[Option]:
        """Where its side's computer player would go, and then the boldest and the safest square."""
        state, steps = self.view.state, intent.field
        if not (stops := self._free(within) or within.stops):
            return
        if piece.is_blip:
            watched = sight.watched(state)
            stops = {at: n for at, n in stops.items() if at not in watched} or stops
        if self.crowded:
            intent = intent._replace(caution=0)
        worth = standing(self.view, piece, intent, stops)
        here = steps.get(piece.square, routes.FAR) if piece.square else routes.FAR
        offered = set[Square]()

        def journey(square: Square, note: str) -> Option:
            offered.add(square)
            if piece.is_blip and not watched.isdisjoint(within.route(square)):
                note += "; will be seen"
            return Option(self._go(piece, square), "", paces(stops[square]), note, target=square)

        sound = max(stops, key=lambda at: (worth[at], stops[at]))
        if intent.haste < 0 and steps.get(sound, 0) > here:
            yield journey(sound, "takes the token away")
        elif intent.haste > 0:
            bold = min(stops, key=lambda at: steps.get(at, routes.FAR))
            onward = next((at for at in (sound, bold) if steps.get(at, here) < here), None)
            if onward:
                yield journey(onward, f"towards {_landmark(state, piece, steps, onward)}")
        losses = dangers(self.view, piece, {*stops, *piece.squares[:1]})
        safest = min(stops, key=lambda at: (losses[at], -worth[at]))
        risk = losses[piece.square or sound]
        if safest not in offered and losses[safest] < _SAFER * risk:
            yield journey(safest, "safer" if losses[safest] else "out of danger")
        elif not offered:
            yield journey(sound, "makes room")


def _attack(state: State, piece: Piece) -> Option | None:
    """What `advance` would do from this square."""
    attack = targeting.attack_here(state, piece)
    if isinstance(attack, Piece):
        note = fight_odds(state, piece, attack).replace(f" {attack.id}", "")
        return Option(f"{piece.id} fight {attack.id}", "", "fight", note, target=attack.id)
    if not attack:
        return None
    note, shots = shot_odds(state, piece, attack), shots_left(state, piece)
    target = next(each.target.id for each in shooting.odds(state, piece, attack) if each.hurt)
    if shots > 1 and not attack.twice:
        return Option(
            f"{piece.id} shoot best", "", f"{shots} shots", f"{note} with the first", target=target
        )
    if attack.at == target:
        return Option(
            attack.order(piece), "", "shot", note.replace(f" {target}", ""), target=target
        )
    return Option(f"{piece.id} shoot best", "", "shot", note, target=target)


def _landmark(state: State, piece: Piece, steps: Mapping[Square, int], square: Square) -> str:
    """What lies at the end of the way that leads on from a square."""
    while steps[square]:
        square = min(state.board.steps[square], key=lambda at: steps.get(at, routes.FAR))
    if square == state.token:
        return "the token"
    if piece.seat != ALIEN and steps == state.board.distances(*state.mission.exit(piece.seat)):
        return "the exit"
    other = state.piece_at(square)
    if other and other.seat != piece.seat and not steps.get(other.squares[0]):
        return other.id
    return "their way in" if piece.seat == ALIEN else f"board #{board_of(square)}"
