"""What figures are worth to a computer player, and how much of one an attack should destroy."""

from functools import cache

from engine.crusade.rules import casualties, hand_to_hand
from engine.crusade.rules.model import dice
from engine.crusade.rules.model.dice import Pool
from engine.crusade.rules.model.figures import ALIEN, MACHINES
from engine.crusade.rules.model.state import Piece, State

_WORTH = {
    "gretchin": 2.5,
    "ork": 3.5,
    "chaos-marine": 4.5,
    "chaos-heavy": 10,
    "chaos-commander": 10,
    "android": 8,
    "dreadnought": 27,
    "genestealer": 9,
    "blip": 3,
    "marine": 10,
    "heavy-marine": 14,
    "commander": 30,
    "warrior": 10,
    "heavy-warrior": 16,
    "exarch": 45,
}
"""By the harm that each can do, which is not quite its points."""
_QUARRY = 2.5
"""How much more a figure is worth when the mission turns on it."""


def worth(state: State, piece: Piece) -> float:
    hunted = piece.kind in MACHINES and state.mission.objective == "destroy"
    return _WORTH[piece.kind] * (_QUARRY if hunted or state.carrier == piece.id else 1)


def is_enemy(state: State, piece: Piece, other: Piece) -> bool:
    """Squads leave each other alone, until one of them has the token."""
    rivals = ALIEN in (piece.seat, other.seat) or state.carrier == other.id
    return rivals and piece.seat != other.seat


@cache
def harm(pool: Pool, armour: int, life: int, best_die: bool = False) -> float:
    """The share of a figure's life that a shot takes, on average."""
    return float(sum(dice.beats(pool, armour + lost, best_die) for lost in range(life))) / life


@cache
def mauling(pool: Pool, other: Pool, life: int) -> float:
    """The same for a fight, to the figure that rolls `other`."""
    return float(sum(dice.wins_by(pool, other, lost + 1) for lost in range(life))) / life


def hit_value(state: State, piece: Piece, other: Piece, pool: Pool, full: bool = True) -> float:
    """What `piece` gains by a roll against `other`: a loss, if that is a friend."""
    share = harm(pool, casualties.armour(state, other), casualties.life(state, other), not full)
    return share * worth(state, other) * (1 if is_enemy(state, piece, other) else -1)


def fight_value(state: State, piece: Piece, other: Piece, melta: bool = False) -> float:
    attack = hand_to_hand.pool(state, piece, other, True, melta)
    defence = hand_to_hand.pool(state, other, piece, False)
    gain = mauling(attack, defence, casualties.life(state, other)) * worth(state, other)
    return gain - mauling(defence, attack, casualties.life(state, piece)) * worth(state, piece)
