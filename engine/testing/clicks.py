"""Checks on what the browser lets a player point at."""

from engine.core.cards import Spread
from engine.core.grid import Square, square_name
from engine.core.scene import Grid, Scene
from engine.core.syntax import order_lines
from engine.testing.moment import Moment, blaming, require


def spots(scene: Scene | None) -> set[str | Square]:
    """All that can be clicked on."""
    found: set[str | Square] = set()
    if isinstance(scene, Grid):
        pieces = [*scene.pieces, *(piece for mark in scene.marks for piece in mark.waiting)]
        found.update(scene.floor, (piece.id for piece in pieces))
        found.update((mark.label for mark in scene.marks), (each.label for each in scene.barriers))
    elif scene:
        for zone in scene.zones:
            found.update(card.id for card in zone.cards)
            if isinstance(zone, Spread):
                found.update((x + 1, y + 1) for x in range(zone.width) for y in range(zone.height))
    return found - {""}


def a_click_gives_orders_that_are_taken(moment: Moment) -> None:
    table, game, seat = moment.table, moment.table.game, moment.mover()
    view = table.view(seat)
    options, drawn = game.options(view), spots(game.scene(view, []))
    pieces = dict.fromkeys(option.piece for option in options if option.piece)
    own = [square_name(piece) if isinstance(piece, tuple) else piece for piece in pieces]
    aims = [game.aim(view, name) for name in moment.some(own, 2)]
    aimed = [option for aim in aims for option in aim.options]
    for option in (*options, *aimed):
        for spot in filter(None, (option.piece, option.target)):
            require(spot in drawn, f"{option.order!r} points at {spot!r}, which `scene` lacks")
    require(all(aim.sight <= drawn for aim in aims), "`aim` sees squares that `scene` lacks")

    others = sorted(spot for spot in drawn if isinstance(spot, str) and spot not in own)
    clicked = moment.some(aimed, 4)
    for name in ("", "0,0", "99,99", "\u2603" * 99, *moment.some(others, 3)):
        with blaming(f"`aim` must take any string, such as {name[:9]!r}"):
            clicked += game.aim(view, name).options[:1]
    for option in clicked:
        with blaming(f"`aim` offers {option.order!r}, which cannot be played"):
            table.preview(seat, order_lines(option.order))
    public = table.view(None)
    require(not any(game.aim(public, n).options for n in own[:1]), "`aim` gives the public orders")
