"""Who fires at what."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.armada.bots.valuation import Hull
from engine.armada.rules.model.cards import DAMAGE
from engine.armada.rules.model.state import Side

_FEW_PLANETS = 4
"""A player with more hardly misses one."""
_TURNS_TO_FINISH = 3
"""A fleet that can win this soon leaves planets alone."""
_SAFE_MARGIN = 60
"""Beating a defence by more than this beats most shields that could lie hidden under it."""


class Shot(NamedTuple):
    ship: Hull
    target: Hull

    @property
    def damage(self) -> int:
        """The type with the widest margin, as an index. The ship's own gun hides its weapons."""
        margins = [a - d for a, d in zip(self.ship.attack, self.target.defence, strict=True)]
        if not self.target.unknown:
            for index, name in enumerate(DAMAGE):
                if self.ship.card.attack[name] > self.target.defence[index]:
                    return index
        return margins.index(max(margins))

    @property
    def sure(self) -> bool:
        return not self.target.unknown and self.target.speed <= self.ship.speed

    @property
    def order(self) -> str:
        return f"{self.ship.id} attack {self.target.id} with {DAMAGE[self.damage]}"


def pair_off(ships: Sequence[Hull], targets: Sequence[Hull]) -> list[Shot]:
    """The most valuable set of targets that can each be given a ship that beats it."""
    aimed: dict[int, int] = {}
    able = [
        sorted(
            (index for index, ship in enumerate(ships) if ship.ready and ship.beats(target)),
            key=lambda index: _reluctance(ships[index], target),
        )
        for target in targets
    ]

    def assign(target: int, tried: set[int]) -> bool:
        for ship in sorted(able[target], key=aimed.__contains__):
            if ship not in tried:
                tried.add(ship)
                if ship not in aimed or assign(aimed[ship], tried):
                    aimed[ship] = target
                    return True
        return False

    for target in sorted(range(len(targets)), key=lambda index: -targets[index].worth):
        assign(target, set())
    return [Shot(ships[ship], targets[target]) for ship, target in aimed.items()]


def _reluctance(ship: Hull, target: Hull) -> tuple[bool, bool, int]:
    """The weakest ship that will surely do, which leaves the strong ones for the player."""
    doubtful = target.unknown and max(map(int.__sub__, ship.attack, target.defence)) <= _SAFE_MARGIN
    return ship.speed < target.speed, bool(doubtful), ship.power


def idle(ships: Sequence[Hull], shots: Sequence[Shot]) -> list[Hull]:
    busy = {shot.ship.id for shot in shots}
    return [ship for ship in ships if ship.ready and ship.power and ship.id not in busy]


def haul(ships: Sequence[Hull], targets: Sequence[Hull]) -> float:
    """What this turn's attacks are likely to be worth."""
    shots = pair_off(ships, targets)
    kills = sum(shot.target.worth * (1 if shot.sure else 0.7) for shot in shots)
    if len(shots) < len(targets):
        return kills
    return kills + sum(ship.power for ship in idle(ships, shots)) / 2


def bombard(ships: Sequence[Hull], planets: Sequence[Hull], enemy: Side) -> list[str]:
    """With no ship in the way: starve a poor enemy of planets, and turn the rest on the player."""
    orders, free = [], list(ships)
    if len(planets) <= _FEW_PLANETS and (
        sum(ship.power for ship in ships) * _TURNS_TO_FINISH < enemy.hit_points
    ):
        for planet in sorted(planets, key=lambda planet: (planet.unknown, -planet.worth)):
            if found := _squadron(free, planet):
                damage, squadron = found
                names = " ".join(ship.id for ship in squadron)
                orders.append(f"{names} attack {planet.id} with {DAMAGE[damage]}")
                free = [ship for ship in free if ship not in squadron]
    return orders + [f"{ship.id} attack {enemy.seat}" for ship in free]


def _squadron(ships: Sequence[Hull], planet: Hull) -> tuple[int, list[Hull]] | None:
    """The type, and the ships, that destroy a planet for the least firepower."""
    found = []
    for damage, defence in enumerate(planet.defence):
        squadron, total = [], 0
        for ship in sorted(ships, key=lambda ship: -ship.attack[damage]):
            squadron.append(ship)
            total += ship.attack[damage]
            if total > defence + planet.unknown * _SAFE_MARGIN:
                found.append((damage, squadron))
                break
    return min(found, key=lambda way: sum(ship.power for ship in way[1]), default=None)
