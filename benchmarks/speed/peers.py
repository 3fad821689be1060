"""The same kinds of work, done by python-chess and by diplomacy."""

import io
from functools import cache
from random import Random

import chess
import chess.pgn
import diplomacy

from benchmarks.speed.figures import Watch

_CHESS_GAMES = 40
_LONGEST = 160
"""In plies. Random games run on into bare endings, which are quicker than any real game."""


def _random_game(generator: Random) -> chess.Board:
    board = chess.Board()
    while len(board.move_stack) < _LONGEST and (moves := list(board.legal_moves)):
        board.push(generator.choice(moves))
    return board


def chess_play(watch: Watch) -> float:
    """Plies a second: list the legal moves, and make one."""
    generator = Random(0)
    with watch:
        plies = sum(len(_random_game(generator).move_stack) for _ in range(_CHESS_GAMES))
    return plies / watch.seconds


@cache
def _pgn() -> tuple[str, int]:
    boards = [_random_game(Random(seed)) for seed in range(_CHESS_GAMES)]
    games = (str(chess.pgn.Game.from_board(board)) for board in boards)
    return "\n\n".join(games), sum(len(board.move_stack) for board in boards)


def chess_reading(watch: Watch) -> float:
    """Plies a second: read PGN, which checks each move."""
    text, plies = _pgn()
    file = io.StringIO(text)
    with watch:
        while chess.pgn.read_game(file):
            pass
    return plies / watch.seconds


def diplomacy_phase(watch: Watch, phases: int = 12) -> float:
    """Milliseconds to list the orders, take each power's, judge them, and draw two maps."""
    game, generator = diplomacy.Game(), Random(0)
    with watch:
        for _ in range(phases):
            possible = game.get_all_possible_orders()
            for power in game.powers:
                places = [at for at in game.get_orderable_locations(power) if possible[at]]
                game.set_orders(power, [generator.choice(sorted(possible[at])) for at in places])
            game.render()
            game.process()
            game.render()
    return watch.seconds / phases * 1000
