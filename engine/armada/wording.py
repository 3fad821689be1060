"""Cards and figures in words."""

import re
from collections.abc import Sequence

from engine.armada.cards import Amounts, Design, Does, Kind
from engine.core.names import plain
from engine.kit.wording import count

PROSE = re.compile(
    r"\?|\b(i|you|we|they|he|she|it|me|us|him|them|your|our|is|are|was|were|be|been|will|would|"
    r"has|have|had|this|that|these|as|so|but|not|again|soon|later|well|in|going|looks|"
    r"tomorrow|tonight|today|please|thanks|luck|safe|nice|fair|along|enough|by|for|of)\b"
)
"""Words that mark a line as a sentence, and so as no order."""
LONGEST_NAME = 4
_AWKWARD = re.compile(
    r"[^\w '-]|[0-9]|\b(?:to|on|onto|with|and|then|face|replacing|all)\b|^(?:a|an|my) "
)
_EFFECTS = {
    Does.DESTROY: "destroys every {kind} whose {of} defence is {amount} or lower",
    Does.STRIP: "destroys every {kind} upgrade in play",
    Does.EXPOSE: "turns every upgrade face up",
    Does.DAMAGE: "costs each player {amount} hit points",
    Does.REPAIR: "gives each player back up to {amount} hit points",
    Does.DRAW: "lets each player draw {cards}",
    Does.DISCARD: "makes each player discard the {cards} held longest",
    Does.CALM: "stops all attacks for {turns}, counting this one and both players'",
    Does.SURGE: "gives each player {amount} more {of} for one turn",
    Does.RECALL: "sends every ship back to its owner's hand, and its upgrades are lost",
}


def spelt(name: str) -> str:
    """A card's name as an order can carry it: run together, if its words would be misread."""
    typed = name.lower()
    odd = PROSE.search(typed) or _AWKWARD.search(typed) or len(typed.split()) > LONGEST_NAME
    return plain(name) if odd else typed


def figures(amounts: Amounts) -> str:
    return ", ".join(f"{n} {name}" for name, n in amounts.items() if n > 0) or "nothing"


def strengths(values: Amounts) -> str:
    """Figures by type of damage."""
    alike = set(values.values())
    return f"{max(alike)} of each type" if len(alike) == 1 else figures(values)


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def effect_of(card: Design) -> str:
    if not (effect := card.effect):
        return "does nothing"
    counted = {"cards": count(effect.amount, "card"), "turns": count(effect.amount, "turn")}
    return _EFFECTS[effect.does].format(**effect._asdict(), **counted)


def rules_of(card: Design, used: int = 0) -> list[str]:
    """All that a card does, a short line for each thing."""
    uses = count(card.uses - used, "use") + (" left" if used else "")
    lines = {
        Kind.PLANET: [f"yields {figures(card.yields)}", f"defence {strengths(card.defence)}"],
        Kind.ANOMALY: [effect_of(card)],
        Kind.SHIP: [f"attack {strengths(card.attack)}", f"defence {strengths(card.defence)}"],
        Kind.WEAPON: [f"attack {strengths(card.attack)}"],
        Kind.SHIELD: [f"adds defence {strengths(card.defence)}"],
        Kind.SCANNER: [f"finds {_either(card.scans)} upgrades", uses],
        Kind.DRIVE: [f"speed {card.speed}", uses],
    }[card.kind]
    lines += [f"a jump costs {count(card.rests, 'turn')} of attack"] if card.rests else []
    return lines + (["planets only"] if card.fits == (Kind.PLANET,) else [])
