"""Keeping escorts near the marine with the job, and out of his way."""

from engine.core.grid import Square
from engine.hulk.bots.marines.jobs import FLAME, SEAL, SHOOT, Briefing, stance_of
from engine.hulk.bots.marines.map_tables import FAR, chart_of
from engine.hulk.rules.model.state import Piece, State


def lane(state: State, briefing: Briefing, name: str) -> dict[Square, int]:
    """The squares that a marine's job needs clear, with the AP after which he needs each."""
    job, field, _, _ = briefing.duties[name]
    moves, stance = chart_of(state.board).moves, stance_of(state.pieces[name])
    if stance not in field:
        return {}
    total = field[stance]
    squares: dict[Square, int] = {}
    while field[stance]:
        _, stance, flanks = min(moves(stance), key=lambda move: move[0] + field.get(move[1], FAR))
        # A diagonal step needs a square beside it clear too.
        last = [at for at in flanks if all(o == at or o in state.occupied for o in flanks)]
        for square in (*last, stance[0]):
            squares.setdefault(square, total - field[stance])
    squares.pop(state.pieces[name].square, None)
    if job.deed in (FLAME, SHOOT) and (line := state.board.line(stance[0], job.site)):
        squares = dict.fromkeys(line.crossed, total) | squares
    if job.deed in (FLAME, SEAL):
        squares.setdefault(job.site, total)
    return squares


def friends_ahead(state: State, briefing: Briefing, marine: Piece) -> int:
    """How many marines who have yet to move stand on the next few steps of his way."""
    field, moves = briefing.duties[marine.id].field, chart_of(state.board).moves
    stance, names = stance_of(marine), set()
    for _ in range(5):
        if field.get(stance):
            _, stance, flanks = min(
                moves(stance), key=lambda move: move[0] + field.get(move[1], FAR)
            )
            needed = (stance[0], *flanks) if len(flanks) == 1 else (stance[0],)
            names |= {state.occupied.get(at, "") for at in needed}
    others = [state.pieces[name] for name in names & briefing.duties.keys() - {marine.id}]
    return sum(not other.acted for other in others)


def tolls(
    state: State, briefing: Briefing, name: str
) -> tuple[dict[Square, float], dict[Square, float]]:
    """What it costs the squad if this marine stands on a square, and if he sets it alight."""
    standing: dict[Square, float] = {}
    burning: dict[Square, float] = {}
    narrow, bit = chart_of(state.board).narrow, chart_of(state.board).bit
    for runner, duty in briefing.duties.items():
        if duty.leader or not duty.haste or runner not in state.pieces:
            continue
        squares = lane(state, briefing, runner)
        end = max(squares.values(), default=0)
        stride = 5 + state.command_points // 3 - 2 * state.pieces[runner].acted
        queue = 0
        for square, ap in sorted(squares.items(), key=lambda item: item[1]):
            if ap <= 9:
                burning[square] = max(burning.get(square, 0), duty.haste * min(4, 10 - ap))
            if briefing.duties[name].leader:
                delay = max(0, stride + queue - ap) + 0.3
                if ap == end and ap <= stride + 4:
                    delay = max(delay, 1) + 3
                elif not bit[square] & narrow:
                    delay *= 0.4
                standing[square] = standing.get(square, 0) + duty.haste * delay
            queue += state.occupied.get(square, name) in briefing.duties.keys() - {name, runner}
    return standing, burning
