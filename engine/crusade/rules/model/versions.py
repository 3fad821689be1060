"""All that differs between the rules versions. A game keeps the one that it began under."""

from typing import NamedTuple


class Version(NamedTuple):
    stone_absorbs: bool
    """The Spirit Stone is armed, and cancels a point of damage. Or it gives back a lost card."""
    secret_discards: bool
    """The order in which the Exarch gives up his cards is sealed."""
    token_in_groups: bool
    """`all` and `blips` move the equipment token too, so that it passes for a blip."""
    doubles_at_need: bool
    """A las-cannon told to shoot a figure puts both its shots into one, if one could not hurt."""
    hashes_wording: bool
    """The sentence that ends a game is part of its position, so its words can never change."""


VERSIONS = {
    1: Version(
        stone_absorbs=False,
        secret_discards=False,
        token_in_groups=False,
        doubles_at_need=False,
        hashes_wording=True,
    ),
    2: Version(
        stone_absorbs=True,
        secret_discards=True,
        token_in_groups=True,
        doubles_at_need=True,
        hashes_wording=False,
    ),
}
