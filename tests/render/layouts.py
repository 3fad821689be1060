"""Reads a laid-out card table as a player would."""

from itertools import combinations

from pbem.render.art.shapes import Text
from pbem.render.cards.page import lay_out
from pbem.render.lettering import measure


def cards_of(scene):
    return [placed for placed in lay_out(scene).placed if placed.card]


def lines(tile):
    """Each line of type, with the left, top, right and bottom of its capitals."""
    for stamp in tile.stamps:
        for text in stamp.art:
            if isinstance(text, Text):
                width = min(text.room, measure(text.words, text.size))
                left = stamp.x + text.at[0] - (text.align == "centre") * width / 2
                y = stamp.y + text.at[1]
                yield text.words, (left, y - text.size * 0.4, left + width, y + text.size * 0.4)


def said(*tiles):
    return " ".join(words for tile in tiles for words, _ in lines(tile))


def words(scene):
    return said(*(placed.tile for placed in lay_out(scene).placed))


def area(placed):
    return placed.x, placed.y, placed.x + placed.tile.width, placed.y + placed.tile.height


def apart(first, second):
    return any(first[n + 2] <= second[n] or second[n + 2] <= first[n] for n in (0, 1))


def assert_tidy(scene, wide=False):
    """No card, heading or word covers another or is cut off."""
    layout = lay_out(scene, wide=wide)
    shown = [placed for placed in layout.placed if placed.card or said(placed.tile)]
    for first, second in combinations(shown, 2):
        assert apart(area(first), area(second)), (said(first.tile), said(second.tile))
    for placed in shown:
        left, top, right, bottom = area(placed)
        assert 0 <= left < right <= layout.width
        assert 0 <= top < bottom <= layout.height
        written = list(lines(placed.tile))
        for line, (left, top, right, bottom) in written:
            assert 0 <= left <= right <= placed.tile.width, line
            assert 0 <= top < bottom <= placed.tile.height, line
        for (first, here), (second, there) in combinations(written, 2):
            assert apart(here, there), (first, second)
