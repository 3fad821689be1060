"""Which attack a shorthand makes: `nearest`, `best`, and the aim of a weapon that hits an area."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from engine.core.grid import Square
from engine.crusade.rules import (
    activation,
    casualties,
    fields_of_fire,
    hand_to_hand,
    movement,
    shooting,
    sight,
)
from engine.crusade.rules.fields_of_fire import Aim, Area
from engine.crusade.rules.model.figures import ALIEN, DREADNOUGHT
from engine.crusade.rules.model.state import Piece, State
from engine.crusade.rules.model.weapons import WEAPONS, Pattern

_GENESTEALER_WORTH = 8
"""It scores nothing, but is too dangerous to pass over."""
_POSTS_TRIED = 12
_STEP_COST = 0.01


class Post(NamedTuple):
    """A square from which to attack."""

    square: Square
    steps: int


def is_enemy(piece: Piece, other: Piece) -> bool:
    """Rival squads are attacked only by name."""
    return (piece.seat == ALIEN) != (other.seat == ALIEN)


def enemies(state: State, piece: Piece) -> list[Piece]:
    return [other for other in state.pieces.values() if other.square and is_enemy(piece, other)]


def _gain(state: State, piece: Piece, hurt: float, kill: float) -> float:
    worth = piece.points or _GENESTEALER_WORTH
    return worth * (kill + (hurt - kill) / casualties.life(state, piece))


def shot_value(state: State, piece: Piece, aim: Aim) -> float:
    """The points that each shot spent may be expected to bring."""
    return _worth(state, aim, shooting.odds(state, piece, aim))


def _worth(state: State, aim: Aim, odds: list[shooting.Odds]) -> float:
    total = sum(_gain(state, o.target, float(o.hurt), float(o.kill)) for o in odds)
    return total / (1 + aim.twice)


def fight_value(state: State, piece: Piece, other: Piece) -> float:
    win, kill, lose, die = map(float, hand_to_hand.odds(state, piece, other))
    return _gain(state, other, win, kill) - _gain(state, piece, lose, die)


def victims(state: State, piece: Piece, aim: Aim) -> list[Piece]:
    return [
        other for other, _ in fields_of_fire.caught(state, fields_of_fire.area(state, piece, aim))
    ]


def endangered(state: State, piece: Piece, aim: Aim) -> list[Piece]:
    """The friends whom a shot could harm or unmask."""
    covered = fields_of_fire.area(state, piece, aim)
    hurt = [each.target for each in shooting.odds_within(state, piece, aim, covered) if each.hurt]
    return _at_risk(state, piece, aim, covered, hurt)


def _at_risk(state: State, piece: Piece, aim: Aim, covered: Area, hurt: list[Piece]) -> list[Piece]:
    if piece.seat == ALIEN and aim.at not in state.pieces:
        hurt = hurt + [other for other, _ in fields_of_fire.caught(state, covered) if other.is_blip]
    return [other for other in hurt if not is_enemy(piece, other)]


def safe_shots(state: State, piece: Piece, using: str = "", at: Piece | None = None) -> list[Aim]:
    """The shots that could hurt an enemy, or `at`, and no friend: the best first."""
    ranks = _ranks(state, piece, _weapons(state, piece, using), at)
    return sorted(ranks, key=ranks.__getitem__)


def _weapons(state: State, piece: Piece, using: str = "") -> dict[str, bool]:
    # A Mekaniak dies of his shot, so he takes it only when told to.
    return {
        weapon: twice
        for weapon, twice in shooting.loaded(state, piece).items()
        if (weapon == using if using else piece.kind != "ork" or weapon in piece.weapons)
    }


def _ranks(
    state: State, piece: Piece, weapons: dict[str, bool], at: Piece | None = None
) -> dict[Aim, tuple[float, float, int]]:
    """For each safe shot, lowest best: its chance against `at`, its worth, and its range."""
    ranks = {}
    for aim, covered in shooting.shots(state, piece, weapons).items():
        odds = [each for each in shooting.odds_within(state, piece, aim, covered) if each.hurt]
        hurt = [each.target for each in odds]
        if not hurt or (at and not any(other is at for other in hurt)):
            continue
        if all(other is at for other in _at_risk(state, piece, aim, covered, hurt)):
            named = sum(float(each.hurt) for each in odds if each.target is at) / (1 + aim.twice)
            gap = min(fields_of_fire.gap(piece, other) for other in hurt)
            ranks[aim] = -named, -_worth(state, aim, odds), gap
    return ranks


def nearest_in_reach(state: State, piece: Piece, using: str = "") -> Piece | None:
    """The nearest enemy that a safe shot could hurt."""
    aims = safe_shots(state, piece, using)
    hurt = (o.target for aim in aims for o in shooting.odds(state, piece, aim) if o.hurt)
    return min(hurt, key=lambda other: fields_of_fire.gap(piece, other), default=None)


def opponents(state: State, piece: Piece) -> list[Piece]:
    """The enemies that it could fight now, the best first."""
    if activation.why_not(state, piece, activation.FIGHT):
        return []
    return sorted(_within_arms(state, piece), key=lambda other: -fight_value(state, piece, other))


def _within_arms(state: State, piece: Piece) -> list[Piece]:
    return [other for other in hand_to_hand.opponents(state, piece) if is_enemy(piece, other)]


def _volley(state: State, piece: Piece) -> int:
    """The shots that it has left, if it has any, up to three."""
    return 1 + sum(not activation.why_not(state, piece, activation.SHOT * n) for n in (2, 3))


def attack_here(state: State, piece: Piece) -> Aim | Piece | None:
    """The shot or the fight that is worth most where it stands, if any is worth making."""
    found: list[tuple[float, Aim | Piece]] = []
    if ranks := _ranks(state, piece, _weapons(state, piece)):
        aim = min(ranks, key=ranks.__getitem__)
        found.append((-ranks[aim][1] * _volley(state, piece), aim))
    found += [(fight_value(state, piece, other), other) for other in opponents(state, piece)[:1]]
    value, attack = max(found, key=lambda pair: pair[0], default=(0, None))
    return attack if value > 0 else None


def moved(state: State, piece: Piece, square: Square) -> tuple[State, Piece]:
    """A copy of the position with a piece on another square."""
    trial = state.copy()
    trial.put(trial.pieces[piece.id], square)
    return trial, trial.pieces[piece.id]


def best_post(state: State, piece: Piece, within: movement.Reach | None = None) -> Post | None:
    """Where, of its own square and those in reach, a figure has its best attack."""
    foes = [other for other in enemies(state, piece) if not other.is_blip]
    if piece.is_blip or not foes:
        return None
    within = within or movement.reach(state, piece)
    stops = ({piece.square: 0} if piece.square else {}) | within.stops
    marks = [square for other in foes for square in other.squares]
    seen = set().union(*(sight.visible(state, mark) for mark in marks))
    beside = {square for mark in marks for square in state.board.steps[mark]}
    if not (stops := {square: steps for square, steps in stops.items() if square in seen}):
        return None
    foes = [
        other
        for other in foes
        if any(not sight.visible(state, mark).isdisjoint(stops) for mark in other.squares)
    ]
    trial, ghost = moved(state, piece, next(iter(stops)))
    best_shot, shots = _gauge(trial, ghost, foes), _volley(trial, ghost)
    fights = not activation.why_not(trial, ghost, activation.FIGHT)
    values: dict[Square, float] = {}
    for square in stops:
        if len(values) < _POSTS_TRIED or square in beside:
            trial.put(ghost, square)
            near = _within_arms(trial, ghost) if fights else []
            blows = [fight_value(trial, ghost, other) for other in near]
            if (value := max([best_shot() * shots, *blows])) > 0:
                values[square] = value
    post = max(values, key=lambda at: values[at] - _STEP_COST * stops[at], default=None)
    return Post(post, stops[post]) if post else None


def _gauge(state: State, piece: Piece, foes: list[Piece]) -> Callable[[], float]:
    """A measure of the piece's best safe shot, to be read wherever it has been put."""
    weapons = _weapons(state, piece)
    patterns = {WEAPONS[weapon].pattern for weapon in weapons}
    if piece.kind == DREADNOUGHT or patterns - {Pattern.SINGLE, Pattern.SHARED}:
        return lambda: max((-rank[1] for rank in _ranks(state, piece, weapons).values()), default=0)
    # A shot at one figure is worth the same from anywhere, so each is weighed only once.
    shots = []
    for other, weapon in product(foes, weapons):
        aim = Aim(weapon, other.id)
        odds = shooting.odds_within(state, piece, aim, {other.squares[0]: True})
        value = _worth(state, aim, odds)
        shots += [(value, mark, sight.visible(state, mark)) for mark in other.squares]
    shots.sort(key=lambda shot: -shot[0])

    def best_clear() -> float:
        here = piece.squares[0]
        for value, mark, in_sight in shots:
            if here in in_sight and sight.unobstructed(state, here, mark, piece.id):
                return value
        return 0

    return best_clear
