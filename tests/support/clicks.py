"""Options as the browser picks them: the aim's first, and then the piece's own."""

from engine.core.grid import square_name


def on_offer(table, piece):
    view = table.view(table.to_act[0])
    aim = table.game.aim(view, square_name(piece) if isinstance(piece, tuple) else piece)
    return [*aim.options, *(o for o in table.game.options(view) if o.piece == piece)]


def click(table, piece, *names):
    """The most useful order for a piece, at the spot that has these names."""
    return next((option for option in on_offer(table, piece) if option.target in names), None)


def reach(table, piece):
    """The first journey to each square."""
    journeys = [o for o in on_offer(table, piece) if o.order.split()[1] in ("goto", "move")]
    return {o.target: o for o in journeys[::-1] if isinstance(o.target, tuple)}
