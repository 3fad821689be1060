"""Pure rules: no I/O, clock, global generator, mail, cryptography or drawing.

The names here are all that a game in another package needs, and they will keep working.
Whatever is imported from a module below this one may change.
"""

from engine.core.cards import Backdrop, Card, Emblem, Row, Spread, Tabletop
from engine.core.chance import Chance, Handle, Question, Seat, Value
from engine.core.errors import Fault, Halted, Illegal, ScenarioError, Skipped, Unreadable
from engine.core.game import (
    END,
    RESIGN,
    Action,
    Aim,
    Batch,
    Bot,
    Die,
    Game,
    Option,
    Outcome,
    Setup,
    Status,
    Told,
    View,
)
from engine.core.grid import Facing, Square
from engine.core.scenario import Scenario, Section, validate
from engine.core.scene import (
    Badge,
    Barrier,
    Edge,
    Feature,
    Figure,
    Grid,
    Livery,
    Mark,
    Panel,
    Piece,
    Scene,
    Sector,
    Trail,
)
from engine.core.settings import Setting

__all__ = [
    "END",
    "RESIGN",
    "Action",
    "Aim",
    "Backdrop",
    "Badge",
    "Barrier",
    "Batch",
    "Bot",
    "Card",
    "Chance",
    "Die",
    "Edge",
    "Emblem",
    "Facing",
    "Fault",
    "Feature",
    "Figure",
    "Game",
    "Grid",
    "Halted",
    "Handle",
    "Illegal",
    "Livery",
    "Mark",
    "Option",
    "Outcome",
    "Panel",
    "Piece",
    "Question",
    "Row",
    "Scenario",
    "ScenarioError",
    "Scene",
    "Seat",
    "Section",
    "Sector",
    "Setting",
    "Setup",
    "Skipped",
    "Spread",
    "Square",
    "Status",
    "Tabletop",
    "Told",
    "Trail",
    "Unreadable",
    "Value",
    "View",
    "validate",
]
