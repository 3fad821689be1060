"""When an anomaly, which strikes both sides, is worth playing."""

from engine.armada.bots.valuation import Hull
from engine.armada.rules.knowledge import enemy_side, hand_of, own_side
from engine.armada.rules.model.cards import DAMAGE, Design, Does, Effect, Kind
from engine.armada.rules.model.state import Side, State
from engine.core.game import View

_LAST = (Does.CALM, Does.DISCARD)
"""These cost nothing once the turn's attacks are made and its best cards played."""
_CLOGGING = 80
"""A loss that is worth taking to get the card out of the hand."""
_DECISIVE = 10_000


def opening_anomaly(view: View[State]) -> Design | None:
    """The one to play before anything else, while this turn's ships are still safe in hand."""
    gains = {
        card: _loss(view, enemy_side(view), card.effect) - _loss(view, own_side(view), card.effect)
        for card in hand_of(view).values()
        if card.effect and card.effect.does not in _LAST and not _fatal(view, card.effect)
    }
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] >= (-_CLOGGING if own_side(view).deck else 0) else None


def closing_anomalies(hand: list[Design]) -> list[Design]:
    """Only one discard, and that last, since it may take any other card of the hand."""
    calm, discard = ([c for c in hand if c.effect and c.effect.does is does] for does in _LAST)
    return calm[:1] + discard[:1]


def _fatal(view: View[State], effect: Effect) -> bool:
    return effect.does is Does.DAMAGE and own_side(view).hit_points <= effect.amount


def _loss(view: View[State], side: Side, effect: Effect) -> float:
    ships = [Hull.seen(view, ship) for ship in side.ships]
    match effect.does:
        case Does.DESTROY:
            hulls = (
                ships if effect.kind is Kind.SHIP else [Hull.seen(view, p) for p in side.planets]
            )
            damage = DAMAGE.index(effect.of)
            return sum(
                h.worth * 0.8**h.unknown for h in hulls if h.defence[damage] <= effect.amount
            )
        case Does.STRIP:
            known = sum(card.kind is effect.kind for ship in ships for card in ship.upgrades)
            return 30 * known + 10 * sum(ship.unknown for ship in ships)
        case Does.EXPOSE:
            return 8 * sum(len(ship.face_down) for ship in side.ships)
        case Does.RECALL:
            return sum(ship.worth for ship in ships)
        case Does.DAMAGE:
            return _DECISIVE if side.hit_points <= effect.amount else 0
        case Does.REPAIR:
            return -min(effect.amount, view.state.pack.hit_points - side.hit_points) / 4
    return 0
