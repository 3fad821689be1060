"""A palette PNG put together from bands of rows.

Deflating is the dearest part of a picture, and most of its rows were in an earlier one. Pillow
writes only whole pictures; a band that is deflated by itself can be kept, and used at any height.
"""

import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x9c", b"\x03\x00"
_ADLER_BASE = 65521

_T = TypeVar("_T")
Contents: TypeAlias = tuple[tuple[_T, int, int], ...]
"""The things in a band, from the bottom up, each with its corner's place in the band."""


class Band(NamedTuple):
    width: int
    height: int
    deflated: bytes
    checksum: int
    """The Adler-32 of its scanlines."""


def share_out(things: Iterable[tuple[_T, int, int, int]], seams: list[int]) -> list[Contents[_T]]:
    """Gives each thing, at x and y and so high, to the bands between the seams that it touches."""
    bands: list[list[tuple[_T, int, int]]] = [[] for _ in seams[1:]]
    for thing, x, y, height in things:
        first = bisect_right(seams, y, lo=1) - 1
        for place in range(first, bisect_left(seams, y + height, hi=len(bands))):
            bands[place].append((thing, x, y - seams[place]))
    return list(map(tuple, bands))


def deflate(image: Image.Image, *, quick: bool = False) -> Band:
    """`quick` takes a third of the time, and a fifth more bytes."""
    # A scanline starts with the number of its filter, and the margin gives each a 0, for none.
    lines = image.crop((-1, 0, *image.size)).tobytes()
    packer = zlib.compressobj(3 if quick else 6, wbits=-zlib.MAX_WBITS)
    deflated = packer.compress(lines) + packer.flush(zlib.Z_SYNC_FLUSH)
    return Band(*image.size, deflated, zlib.adler32(lines))


def png_file(bands: Sequence[Band], palette: Image.Image) -> bytes:
    """The bands from the top down. They are all of one width."""
    size = bands[0].width, sum(band.height for band in bands)
    stream = (_ZLIB_HEADER, *(band.deflated for band in bands), _LAST_BLOCK, _checksum(bands))
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBB3x", *size, _BITS, _INDEXED)),
        _chunk(b"PLTE", bytes(palette.getpalette() or ())),
        _chunk(b"IDAT", b"".join(stream)),
        _chunk(b"IEND", b""),
    )
    return _SIGNATURE + b"".join(chunks)


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the scanlines. Python's zlib lacks `adler32_combine`."""
    low, high = 1, 0
    for band in bands:
        high += (band.checksum >> 16) + (low - 1) * (band.width + 1) * band.height
        low += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
