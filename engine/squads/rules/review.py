"""Why a new game should not use a pack. A save is not asked, so this may grow stricter."""

from collections.abc import Iterator

from engine.core.errors import Fault
from engine.core.names import plain
from engine.squads.rules.attachments import may_use, needs_user
from engine.squads.rules.cards import Kind
from engine.squads.rules.pack import Pack


def review(pack: Pack) -> Iterator[Fault]:
    rows = {(plain(row["deck"]), plain(row["card"])): n for n, row in enumerate(pack.cards)}
    for name, race in pack.races.items():
        units = [card for card in race.designs.values() if card.kind is Kind.UNIT]
        if not units:
            yield Fault(("cards",), f"the {name} deck has no unit, so it could never fight")
            continue
        for card in race.designs.values():
            if needs_user(card) and not any(may_use(card, unit) for unit in units):
                cause = f"for: no unit of the {name} deck could ever use {card.name}"
                yield Fault(("cards", rows[name, plain(card.name)], "for"), cause)
