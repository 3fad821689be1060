"""What the narration, the status and the picture call things."""

from collections import Counter
from collections.abc import Iterable

from engine.core.chance import Seat, Value
from engine.crusade.rules.model.cards import CARDS
from engine.crusade.rules.model.decks import EVENT_CARDS
from engine.crusade.rules.model.dice import Roll
from engine.crusade.rules.model.events import Who
from engine.crusade.rules.model.figures import ALIEN, EQUIPMENT, FIGURES, LEADERS
from engine.crusade.rules.model.weapons import WEAPONS
from engine.kit.wording import listed


def side_name(seat: Seat) -> str:
    return seat.replace("-", " ").title()


def level_name(level: str) -> str:
    return level.replace("-", " ").title()


def card_name(card: str) -> str:
    return CARDS[card].name if card in CARDS else EVENT_CARDS[card].name


def card_with_effect(card: str) -> str:
    return f"{card_name(card)} ({CARDS[card].text if card in CARDS else EVENT_CARDS[card].text})"


def thing_name(thing: str) -> str:
    """A weapon or a card."""
    return WEAPONS[thing].name if thing in WEAPONS else card_name(thing)


def token_name(token: Value) -> str:
    """What a blip is. A forged log may give any value."""
    if token == EQUIPMENT:
        return "equipment token"
    return FIGURES[token].name if isinstance(token, str) and token in FIGURES else "unknown token"


def named(piece: Who) -> str:
    """A piece's id, after its kind where that helps: "Ork O2", "Exarch EX", "W3"."""
    plain = piece.seat != ALIEN and piece.kind not in LEADERS
    return piece.id if plain else f"{FIGURES[piece.kind].name} {piece.id}"


def counted(number: int, noun: str) -> str:
    single = abs(number) == 1 or noun == "Gretchin"
    return f"{number} {noun}{'' if single else 's'}"


def tally(nouns: Iterable[str]) -> str:
    return listed(counted(number, noun) for noun, number in Counter(nouns).most_common())


def sentence(words: str) -> str:
    return words[0].upper() + words[1:] + ("" if words.endswith("!") else ".")


def thrown(roll: Roll) -> str:
    """Every die of a roll, heavy ones first: "3+0 = 3 on 1H+1L"."""
    places = sorted(range(len(roll.final)), key=lambda place: roll.pool.dice[place])
    shown = "+".join(str(roll.final[place]) for place in places)
    if roll.pool.dropped:
        lost = sorted(roll.final, reverse=True)[: roll.pool.dropped]
        shown += f" less the best ({', '.join(map(str, lost))})"
    if len(places) > 1 or roll.pool.dropped:
        shown += f" = {roll.total}"
    if not roll.rerolled:
        return f"{shown} on {roll.pool}"
    again = listed(str(roll.final[place]) for place in roll.rerolled)
    blanks = "a blank" if len(roll.rerolled) == 1 else f"{len(roll.rerolled)} blanks"
    return f"{shown} on {roll.pool} ({blanks} re-rolled to {again})"
