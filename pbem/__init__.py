"""A referee for games played by email. Everything that touches the world is in this package."""

from typing import TYPE_CHECKING, Any

from pbem.errors import Problem

if TYPE_CHECKING:
    from pbem.player.saves import verify_save

__all__ = ["Problem", "verify_save"]


def __getattr__(name: str) -> Any:
    """Import on first use, because a run with no mail must start quickly."""
    if name == "verify_save":
        from pbem.player.saves import verify_save

        return verify_save
    raise AttributeError(f"module 'pbem' has no attribute '{name}'")
