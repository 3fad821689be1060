"""Real mail servers on loopback, with TLS."""

import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from tests.support.club import REFEREE, Mail

HOST = "127.0.0.1"
PASSWORD = "correct-horse"


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def wait_for(port, process):
    for _ in range(600):
        assert process.poll() is None, "the server stopped as it started"
        try:
            socket.create_connection((HOST, port), 1).close()
            return
        except OSError:
            time.sleep(0.05)
    raise AssertionError("the server did not start")


class Certificates:
    def __init__(self, folder):
        authority = trustme.CA()
        issued = authority.issue_cert(HOST)
        self.ca, self.cert, self.key = (folder / f"{n}.pem" for n in ("ca", "cert", "key"))
        authority.cert_pem.write_to_path(self.ca)
        issued.cert_chain_pems[0].write_to_path(self.cert)
        issued.private_key_pem.write_to_path(self.key)
        self.server = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        issued.configure_cert(self.server)
        self.client = ssl.create_default_context(cafile=self.ca)


@contextmanager
def running(command, port):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        wait_for(port, process)
        yield
    finally:
        process.terminate()
        process.wait()


def pymap(folder, port, certificates):
    program = Path(sys.executable).with_name("pymap")
    idle = [word for name in ("admin", "managesieve", "swim") for word in ("--no-service", name)]
    tls = ["--cert", certificates.cert, "--key", certificates.key]
    account = ["dict", "--demo-user", REFEREE, "--demo-password", PASSWORD]
    return running([program, "--host", HOST, "--port", str(port), *tls, *idle, *account], port)


class Post:
    """An SMTP server's handler: it keeps what it is sent, and can be told to refuse."""

    def __init__(self):
        self.mails = []
        self.refusals = {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = Mail(envelope.content)
        assert envelope.rcpt_tos == [mail.to]
        self.mails.append(mail)
        return "250 OK"


def _authenticate(server, session, envelope, mechanism, data):
    good = (data.login, data.password) == (REFEREE.encode(), PASSWORD.encode())
    return AuthResult(success=good, handled=False)


class Provider:
    """The referee's mail account: IMAP and SMTP, both behind STARTTLS and a password."""

    def __init__(self, folder, imap_server=pymap):
        self.certificates = Certificates(folder)
        self.imap_port, self.smtp_port = free_port(), free_port()
        self.post = Post()
        self._stack = ExitStack()
        self._stack.enter_context(imap_server(folder, self.imap_port, self.certificates))
        smtp = Controller(
            self.post,
            hostname=HOST,
            port=self.smtp_port,
            server_hostname="club.test",
            tls_context=self.certificates.server,
            require_starttls=True,
            auth_required=True,
            authenticator=_authenticate,
            ready_timeout=30,
        )
        smtp.start()
        self._stack.callback(smtp.stop)

    def close(self):
        self._stack.close()

    def table(self, name, **changes):
        """A table of pbem.toml. A change to None leaves its key out."""
        keys = {
            "host": HOST,
            "port": self.imap_port if name == "imap" else self.smtp_port,
            "security": "starttls",
            "ca_file": str(self.certificates.ca),
            "user": REFEREE,
            "password_file": "password",
            **changes,
        }
        return f"\n[{name}]\n" + "".join(f"{k} = {v!r}\n" for k, v in keys.items() if v is not None)

    def serve(self, club, imap=(), smtp=()):
        """Point a club's referee, and its players, at this account."""
        (club.home / "password").write_text(PASSWORD + "\n")
        self.reconfigure(club, imap, smtp)
        club.deliver, club.collect = self.deliver, self.collect

    def reconfigure(self, club, imap=(), smtp=()):
        config = club.home / "pbem.toml"
        top = config.read_text().partition("\n[")[0]
        config.write_text(top + self.table("imap", **dict(imap)) + self.table("smtp", **dict(smtp)))

    @contextmanager
    def mailbox(self):
        with IMAPClient(HOST, self.imap_port, ssl=False, timeout=30) as client:
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.starttls(self.certificates.client)
            client.login(REFEREE, PASSWORD)
            yield client

    def deliver(self, message, folder="INBOX", **more):
        with self.mailbox() as client:
            client.append(folder, bytes(message), **more)

    def collect(self):
        mails, self.post.mails = self.post.mails, []
        return mails
