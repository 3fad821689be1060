"""The best orders for each genestealer and blip: strike, show itself, or close in."""

from collections.abc import Iterator

from engine.core.game import Option, View
from engine.core.grid import Square, square_name
from engine.hulk.bots.brood.lurking import best_lair, choose_zones
from engine.hulk.bots.brood.safe_routes import survival, trails
from engine.hulk.bots.brood.survey import Survey
from engine.hulk.bots.brood.target_values import Prize
from engine.hulk.bots.brood.tuning import Tuning
from engine.hulk.orders.naming import FAR
from engine.hulk.orders.routes import Goal, affordable, route
from engine.hulk.report import aiming, odds, options
from engine.hulk.rules.model.state import BLIP, GENESTEALER, MARINE, NOWHERE, Piece, State
from engine.kit.wording import count


def choices(view: View[State]) -> dict[str, list[Option]]:
    """For each piece that has AP to spend, the best first. Genestealers come before blips."""
    survey = Survey(view, Tuning())
    choose_zones(survey)
    pieces = sorted(survey.own(), key=lambda piece: piece.kind == BLIP)
    return {p.id: _Chooser(view.state, survey, p).options() for p in pieces if p.ap}


class _Chooser:
    """One piece of the survey, on which a new blip already has the zone that suits it."""

    def __init__(self, state: State, survey: Survey, piece: Piece) -> None:
        self.state, self.survey, self.piece = state, survey, piece
        self.by = "" if state.pieces[piece.id].zone == piece.zone else f" from {piece.zone}"
        self.mover = aiming.entered(state, piece, piece.zone) if piece.zone else piece

    def options(self) -> list[Option]:
        survey, piece = self.survey, self.piece
        moves = []
        if not piece.zone or self.state.clear(self.mover.square):
            moves = [*self._strikes(), *self._approaches()]
        if piece.kind == BLIP and not piece.acted and (held := survey.strength(piece)):
            reveal = Option(f"{piece.id} reveal{self.by}", "", "free", count(held, GENESTEALER))
            moves.insert(0 if survey.gap(piece) <= piece.ap else 1, reveal)
        if self.by and not moves:
            return [Option(f"{piece.id} zone {piece.zone}", "", "free", "waits there")]
        return moves

    def _strikes(self) -> list[Option]:
        """The two that promise most."""
        if self.piece.kind == BLIP:
            return []
        survey, mover = self.survey, self.mover
        near = [p for p in survey.prizes if survey.steps(p.square, mover.square) <= mover.ap]
        found = sorted(filter(None, map(self._strike, near)), key=lambda pair: -pair[0])
        return [option for _, option in found[:2]]

    def _strike(self, prize: Prize) -> tuple[float, Option] | None:
        state, name, target = self.state, self.piece.id, prize.name or square_name(prize.square)
        if prize.kind == "exit" and self.piece.square == prize.square:
            return prize.worth, Option(f"{name} exit", "", "1 AP", options.NOTES["exit"])
        trip = self._trip(Goal(prize.square, confront=prize.kind != "exit"))
        if trip is None or trip[0] >= self.piece.ap:
            return None
        cost, safety, _, end = trip
        gain = safety * prize.worth * prize.chance(self.piece.ap - cost)
        if prize.kind == "exit":
            return gain, self._option(f"goto {target}", cost, "then exit", safety)
        there = self.mover.copy()
        there.square = end
        note = options.effect_of(state, there, "attack", prize.name or prize.square)
        order = f"charge {target}{' until dead' if self.piece.ap - cost > 1 else ''}"
        if prize.kind != MARINE:
            note = f"wrecks it {odds.percent(prize.chance(1))}"
        return gain, self._option(order, cost + 1, note, safety)

    def _approaches(self) -> Iterator[Option]:
        """To where the computer would wait, or else as near to the prey as the piece can get."""
        survey, piece = self.survey, self.piece
        lair = best_lair(survey, piece, unseen=piece.kind == BLIP)
        if lair is None:
            onward = [t for t in trails(survey, piece, unseen=False) if t.spent or piece.zone]
            lair = min(onward, key=lambda t: survey.scent.get(t.squares[-1], FAR), default=None)
        if lair is None or not (trip := self._trip(Goal(lair.squares[-1]))):
            return
        cost, safety, seen, end = trip
        gaps = [(survey.steps(marine.square, end), marine.id) for marine in survey.marines]
        gap, prey = min(gaps, default=(FAR, ""))
        notes = [f"{gap} from {prey}" if gap > 1 else f"beside {prey}"] if gap < FAR else []
        if seen or end in survey.sights:
            notes.append("will be seen" if seen else "in the line of fire")
        yield self._option(f"goto {square_name(end)}", cost, ", ".join(notes), safety)

    def _trip(self, goal: Goal) -> tuple[int, float, bool, Square] | None:
        """What `goto` would cost, the chance of arriving, whether a blip is seen, and the end."""
        state, mover = self.state, self.mover
        way = route(state, mover, goal, mover.ap)
        taken, cost = affordable(state, mover, way or [])
        if way is None or taken < len(way):
            return None
        guns, seen = aiming.hazards(state, mover, way, entering=self.piece.square == NOWHERE)
        end = next((at for _, at in way[::-1] if isinstance(at, tuple)), mover.square)
        return cost, survival(tuple(map(guns.index, guns))), seen, end

    def _option(self, order: str, cost: int, note: str, safety: float) -> Option:
        if safety < 1:
            note = f"survives overwatch {odds.percent(safety)}; {note}"
        price = options.price_tag(self.piece, cost)
        return Option(f"{self.piece.id} {order}{self.by}", "", price, note)
