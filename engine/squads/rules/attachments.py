"""Who may bear an attachment, and who may use a card that is played."""

from engine.squads.rules.cards import Design, Kind, Rule
from engine.squads.rules.state import Side, Unit


def bar_to_bearing(card: Design, unit: Design) -> str:
    """Why a unit of this design may never bear the card, or nothing if it may."""
    heavy = "heavy" in card.traits
    if not card.suits(unit):
        return f"{card.name} is only for: {card.for_whom}"
    if card.weapons and "daemon" in unit.traits:
        return f"{unit.name} is a daemon, and daemons take no weapons"
    if "dreadnought" in unit.traits and not heavy:
        return f"{unit.name} is a dreadnought, and takes only heavy weapons"
    if unit.rule is Rule.MOUNTS and not heavy and unit.name not in card.users:
        return f"{unit.name} takes only heavy weapons and cards that name it"
    return ""


def bar_to_attaching(card: Design, unit: Unit) -> str:
    """The same for a unit in play, whose mounts may be full."""
    if bar := bar_to_bearing(card, unit.card):
        return bar
    mounted = sum("heavy" in other.traits for other in unit.attached)
    if "heavy" in card.traits and unit.card.rule is Rule.MOUNTS and mounted >= unit.card.amount:
        return f"{unit} already has the {unit.card.amount} heavy weapons that it can mount"
    return ""


def may_use(card: Design, unit: Design) -> bool:
    return not bar_to_bearing(card, unit) if card.kind is Kind.ATTACHMENT else card.suits(unit)


def needs_user(card: Design) -> bool:
    return card.kind is Kind.ATTACHMENT or bool(card.users)


def users(card: Design, side: Side) -> list[Unit]:
    return [unit for unit in side.units if may_use(card, unit.card)]


def playable(card: Design) -> bool:
    """Whether it can be played as an event, as a weapon can for a single attack."""
    if card.kind is Kind.ATTACHMENT:
        return bool(card.weapons)
    return card.kind is Kind.EVENT and card.rule is not Rule.NEGATE
