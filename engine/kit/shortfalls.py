"""How far an order for several pieces got, from how far each of them got."""

from collections.abc import Sequence

from engine.core.errors import Futile, Moot, Skipped


def for_one(error: Skipped, named: bool, began: bool) -> Skipped:
    """Each piece that is named must achieve something. Of a whole group, any one may."""
    if isinstance(error, Moot):
        return error
    futile = named and (isinstance(error, Futile) or not began)
    return Futile(str(error)) if futile else Skipped(str(error))


def combined(errors: Sequence[Skipped]) -> Skipped:
    kinds = set(map(type, errors))
    kind = Futile if Futile in kinds else Moot if kinds == {Moot} else Skipped
    return kind("; ".join(dict.fromkeys(map(str, errors))))
