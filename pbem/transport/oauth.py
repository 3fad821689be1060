"""Keeping an OAuth2 grant, and turning it into access tokens."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from filelock import FileLock, Timeout

from pbem import files
from pbem.errors import Problem, Unreachable
from pbem.home.config import OAuth, is_loopback
from pbem.text import decode, one_line
from pbem.transport.connecting import TIMEOUT

TOKENS = "oauth.json"
TOKENS_FORMAT = 1

_MARGIN = 120
"""Seconds. A token so near its end is not tried."""
_PUBLIC_FIELDS = ("client_id", "grant_type", "scope", "redirect_uri")


class Declined(Problem):
    """The provider answered with one of OAuth2's error codes."""

    def __init__(self, text: str, code: str = "") -> None:
        super().__init__(text)
        self.code = code


def client_id(oauth: OAuth) -> str:
    if not oauth.client_id:
        raise Problem(
            "[oauth] has no client_id; register an application with the mail provider, put its "
            "id in pbem.toml, and run 'pbem login'"
        )
    return oauth.client_id


def client_fields(oauth: OAuth, home: Path) -> dict[str, str]:
    fields = {"client_id": client_id(oauth)}
    if oauth.client_secret_file:
        path = home / Path(oauth.client_secret_file).expanduser()
        fields["client_secret"] = decode(files.read(path, "a client secret")).strip()
        if not fields["client_secret"]:
            raise Problem(f"there is no client secret: {path} is empty")
    return fields


def _exchange(url: str, form: dict[str, str]) -> tuple[int, bytes]:
    # Imported here, since most runs find their token still good.
    import ssl
    from http.client import HTTPException
    from urllib import request

    host = urlsplit(url).hostname or ""
    # Built by hand so that it follows no redirect, and hands back an error's body.
    opener = request.OpenerDirector()
    if not is_loopback(host):
        opener.add_handler(request.ProxyHandler())
    opener.add_handler(request.HTTPHandler())
    opener.add_handler(request.HTTPSHandler())
    asked = request.Request(url, urlencode(form).encode(), {"Accept": "application/json"})
    try:
        with opener.open(asked, timeout=TIMEOUT) as response:
            return response.status, response.read(files.MB)
    except (OSError, HTTPException, UnicodeError) as error:
        reason = getattr(error, "reason", error)
        if isinstance(reason, ssl.SSLCertVerificationError):
            raise Problem(
                f"the certificate of {host} is not trusted ({reason.verify_message})"
            ) from None
        cause = getattr(reason, "strerror", None) or type(reason).__name__
        raise Unreachable(f"the sign-in service at {host} is unreachable: {cause}") from None


def post(url: str, form: dict[str, str]) -> dict[str, Any]:
    """Ask one of the provider's endpoints."""
    service = f"the sign-in service at {urlsplit(url).hostname}"
    status, body = _exchange(url, form)
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        answer = None
    code = answer.get("error") if isinstance(answer, dict) else None
    if status >= 500 or status in (408, 429) or code == "temporarily_unavailable":
        raise Unreachable(f"{service} is unreachable: HTTP {status}")
    if code:
        said = f"{code} {answer.get('error_description', '')}"
        for key, value in form.items():
            if key not in _PUBLIC_FIELDS:
                said = said.replace(value, "...").replace(urlencode({"": value})[1:], "...")
        raise Declined(f"{service} declined: {one_line(said)}", str(code))
    if status != 200 or not isinstance(answer, dict):
        raise Problem(f"{service} gave no OAuth2 answer (HTTP {status}); check the [oauth] table")
    return answer


def seconds(answer: dict[str, Any], key: str, default: int) -> int:
    """Some providers put their numbers in quotes."""
    text = str(answer.get(key))
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else default


@contextmanager
def locked(home: Path) -> Iterator[None]:
    """A rotating refresh token works once, so two processes must not both spend it."""
    try:
        with FileLock(home / "oauth.lock", timeout=2 * TIMEOUT):
            yield
    except Timeout:
        raise Unreachable("another pbem is still renewing the access token") from None


def keep(oauth: OAuth, home: Path, answer: dict[str, Any], refresh_token: str = "") -> str:
    """Store what the token endpoint gave, and return the access token."""
    access, refresh = answer.get("access_token"), answer.get("refresh_token") or refresh_token
    if not isinstance(access, str) or not re.fullmatch(r"[ -~]+", access):
        raise Problem("the sign-in service gave no access token; check token_url in [oauth]")
    if not isinstance(refresh, str) or not refresh:
        raise Problem(
            "the sign-in service gave no refresh token, without which runs cannot sign in; "
            "ask for offline access in the scope or the authorize_url of [oauth]"
        )
    tokens = {
        "format": TOKENS_FORMAT,
        "client_id": oauth.client_id,
        "token_url": oauth.token_url,
        "refresh_token": refresh,
        "access_token": access,
        "expires": int(time.time()) + seconds(answer, "expires_in", 3600),
    }
    files.write(home / TOKENS, json.dumps(tokens, indent=2).encode() + b"\n", private=True)
    return access


def _kept(oauth: OAuth, home: Path) -> tuple[str, str, int]:
    """The refresh token, the access token, and when that one expires."""
    path, client = home / TOKENS, client_id(oauth)
    if not path.exists():
        raise Problem("the referee has not signed in to its mail account; run 'pbem login'")
    try:
        tokens = json.loads(files.read(path, "a token file"))
        if tokens["format"] != TOKENS_FORMAT:
            raise Problem(f"{path} was written by another version of pbem; run 'pbem login'")
        if (tokens["client_id"], tokens["token_url"]) != (client, oauth.token_url):
            raise Problem("[oauth] has changed since the last sign-in; run 'pbem login'")
        return str(tokens["refresh_token"]), str(tokens["access_token"]), int(tokens["expires"])
    except (ValueError, KeyError, TypeError):
        raise Problem(f"{path} is damaged; run 'pbem login'") from None


def refreshed(oauth: OAuth, home: Path, stale: str | None = None) -> str:
    """A new access token. If another process has replaced `stale` meanwhile, that one's."""
    with locked(home):
        refresh, access, _ = _kept(oauth, home)
        if stale is not None and access != stale:
            return access
        form = {"grant_type": "refresh_token", "refresh_token": refresh}
        try:
            answer = post(oauth.token_url, form | client_fields(oauth, home))
        except Declined as why:
            if why.code in ("invalid_client", "unauthorized_client"):
                raise Problem(f"{why}; check client_id and the client secret") from None
            raise Problem(
                f"{why}; the grant has expired or was revoked: run 'pbem login'"
            ) from None
        return keep(oauth, home, answer, refresh)


def access_tokens(oauth: OAuth, home: Path) -> Iterator[str]:
    """Tokens to try in turn: the stored one if it has time left, then a fresh one."""
    _, access, expires = _kept(oauth, home)
    if time.time() < expires - _MARGIN:
        yield access
    yield refreshed(oauth, home, access)
