"""The secret instructions by which a player's choices are made when he is not there to ask."""

from collections.abc import Iterable, Sequence

from engine.armada.rules.knowledge import own_side
from engine.armada.rules.model.state import State
from engine.core.chance import Value
from engine.core.errors import Illegal
from engine.core.game import View

CHOICES = {
    "dodge": {
        "wary": "jump if the attacker is seen to be strong enough, or has a face-down upgrade",
        "outgunned": "jump only if the attacker is seen to be strong enough",
        "always": "jump from every attack",
        "never": "save the drives for pursuit",
    },
    "defend": {
        "least": "declare the least defence that survives, and show nothing if none would",
        "full": "declare all of the defence, face-down shields too",
        "bare": "never declare a face-down shield, even if that loses the card",
    },
    "question": {
        "always": "make the enemy prove every value that face-up cards do not explain",
        "never": "take the enemy's word",
    },
}
"""The first of each is the default."""
_DEFAULTS = {matter: next(iter(choices)) for matter, choices in CHOICES.items()}
_MATTERS = {f"{matter} {how}": (matter, how) for matter in CHOICES for how in CHOICES[matter]}
FOR_UNITS = ("dodge", "defend")
_MOST = 500
"""Each is read in every fight, and a waiting player could otherwise send them without end."""


def policy(orders: Iterable[Value], unit: str = "") -> dict[str, str]:
    """The latest order on each matter. One given to the unit outranks any given to the fleet."""
    fleet, own = _DEFAULTS.copy(), {}
    for order in orders:
        if not isinstance(order, str):
            continue
        if order in _MATTERS:
            matter, how = _MATTERS[order]
            fleet[matter] = how
        elif (words := order.partition(" "))[0] == unit and words[2] in _MATTERS:
            matter, how = _MATTERS[words[2]]
            own[matter] = how
    return fleet | own


def policy_of(view: View[State], unit: str = "") -> dict[str, str]:
    return policy(map(view.known.get, own_side(view).standing), unit)


def in_force(view: View[State], order: str) -> bool:
    """Whether an order would change nothing. A unit's own order always pins its choice."""
    matter, _, how = order.partition(" ")
    return policy_of(view).get(matter) == how


def changes(view: View[State]) -> list[str]:
    if len(own_side(view).standing) >= _MOST:
        return []
    now = policy_of(view)
    return [order for order, (matter, how) in _MATTERS.items() if how != now[matter]]


def check_secrets(view: View[State], sealed: Sequence[Value]) -> None:
    side = own_side(view)
    if len(side.standing) >= _MOST:
        raise Illegal(f"standing orders may be changed {_MOST} times in a game")
    match sealed[0].split(" ") if len(sealed) == 1 and isinstance(sealed[0], str) else []:
        case [_, _] if sealed[0] in changes(view):
            return
        case [unit, matter, how] if side.unit(unit) and matter in FOR_UNITS:
            if how in CHOICES[matter]:
                return
    raise Illegal("that is not a new standing order")
