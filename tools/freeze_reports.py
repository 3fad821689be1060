"""Keep a home with the reports that one version sent, for later versions to read replies to.

Run it in a checkout of that version: PYTHONPATH=. python THIS_FILE ARCHIVE.tar.xz
"""

import sys
import tarfile
from email import message_from_bytes, policy
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.club import Club, letter

SCENARIOS = {
    "hulk/first-contact": ("marines", "genestealers"),
    "crusade/retrieval": ("eldar", "alien"),
    "armada/sector": ("red", "blue"),
    "squads/skirmish": ("north", "south"),
    "spacewar/attack": ("red", "blue"),
}


def _without_files(raw: bytes) -> bytes:
    mail = message_from_bytes(raw, policy=policy.default)
    for part in mail.walk():
        if part.get_filename():
            part.set_payload("")
    return bytes(mail)


with TemporaryDirectory() as folder, tarfile.open(sys.argv[1], "w:xz") as archive:
    club, reports = Club(Path(folder)), Path(folder, "reports")
    reports.mkdir()
    for scenario, (seat, other) in SCENARIOS.items():
        for turns in (0, 3):
            game = f"{scenario.partition('/')[0]}{turns}"
            club("player", "add", address := f"ann.{game}@one.test")
            seats = (f"--seat={seat}={address}", f"--seat={other}=bot:random")
            club("new", scenario, "--id", game, *seats)
            report = club.run()[-1]
            for _ in range(turns):
                report = club.send(letter(address, "auto", f"Re: {report.subject}"))[-1]
            (reports / f"{game}.{seat}.eml").write_bytes(_without_files(report.raw))
    for name in ("home/pbem.toml", "home/referee.sqlite", "reports"):
        archive.add(Path(folder, name), name)
