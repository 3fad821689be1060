"""A scene in plain text.

No line starts with an id or with one of | > : } #, so none reads as an order or as a quotation.
"""

from engine.core.cards import Tabletop
from engine.core.scene import Scene
from pbem.render.text.cards import table_text
from pbem.render.text.corridors import corridor_text
from pbem.render.text.floorplan import plan_text


def draw_text(scene: Scene) -> str:
    if isinstance(scene, Tabletop):
        return table_text(scene)
    return plan_text(scene) if scene.partitioned else corridor_text(scene)
