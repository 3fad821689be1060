import io

from PIL import Image, ImageChops, ImageSequence

from engine.core.cards import Card
from engine.core.scene import Figure, Piece
from pbem.render import draw_png
from pbem.render.gif import Slide, draw_gif
from tests.render.scenes import room
from tests.render.tables import table


def frames(*slides):
    animation = Image.open(io.BytesIO(draw_gif(slides)))
    assert animation.info["loop"] == 0
    return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(animation)]


def test_each_frame_is_its_scene_with_nothing_left_from_a_larger_one():
    crowded = room(pieces=(Piece("M1", Figure.TROOPER, (2, 2)),))
    scenes = (room(), crowded, table(Card("Axe")), room())
    shown = [frame for frame, _ in frames(*(Slide(scene, "Step", "Words") for scene in scenes))]
    pictures = [
        Image.open(io.BytesIO(draw_png(scene, wide=True))).convert("RGB") for scene in scenes
    ]
    top = shown[0].height - max(picture.height for picture in pictures)
    for frame, picture in zip(shown, pictures, strict=True):
        left = (frame.width - picture.width) // 2
        under = frame.crop((left, top, left + picture.width, top + picture.height))
        assert ImageChops.difference(under, picture).getbbox() is None
    first, last = (frame.crop((0, top, *frame.size)) for frame in (shown[0], shown[-1]))
    assert ImageChops.difference(first, last).getbbox() is None


def test_a_long_caption_keeps_off_the_board_and_stays_for_longer():
    slides = (Slide(room(), "Step", words) for words in ("", "Zoë fires. " * 99, ""))
    (bare, glance), (wordy, reading), (_, last) = frames(*slides)
    caption = ImageChops.difference(bare, wordy).getbbox()
    assert 100 < caption[3] <= bare.height - Image.open(io.BytesIO(draw_png(room()))).height
    assert 0 < glance < reading < last
