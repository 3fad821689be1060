"""What a ship declares, and at what, when its orders leave that open."""

from collections.abc import Sequence

from engine.armada.rules.attacks import massed
from engine.armada.rules.knowledge import (
    attack_of,
    attack_with,
    defence_of,
    enemy_side,
    upgrades_of,
)
from engine.armada.rules.model.cards import DAMAGE
from engine.armada.rules.model.state import State, Unit
from engine.armada.rules.moves import Claim
from engine.core.game import View


def best_claim(view: View[State], ship: Unit, target: Unit | None, damage: str = "") -> Claim:
    """Against a card, a face-down weapon is used only if nothing on show would do."""
    shown = attack_with(ship, ship.face_up)
    claims = [
        Claim(kind, value)
        for kind in ([damage] if damage else DAMAGE)
        for value in (shown[kind], *(card.attack[kind] for card in upgrades_of(view, ship)))
        if value >= max(shown[kind], 1)
    ] or [Claim(damage or DAMAGE[0], 1)]
    if not target:
        return max(claims, key=lambda claim: claim.value)
    margins = {claim: margin(view, claim, target) for claim in claims}
    return max(claims, key=lambda c: (margins[c] > 0, c.value <= shown[c.damage], margins[c]))


def margin(view: View[State], claim: Claim, target: Unit) -> int:
    """Above 0, the claim destroys the target, unless something is hidden."""
    total = claim.value + massed(view.state, target.id, claim.damage)
    return total - defence_of(view, target)[claim.damage]


def combined_type(view: View[State], ships: Sequence[Unit], planet: Unit) -> str:
    def lead(damage: str) -> tuple[bool, int]:
        total = sum(attack_of(view, ship)[damage] for ship in ships)
        return total > 0, margin(view, Claim(damage, total), planet)

    return max(DAMAGE, key=lead)


def next_shot(view: View[State], ships: Sequence[Unit]) -> tuple[Unit, Unit | None] | None:
    """The player, if he is in reach; or else the ship that fewest can beat, by the weakest."""
    enemy = enemy_side(view)
    if not enemy.ships:
        return (ships[0], None) if ships else None

    def power(ship: Unit) -> int:
        return max(attack_of(view, ship).values())

    hunts = [
        (hunters, prey)
        for prey in enemy.ships
        if (hunters := [s for s in ships if margin(view, best_claim(view, s, prey), prey) > 0])
    ]
    if not hunts:
        return None
    hunters, prey = min(hunts, key=lambda hunt: (len(hunt[0]), -power(hunt[1])))
    return min(hunters, key=power), prey
