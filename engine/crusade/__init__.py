"""Space Crusade: Eldar Attack. An Eldar squad boards a hulk that the Alien holds."""

from engine.crusade.game import EldarAttack

__all__ = ["EldarAttack"]
