"""The two sides, this checkout and the release, each driven by the `pbem` command alone."""

import json
import mailbox
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

RELEASE = "52f0aae"
CHECKOUT = Path(__file__).resolve().parents[2]
REFEREE = "referee@club.test"
_UNSEEN = re.compile(r"<(head|style)\b.*?</\1>|<[^>]*>", re.DOTALL)


def unpack_release() -> Path:
    """Its own metadata comes first on its path, so that it finds its own games."""
    root = CHECKOUT / ".venv" / f"release-{RELEASE}"
    metadata = root / "pbem-0.1.0.dist-info"
    if not (metadata / "entry_points.txt").exists():
        metadata.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=root, check=True)
        project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
        games = [f"{name} = {to}" for name, to in project["entry-points"]["pbem.games"].items()]
        (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: pbem\nVersion: 0.1.0\n")
        (metadata / "entry_points.txt").write_text("\n".join(["[pbem.games]", *games]))
    return root


def environment(root: Path) -> dict[str, str]:
    """Compiled modules are kept, as they are under cron."""
    return os.environ | {"PYTHONPATH": str(root), "PYTHONDONTWRITEBYTECODE": ""}


class Result(NamedTuple):
    output: str
    seconds: float
    transactions: list[float]
    files: list[str]


class Worker(subprocess.Popen[str]):
    """A child process that runs commands with the code in `root`."""

    def __init__(self, root: Path, profile: int = 0) -> None:
        command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), str(profile)]
        pipe = subprocess.PIPE
        super().__init__(command, env=environment(root), stdin=pipe, stdout=pipe, text=True)
        self.commands = 0

    def __call__(self, *args: object, trace: bool = False) -> Result:
        self.commands += 1
        request = [list(map(str, args)), str(self.commands), trace]
        print(json.dumps(request), file=self.stdin, flush=True)
        if not (line := self.stdout.readline()):
            raise RuntimeError(f"this failed: pbem {' '.join(request[0])}")
        return Result(*json.loads(line))


class Side:
    """A referee's home and its players, who have a process of their own so as to warm no cache."""

    def __init__(self, root: Path, folder: Path, referee: Worker, players: Worker) -> None:
        self.root, self.home, self.referee, self.players = root, folder / "home", referee, players
        self.waiting: dict[str, EmailMessage] = {}
        """The report of each player whose move it is."""
        self.largest_report = self.games = 0
        self.words: list[tuple[int, bool]] = []
        """For each report: the words of its HTML, and whether its seat must move."""
        referee("init", self.home, "--address", REFEREE)

    def start(self, scenario: str, seats: tuple[str, ...]) -> None:
        self.games += 1
        options = ["--id", f"game{self.games}", "--deadline", "3d"]
        for seat in seats:
            address = f"{seat}{self.games}@club.test"
            self.referee("--home", self.home, "player", "add", address)
            options += ["--seat", f"{seat}={address}"]
        self.referee("--home", self.home, "new", scenario, *options)
        self.run()

    def run(self, trace: bool = False) -> Result:
        result = self.referee("--home", self.home, "run", trace=trace)
        sent = mailbox.Maildir(self.home / "mail" / "out")
        assert len(sent), "the referee sent nothing"
        for key in sorted(sent.keys(), key=lambda key: sent.get_message(key).get_date()):
            data = sent.get_bytes(key)
            # It is sent with CRLF.
            self.largest_report = max(self.largest_report, len(data) + data.count(b"\n"))
            report = message_from_bytes(data, policy=policy.default)
            assert "Not played" not in report["Subject"], report.get_body(("plain",)).get_content()
            self.waiting.pop(report["To"], None)
            if to_move := "Your move" in report["Subject"]:
                self.waiting[report["To"]] = report
            if any(part.get_filename("").endswith(".pbem") for part in report.walk()):
                html = report.get_body(("html",)).get_content()
                self.words.append((len(unescape(_UNSEEN.sub(" ", html)).split()), to_move))
        sent.clear()
        return result

    def move(self, orders: str = "", trace: bool = False) -> Result:
        """One plain reply, by default with the orders of `pbem hint`, and the run that plays it."""
        report = self.waiting.pop(min(self.waiting))
        if not orders:
            saved = self.home.with_name("report.eml")
            saved.write_bytes(bytes(report))
            orders = self.players("hint", saved).output
        reply = EmailMessage()
        reply["From"], reply["To"] = report["To"], REFEREE
        reply["Subject"] = f"Re: {report['Subject']}"
        reply["Message-ID"] = make_msgid(domain="club.test")
        reply.set_content(orders)
        mailbox.Maildir(self.home / "mail" / "in").add(reply)
        return self.run(trace)


@contextmanager
def both_sides(profile: int) -> Iterator[list[Side]]:
    """This checkout, then the release, each in a new home and new processes."""
    with ExitStack() as stack:
        keep = stack.enter_context
        yield [
            Side(root, Path(keep(TemporaryDirectory())), keep(Worker(root, n)), keep(Worker(root)))
            for root, n in ((CHECKOUT, profile), (unpack_release(), 0))
        ]
