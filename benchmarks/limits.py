"""Inputs that ask too much, each through the real command in a fresh process.

python -m benchmarks.limits [WORD]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.club import Club
from tests.support.excess import CASES, crowd


def measure(words: list[str]) -> tuple[float, float, int]:
    """CPU seconds, peak megabytes, and the exit code."""
    # A child's peak starts at its parent's, so a small process stands between the two.
    between = "import os, sys; _, code, used = os.wait4(os.spawnv(1, sys.argv[1], sys.argv[1:]), 0)"
    between += (
        "; print(used.ru_utime + used.ru_stime, used.ru_maxrss, os.waitstatus_to_exitcode(code))"
    )
    command = [sys.executable, "-c", between, sys.executable, "-m", "pbem", *words]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds, peak, code = map(float, printed.splitlines()[-1].split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), int(code)


def main(wanted: str = "") -> None:
    print("| Input | CPU seconds | Peak MB | Exit |\n|---|---|---|---|")
    for name, (prepare, _) in CASES.items():
        if wanted in name:
            with tempfile.TemporaryDirectory() as folder:
                seconds, peak, code = measure(list(map(str, prepare(Club(Path(folder))))))
            print(f"| {name} | {seconds:.1f} | {peak:.0f} | {code} |", flush=True)
    if wanted in "polling":
        with tempfile.TemporaryDirectory() as folder:
            poll(Club(Path(folder)))


def poll(club: Club) -> None:
    """Fifty pages ask `pbem serve` for news once a second, for ten seconds."""
    port, pages = crowd(club)
    command = [sys.executable, "-m", "pbem", "--home", str(club.home), "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout and server.stdout.readline()
            statuses, busy = [], 0.0
            for _ in range(10):
                start = time.perf_counter()
                statuses += [page.ask("stamp").status for page in pages]
                busy += (taken := time.perf_counter() - start)
                time.sleep(max(0, 1 - taken))
            status = Path(f"/proc/{server.pid}/status")
            peak = status.read_text().split("VmHWM:")[1].split()[0] if status.exists() else 0
        finally:
            server.terminate()
    refused = sum(status != 200 for status in statuses)
    what = f"50 seats polling at one address: {refused} of 500 refused, {busy:.1f} s of waiting"
    print(f"| {what} | | {int(peak) / 1e3:.0f} | |")


if __name__ == "__main__":
    main(*sys.argv[1:])
