"""A referee and its players, driven through the command line and the mail alone."""

import itertools
import mailbox
import re
import shutil
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import make_msgid
from functools import cache, cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner

from pbem.cli import main
from pbem.player.saves import parse_save
from pbem.record.signing.keys import read_private_key
from pbem.record.signing.sshsig import MOVES, Signature
from pbem.record.verify import verify

REFEREE = "referee@club.test"
ALICE = "alice@club.test"
BOB = "bob@club.test"


def pbem(*words, code=0, input=None):
    result = CliRunner().invoke(main, list(map(str, words)), input=input, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def failure(*words, code=1):
    """The one line that a failing command prints."""
    (line,) = pbem(*words, code=code).stderr.splitlines()
    return line


class _Headers(HeaderRegistry):
    """The standard parser reads a header anew whenever it is asked, dozens of times a mail."""

    def __init__(self):
        super().__init__()
        self._parse = lru_cache(maxsize=1000)(super().__call__)

    def __call__(self, name, value):
        return self._parse(name, value)


_POLICY = policy.default.clone(header_factory=_Headers())


class Mail:
    """A mail from the referee, as a player's mail program shows it."""

    def __init__(self, raw):
        self.raw = raw
        head = message_from_bytes(re.split(rb"\n\r?\n", raw, maxsplit=1)[0], policy=_POLICY)
        self.to, self.subject = str(head["To"]), str(head["Subject"])

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=_POLICY)

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @cached_property
    def html(self):
        html = self.message.get_body(("html",))
        return html.get_content() if html else ""

    @cached_property
    def files(self):
        return {
            part.get_filename(): part.get_payload(decode=True)
            for part in self.message.walk()
            if part.get_filename()
        }

    @property
    def prose(self):
        """The text without its line breaks and margins."""
        return " ".join(re.sub(r"(?m)^\s*[|!]", "", self.text).split())

    @property
    def header(self):
        return self.files["orders.txt"].decode().partition("\n\n")[0] + "\n"

    @property
    def save(self):
        return verify(parse_save(self.raw))


def letter(sender, body="", subject="Re: your move", **attachments):
    message = EmailMessage(_POLICY)
    message["From"], message["To"], message["Subject"] = sender, REFEREE, subject
    message["Message-ID"] = make_msgid(domain="club.test")
    message.set_content(body)
    for name, data in attachments.items():
        message.add_attachment(data, "application", "octet-stream", filename=name.replace("_", "."))
    return message


@cache
def _first_club():
    folder = TemporaryDirectory()
    Club(Path(folder.name), own_keys=True)
    return folder


class Club:
    def __init__(self, folder, own_keys=False):
        """Unless it needs keys of its own, it is a copy of one club, which is far quicker."""
        self.folder, self.home = folder, folder / "home"
        self._numbers = itertools.count()
        if not own_keys:
            shutil.copytree(_first_club().name, folder, dirs_exist_ok=True)
            return
        pbem("init", self.home, "--address", REFEREE)
        for address in (ALICE, BOB):
            pbem("keygen", "-o", self.key(address))
            self("player", "add", address, "--key", f"{self.key(address)}.pub")

    def __call__(self, *words, code=0):
        return pbem("--home", self.home, *words, code=code)

    def failure(self, *words, code=1):
        return failure("--home", self.home, *words, code=code)

    def key(self, address):
        return self.folder / f"{address.partition('@')[0]}.key"

    def file(self, data, suffix=".txt"):
        path = self.folder / f"file{next(self._numbers)}{suffix}"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path

    def configure(self, text):
        with (self.home / "pbem.toml").open("a") as file:
            file.write(text)

    def new(self, *more, game="ridge", marines=ALICE, genestealers=BOB):
        seats = ("--seat", f"marines={marines}", "--seat", f"genestealers={genestealers}")
        self("new", "hulk/first-contact", "--id", game, *seats, *more)

    def start(self, *more, **who):
        """Start First Contact, and return the first reports by address."""
        self.new(*more, **who)
        return self.run_by_address()

    def signature(self, address, data):
        return Signature.make(read_private_key(self.key(address)), MOVES, data).armour().encode()

    def signed(self, report, orders, signer=None):
        """A signed move file, whether or not the referee would take it."""
        data = f"{report.header}{orders}\n".encode()
        return data + self.signature(signer or report.to, data)

    def deliver(self, message):
        mailbox.Maildir(self.home / "mail" / "in").add(bytes(message))

    def collect(self):
        outbox = mailbox.Maildir(self.home / "mail" / "out")
        keys = sorted(outbox.keys(), key=lambda key: int(re.search(r"Q(\d+)", key)[1]))
        mails = [Mail(outbox.get_bytes(key)) for key in keys]
        outbox.clear()
        return mails

    def run(self, *more, code=0):
        self("run", *more, code=code)
        return self.collect()

    def run_by_address(self, *more):
        return {mail.to: mail for mail in self.run(*more)}

    def send(self, message):
        self.deliver(message)
        return self.run()

    def answer(self, report, orders):
        """Sign orders and send them. Returns the answers by address."""
        self.deliver(letter(report.to, move_txt=self.signed(report, orders)))
        return self.run_by_address()

    def log(self, game="ridge"):
        path = self.file(b"", ".pbem")
        self("export", game, "-o", path)
        return path.read_text().splitlines()[1:-1]
