"""The win rates in docs/computer-players.md. Every figure comes from `pbem sim`.

python -m benchmarks.strength [balance] [random] [greedy] [expert]
"""

import json
import subprocess
import sys
from collections.abc import Sequence

from pbem.catalog.campaigns import campaign_ids, load_campaign
from pbem.player.simulation import interval

SEED = 20_000
"""Tuning uses seeds below 1,000."""
SEATS = ("marines", "genestealers")
MISSIONS = [
    m.id for c in campaign_ids() if c.startswith("hulk/") for m in load_campaign(c).missions
]
EXPERT_MISSIONS = [
    f"hulk/{name}"
    for name in (
        "first-contact",
        "black-box",
        "long-gallery",
        "rat-holes",
        "three-keys",
        "false-echoes",
    )
]


def sim(mission: str, games: int, bots: Sequence[str]) -> dict[str, int]:
    words = ["sim", mission, f"--games={games}", f"--seed={SEED}", "--json"]
    words += [f"--bot={seat}={bot}" for seat, bot in zip(SEATS, bots, strict=True)]
    done = subprocess.run([sys.executable, "-m", "pbem", *words], capture_output=True, check=True)
    wins: dict[str, int] = json.loads(done.stdout)["wins"]
    return wins


def rate(wins: int, games: int) -> str:
    low, high = interval(wins, games)
    return f"{wins / games:.0%} ({low * 100:.0f}-{high * 100:.0f})"


def balance() -> None:
    for mission in MISSIONS:
        wins = sim(mission, 100, ("tactical", "tactical"))
        print(
            f"| `{mission}` | {' | '.join(rate(wins[seat], 100) for seat in SEATS)} |", flush=True
        )


def contest(
    bot: str, rival: str, missions: Sequence[str], games: int, seats: Sequence[str]
) -> None:
    """`bot` takes each of `seats` in turn, on the same seeds."""
    won = {
        seat: sum(
            sim(mission, games, [bot if other == seat else rival for other in SEATS])[seat]
            for mission in missions
        )
        for seat in seats
    }
    each = games * len(missions)
    cells = [rate(won[seat], each) if seat in won else "" for seat in SEATS]
    total = each * len(seats)
    row = [f"`{bot}` against `{rival}`", str(total), *cells, rate(sum(won.values()), total)]
    print(f"| {' | '.join(row)} |", flush=True)


PARTS = {
    "balance": balance,
    "random": lambda: contest("tactical", "random", MISSIONS, 20, SEATS[:1]),
    "greedy": lambda: contest("tactical", "greedy", MISSIONS, 20, SEATS),
    "expert": lambda: contest("expert", "tactical", EXPERT_MISSIONS, 40, SEATS),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
