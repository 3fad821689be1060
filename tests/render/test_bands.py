import io
import zlib
from random import Random

from PIL import Image

from pbem.render.bands import deflate, png_file, share_out
from pbem.render.keeping import kept
from pbem.render.palettes import palette


def test_bands_deflated_apart_make_one_sound_png():
    whole = Image.frombytes("P", (301, 400), Random(0).randbytes(301 * 400))
    bands = [deflate(whole.crop((0, a, 301, b))) for a, b in ((0, 1), (1, 290), (290, 400))]
    file = png_file(bands, palette([f"#{shade:02x}0000" for shade in range(256)], []))
    Image.open(io.BytesIO(file)).verify()
    assert Image.open(io.BytesIO(file)).tobytes() == whole.tobytes()
    # Pillow stops reading at the last pixel, but a mail client may insist on the checksum.
    assert len(zlib.decompress(file[file.index(b"IDAT") + 4 :])) == 302 * 400


def test_a_thing_goes_to_every_band_that_it_touches():
    things = [("above", 1, -9, 9), ("snug", 2, 0, 10), ("tall", 3, -5, 99), ("below", 4, 20, 5)]
    assert share_out(things, [0, 10, 20]) == [
        (("snug", 2, 0), ("tall", 3, -5)),
        (("tall", 3, -15),),
    ]


def test_what_is_kept_is_let_go_when_it_weighs_too_much():
    made = []

    @kept(1, lambda _: 400_000)
    def make(name):
        made.append(name)

    for name in "ababcca":
        make(name)
    assert made == list("abca")
