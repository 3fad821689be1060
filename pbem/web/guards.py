"""What every request must pass, and the headers that every response carries."""

import ipaddress
import re
import time
from collections import OrderedDict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 64 * 1024
_LIGHT = re.compile(r"/api/stamp$|/static/(?:\w+/)?[\w-]+\.\w+$")
HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


@dataclass(slots=True)
class Allowance:
    """So many requests at once for each client, coming back at so many a second."""

    burst: float = 200
    rate: float = 20
    clock: Callable[[], float] = time.monotonic
    most_clients: int = 10_000
    _left: OrderedDict[str, tuple[float, float]] = field(default_factory=OrderedDict)

    def take(self, client: str, cost: float = 1) -> bool:
        now = self.clock()
        left, then = self._left.pop(client, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.rate)
        self._left[client] = (left - cost if left >= cost else left, now)
        if len(self._left) > self.most_clients:
            self._left.popitem(last=False)
        return left >= cost


def _cost(scope: Scope) -> float:
    """A club's evening has many pages behind one address, each asking for news every second."""
    light = scope["method"] == "GET" and _LIGHT.search(scope["path"])
    return 0.1 if light else 1


def _subscriber(client: str) -> str:
    """One IPv6 connection comes with a whole network of addresses."""
    try:
        address = ipaddress.IPv6Address(client)
    except ValueError:
        return client
    return str(address.ipv4_mapped or address.packed[:8].hex())


class Guards:
    """`origins` are those under which the page is meant to open, such as http://localhost:8000."""

    def __init__(
        self, app: ASGIApp, origins: Collection[str], allowance: Allowance | None = None
    ) -> None:
        self._app = app
        self._origins = {origin.lower() for origin in origins}
        self._hosts = {urlsplit(origin).netloc for origin in self._origins}
        self._allowance = allowance or Allowance()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers, (client, _) = Headers(scope=scope), scope.get("client") or ("", 0)
        origin, length = headers.get("origin"), headers.get("content-length", "")
        # Another site can point a name of its own at this address, but cannot forge Host.
        if headers.get("host", "").lower() not in self._hosts:
            return 400, "This server does not answer under that host name."
        if origin is not None and origin.lower() not in self._origins:
            return 403, "This request came from another site's page."
        if not self._allowance.take(_subscriber(client), _cost(scope)):
            return 429, "Too many requests; wait a few seconds."
        if scope["method"] not in ("GET", "HEAD"):
            if not length.isdecimal() or "transfer-encoding" in headers:
                return 411, "The request does not say how long it is."
            if len(length) > 9 or int(length) > MAX_BODY:
                return 413, f"A request may hold at most {MAX_BODY // 1024} KB."
        return None
