"""An order for several pieces, such as `all`: how far it got, from how far each of them got."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.core.errors import Futile, Moot, Skipped
from engine.core.game import Action


@dataclass(slots=True)
class Group:
    """Each piece that is named must achieve something. Of the others, any one may."""

    acted: bool = False
    shortfalls: list[Skipped] = field(default_factory=list)

    def obey(self, actions: Iterator[Action], named: bool) -> Iterator[Action]:
        """One piece's actions. If it falls short, the next piece still has its go."""
        began = False
        try:
            for action in actions:
                yield action
                self.acted = began = True
        except Skipped as error:
            self.fall_short(error, named, began)

    def fall_short(self, error: Skipped, named: bool, began: bool = False) -> None:
        futile = named and (isinstance(error, Futile) or not began)
        kind = Moot if isinstance(error, Moot) else Futile if futile else Skipped
        self.shortfalls.append(kind(str(error)))


def combined(errors: Sequence[Skipped]) -> Skipped:
    kinds = set(map(type, errors))
    kind = Futile if Futile in kinds else Moot if kinds == {Moot} else Skipped
    return kind("; ".join(dict.fromkeys(map(str, errors))))
