"""One person's page, on loopback, for as long as `pbem play` runs."""

import secrets
import socket
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from pbem.player.draft import Draft
from pbem.player.hotseat import SharedScreen
from pbem.player.opening import ReadOnlySave
from pbem.web.composing import Composing
from pbem.web.hotseat import HotSeat
from pbem.web.routes import Unwelcome, board_routes
from pbem.web.server import loopback_origins, make_server
from pbem.web.session import Session
from pbem.web.viewing import Viewing


def _session(opened: SharedScreen | Draft | ReadOnlySave) -> Session:
    if isinstance(opened, SharedScreen):
        return HotSeat(opened)
    return Composing(opened) if isinstance(opened, Draft) else Viewing(opened)


class Launch:
    """Other users of the machine can reach the port, so every call needs this launch's token."""

    def __init__(
        self, opened: SharedScreen | Draft | ReadOnlySave, listener: socket.socket
    ) -> None:
        self._session = _session(opened)
        self._listener = listener
        self._token = secrets.token_urlsafe(24)
        self._worker = ThreadPoolExecutor(1)
        origins = loopback_origins(listener)
        self.url = f"{origins[0]}/#{self._token}"
        self.server = make_server(board_routes(self._find, self._worker), origins)

    def _find(self, path: Mapping[str, str], secret: str, devices: Sequence[str]) -> Session:
        if not secrets.compare_digest(secret.encode(), self._token.encode()):
            raise Unwelcome("open the whole address that 'pbem play' printed; it is new each time")
        return self._session

    def run(self) -> None:
        """Until Ctrl-C. A move that is being saved is finished first."""
        with self._worker, suppress(KeyboardInterrupt):
            self.server.run([self._listener])
