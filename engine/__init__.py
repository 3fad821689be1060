"""Pure rules: no I/O, clock, global generator, mail, cryptography or drawing.

The names here are what a game in another package builds on.
"""

from engine.core.chance import Chance
from engine.core.errors import Fault, Halted, Illegal, ScenarioError, Skipped, Unreadable
from engine.core.game import Action, Batch, Die, Game, Option, Outcome, Setup, Status, Told, View
from engine.core.scenario import Scenario

__all__ = [
    "Action",
    "Batch",
    "Chance",
    "Die",
    "Fault",
    "Game",
    "Halted",
    "Illegal",
    "Option",
    "Outcome",
    "Scenario",
    "ScenarioError",
    "Setup",
    "Skipped",
    "Status",
    "Told",
    "Unreadable",
    "View",
]
