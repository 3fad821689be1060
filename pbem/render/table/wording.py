"""What the picture and the text both need to say of cards."""

from collections.abc import Iterator

from engine.core.cards import Card, Spread

FACE_DOWN = "face down"
EMPTY = "no cards"


def attachments(card: Card) -> Iterator[Card]:
    """Those attached to its attachments too."""
    for one in card.attached:
        yield one
        yield from attachments(one)


def lies_on(card: Card, spread: Spread) -> bool:
    x, y = card.square or (0, 0)
    return 1 <= x <= spread.width and 1 <= y <= spread.height
