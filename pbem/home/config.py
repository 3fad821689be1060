"""pbem.toml. Checked without pydantic, which a run with no mail has no time to import."""

import ipaddress
import os
import re
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar, get_args
from urllib.parse import urlsplit

from pbem import files
from pbem.errors import Problem
from pbem.text import decode, did_you_mean, one_line
from pbem.tomlfile import TomlFile

CONFIG_FORMAT = 1

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]{1,64}@[a-z0-9-]+(\.[a-z0-9-]+)*", re.ASCII)


def parse_address(text: str) -> str:
    """A bare mail address as the referee stores it: in lower case, its domain in ASCII."""
    local, _, domain = text.strip().rpartition("@")
    try:
        address = f"{local}@{domain.encode('idna').decode()}".lower()
    except UnicodeError:
        address = ""
    if not _ADDRESS.fullmatch(address) or "" in local.split(".") or "=?" in local:
        raise Problem(f"'{one_line(text, 80)}' is not a mail address like name@example.org")
    return address


@dataclass(frozen=True, kw_only=True)
class OAuth:
    """The [oauth] table."""

    token_url: str
    scope: str
    authorize_url: str = ""
    device_url: str = ""
    client_id: str = ""
    """Empty until the operator has registered an application; only signing in needs it."""
    client_secret_file: str = ""


@dataclass(frozen=True, kw_only=True)
class Server:
    """The keys that [imap] and [smtp] share."""

    host: str
    port: int = 0
    """0 is the usual port for the protocol and its `security`."""
    security: str = "tls"
    ca_file: str = ""
    user: str = ""
    password_env: str = ""
    password_file: str = ""
    password_command: str = ""
    oauth: OAuth | None = None
    """Not a key: the [oauth] table, for a server that has a user and no password."""

    def password(self, home: Path) -> str:
        if self.password_env:
            found, source = os.environ.get(self.password_env, ""), f"${self.password_env}"
        elif self.password_file:
            path = home / Path(self.password_file).expanduser()
            found, source = decode(files.read(path, "a password file")), str(path)
        else:
            found, source = _output(self.password_command, home), "password_command's output"
        if not found.strip():
            raise Problem(f"there is no password for {self.host}: {source} is empty")
        return found.strip("\r\n").splitlines()[0]


def _output(command: str, home: Path) -> str:
    import shlex
    import subprocess

    try:
        done = subprocess.run(
            shlex.split(command), cwd=home, capture_output=True, timeout=60, check=False
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        cause = error.strerror if isinstance(error, OSError) else type(error).__name__
        raise Problem(f"password_command could not be run: {cause}") from None
    if done.returncode:
        raise Problem(f"password_command failed: {one_line(decode(done.stderr)) or 'no message'}")
    return decode(done.stdout)


@dataclass(frozen=True, kw_only=True)
class Imap(Server):
    """The [imap] table."""

    folder: str = "INBOX"
    spam_folder: str = ""


@dataclass(frozen=True, kw_only=True)
class Smtp(Server):
    """The [smtp] table."""

    daily_quota: int = 0
    """Mails in any 24 hours. 0 is no limit."""


@dataclass(frozen=True, kw_only=True)
class Club:
    """The [club] table."""

    signup: str = "invitation"
    invitations: int = 3
    """That one player may send in 30 days."""
    holiday_days: int = 21
    key_wait_days: int = 3


@dataclass(frozen=True, kw_only=True)
class Web:
    """The [web] table."""

    url: str
    """As players reach it. Once checked, it has no slash at its end."""
    listen: str = "127.0.0.1"
    port: int = 8080
    proxy: str = ""
    """The address whose X-Forwarded-For is believed, if not this machine's."""
    public: bool = False
    """Whether a visitor with no link may see the games and the ladders."""


@dataclass(frozen=True, kw_only=True)
class Config:
    """The whole file."""

    format: int
    address: str
    name: str = "pbem referee"
    imap: Imap | None = None
    smtp: Smtp | None = None
    oauth: OAuth | None = None
    club: Club = Club()
    web: Web | None = None


class _Mistake(Exception):
    def __init__(self, path: tuple[str, ...], cause: str) -> None:
        super().__init__(cause)
        self.path = path


SectionT = TypeVar("SectionT", Config, Imap, Smtp, OAuth, Club, Web)
ServerT = TypeVar("ServerT", Imap, Smtp)
_KINDS = {
    str: "text in quotes",
    int: "a whole number, without quotes",
    bool: "true or false, without quotes",
}


def _section(shape: type[SectionT], table: Any, path: tuple[str, ...]) -> SectionT:
    if not isinstance(table, dict):
        raise _Mistake(path, f"'{path[-1]}' must be a table, headed [{path[-1]}]")
    known = {field.name: field for field in fields(shape) if not path or field.name != "oauth"}
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key == "password":
            cause = (
                "passwords are not kept here; use password_env, password_file or password_command"
            )
            raise _Mistake((*path, key), cause)
        if key == "client_secret":
            raise _Mistake((*path, key), "secrets are not kept here; use client_secret_file")
        if key not in known:
            raise _Mistake((*path, key), f"unknown key '{key}'{did_you_mean(key.lower(), known)}")
        kind: Any = known[key].type
        if inner := get_args(kind) or (kind,) * is_dataclass(kind):
            value = _section(inner[0], value, (*path, key))
        elif type(value) is not kind or (kind is int and value < 0):
            raise _Mistake((*path, key), f"'{key}' must be {_KINDS[kind]}")
        values[key] = value.strip() if isinstance(value, str) else value
    for key, field in known.items():
        if field.default is MISSING and values.get(key, "") == "":
            raise _Mistake(path, f"the key '{key}' is missing")
    return shape(**values)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _checked_server(name: str, server: ServerT, oauth: OAuth | None) -> ServerT:
    server = replace(server, security=server.security.lower())
    if not re.fullmatch(
        r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,}", server.host
    ):
        raise _Mistake((name, "host"), "'host' must be a bare name; the port has a key of its own")
    if server.port > 65535:
        raise _Mistake((name, "port"), "'port' must be at most 65535")
    if server.security not in ("tls", "starttls", "none"):
        raise _Mistake((name, "security"), '\'security\' must be "tls", "starttls" or "none"')
    if server.security == "none" and not is_loopback(server.host):
        raise _Mistake(
            (name, "security"), "TLS may be switched off only for this machine's servers"
        )
    sources = sum(map(bool, (server.password_env, server.password_file, server.password_command)))
    if not server.user and (name == "imap" or sources):
        raise _Mistake((name,), "the key 'user' is missing")
    if server.user and oauth and not sources:
        return replace(server, oauth=oauth)
    if server.user and sources != 1:
        cause = "give one of password_env, password_file and password_command"
        raise _Mistake((name,), cause if sources else f"{cause}, or an [oauth] table")
    return server


def _check_oauth(oauth: OAuth) -> None:
    if not oauth.authorize_url and not oauth.device_url:
        raise _Mistake(("oauth",), "give authorize_url or device_url, for 'pbem login'")
    for key in ("token_url", "authorize_url", "device_url"):
        if (url := getattr(oauth, key)) and not _is_safe(url):
            cause = f"'{key}' must be an https:// address; http:// is for this machine only"
            raise _Mistake(("oauth", key), cause)


def _is_safe(url: str) -> bool:
    try:
        parts = urlsplit(url)
        if not re.fullmatch(r"[!-~]+", url) or "@" in parts.netloc or parts.port == 0:
            return False
    except ValueError:
        return False
    host = parts.hostname or ""
    return bool(host) and (
        parts.scheme == "https" or (parts.scheme == "http" and is_loopback(host))
    )


def _checked_web(web: Web) -> Web:
    found = re.fullmatch(r"(?ai)(https?://[a-z0-9.-]+(?::\d+)?)((?:/[\w~-][\w.~-]*)*)/*", web.url)
    if not found:
        raise _Mistake(("web", "url"), "'url' must be an address like https://example.org/pbem")
    origin = re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", found[1].lower())
    if not _is_safe(origin):
        cause = "'url' must be an https:// address; http:// is for this machine only"
        raise _Mistake(("web", "url"), cause)
    if not 1 <= web.port <= 65535:
        raise _Mistake(("web", "port"), "'port' must be from 1 to 65535")
    for key in ("listen", "proxy") if web.proxy else ("listen",):
        try:
            ipaddress.ip_address(getattr(web, key))
        except ValueError:
            cause = f"'{key}' must be an IP address, such as 127.0.0.1"
            raise _Mistake(("web", key), cause) from None
    return replace(web, url=origin + found[2])


def read_config(path: Path) -> Config:
    source = TomlFile(str(path), files.read(path, "a configuration"))
    try:
        if source.document.get("format") != CONFIG_FORMAT:
            raise _Mistake(("format",), f"this pbem needs 'format = {CONFIG_FORMAT}'")
        config = _section(Config, source.document, ())
        if config.club.signup not in ("invitation", "open"):
            raise _Mistake(("club", "signup"), '\'signup\' must be "invitation" or "open"')
        if config.club.key_wait_days < 1:
            raise _Mistake(("club", "key_wait_days"), "'key_wait_days' must be at least 1")
        if config.oauth:
            _check_oauth(config.oauth)
        if config.web:
            config = replace(config, web=_checked_web(config.web))
        if imap := config.imap:
            if not imap.folder:
                raise _Mistake(("imap", "folder"), "'folder' must name a folder, such as INBOX")
            if imap.spam_folder.lower() == imap.folder.lower():
                raise _Mistake(("imap", "spam_folder"), "'spam_folder' must differ from 'folder'")
            config = replace(config, imap=_checked_server("imap", imap, config.oauth))
        if config.smtp:
            config = replace(config, smtp=_checked_server("smtp", config.smtp, config.oauth))
        try:
            return replace(config, address=parse_address(config.address))
        except Problem as problem:
            raise _Mistake(("address",), str(problem)) from None
    except _Mistake as mistake:
        raise Problem(f"{source.where(mistake.path)}: {one_line(str(mistake))}") from None
