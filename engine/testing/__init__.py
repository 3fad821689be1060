"""The conformance suite: what every game must do, checked under random legal play.

    check_game(MyGame(), tomllib.loads(scenario_text))

It needs no test framework, and does no I/O.
"""

from engine.testing.moment import Nonconforming
from engine.testing.suite import check_game

__all__ = ["Nonconforming", "check_game"]
