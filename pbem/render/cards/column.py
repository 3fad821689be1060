"""Sets a card's words down its face, from the top."""

from pbem.render.art.colours import INK
from pbem.render.art.shapes import Colour, Shape, Stamp, box
from pbem.render.cards.paints import NOTE, SHADE
from pbem.render.cards.tiles import centred, flush, tag, tag_width
from pbem.render.lettering import legible, measure, wrap

_LEADING = 1.14
_LABEL, _VALUE = 10.5, 14
_TAG = 10.5


class Column:
    def __init__(self, left: float, room: float, y: float) -> None:
        self.left, self.room, self.y = left, room, y
        self.panels: list[Shape] = []
        self.stamps: list[Stamp] = []

    def heading(self, words: str, size: float, colour: Colour = INK, bold: bool = True) -> None:
        x = self.left + self.room / 2
        for line in wrap(legible(words), size, self.room):
            self.stamps.append(centred(line, x, self._line(size), size, colour, self.room, bold))

    def prose(self, words: str, size: float, colour: Colour = INK, bold: bool = False) -> None:
        for line in wrap(legible(words), size, self.room):
            y = self._line(size)
            self.stamps.append(flush(line, self.left, y, size, colour, self.room, bold))

    def rule(self) -> None:
        self.panels.append(box(self.left, self.y + 1, self.left + self.room, self.y + 1.5, SHADE))
        self.y += 3

    def tags(self, labels: tuple[str, ...], fill: Colour, ink: Colour, size: float = _TAG) -> None:
        x = self.room
        for label in labels:
            for line in wrap(legible(label), size, self.room - 2):
                width = tag_width(line, size, self.room)
                if x + width > self.room:
                    x, self.y = 0, self.y + size * 1.2 + 1.5
                art = tag(line, size, self.room, fill, ink)
                self.stamps.append(Stamp(art, self.left + x, self.y - size * 1.2))
                x += width + 2

    def stats(self, stats: tuple[tuple[str, str], ...]) -> None:
        """In cells side by side, or a line each if that is no taller."""
        if not stats:
            return
        pairs = [(legible(label), legible(value)) for label, value in stats]
        widest = max(max(measure(name, _LABEL), measure(value, _VALUE)) for name, value in pairs)
        across = min(len(pairs), int(self.room / (widest * 0.8 + 3)))
        self.y += 1
        if across < 2:
            for label, value in pairs:
                self._stat_line(label, value)
            return
        rows = -(-len(pairs) // across)
        across = -(-len(pairs) // rows)
        pitch = (self.room + 1) / across
        for place, (label, value) in enumerate(pairs):
            x, y = self.left + place % across * pitch, self.y + place // across * 27
            middle = x + (pitch - 1) / 2
            self.panels.append(box(x, y, x + pitch - 1.5, y + 25.5, SHADE))
            self.stamps.append(centred(label, middle, y + 6.5, _LABEL, INK, pitch - 2.5, False))
            self.stamps.append(centred(value, middle, y + 18.5, _VALUE, INK, pitch - 2.5))
        self.y += rows * 27

    def _stat_line(self, label: str, value: str) -> None:
        top, width = self.y, measure(value, 12)
        if width + measure(label, 11) * 0.85 + 7 > self.room:
            self.prose(label, _LABEL, NOTE)
            self.prose(value, 11, bold=True)
        else:
            y, right = self._line(12.5), self.left + self.room - 2
            self.stamps.append(
                flush(label, self.left + 2, y, 11, INK, self.room - width - 7, False)
            )
            self.stamps.append(flush(value, right - width, y, 12, INK, width))
        self.panels.append(box(self.left, top, self.left + self.room, self.y - 0.5, SHADE))
        self.y += 1

    def _line(self, size: float) -> float:
        """The middle of the next line."""
        self.y += size * _LEADING
        return self.y - size * _LEADING / 2
