"""The server of `pbem play` in a thread, and the calls that its page would make."""

import json
import threading
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

from pbem.player.draft import Sending
from pbem.player.game import LocalGame, set_up
from pbem.player.gamefile import hold_new
from pbem.player.hotseat import SharedScreen
from pbem.player.opening import open_save
from pbem.record.secret import Secret
from pbem.web.launch import Launch
from pbem.web.server import listen
from tests.support.games import shipped


class Caller:
    def __init__(self, url):
        self.url = url
        _, self.host, self.root, _, self.token = urlsplit(url)

    def call(self, path, body=None):
        connection = HTTPConnection(self.host, timeout=30)
        try:
            headers = {"Authorization": f"Bearer {self.token}"}
            connection.request("POST" if body else "GET", f"{self.root}api/{path}", body, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def get(self, path="frame"):
        status, data = self.call(path)
        assert status == 200, data
        return data if path == "save" else json.loads(data)

    def post(self, path, **click):
        status, data = self.call(path, json.dumps(self.get("stamp") | click))
        assert status == 200, data
        return json.loads(data)

    def order(self, text):
        return self.post("orders", text=text)

    def do(self, what, text=""):
        return self.post("do", what=what, text=text)

    def sit(self):
        return self.do("sit", self.get()["curtain"])["frame"]


class Launcher(ExitStack):
    """Closing it stops the servers and lets go of the files."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.path = folder, folder / "game.pbem"

    def new(self, scenario, options=None, **bots):
        log = set_up(shipped(scenario), bots, options or {}, Secret(bytes(32)))
        file = self.enter_context(hold_new(self.path, "game"))
        return self._serve(SharedScreen(LocalGame.begin(log, file)))

    def open(self, path, key=None):
        sending = Sending(key or self.folder / "no-key", bool(key), "")
        return self._serve(open_save(path, sending, self))

    def choose(self):
        """Games are saved in the current folder."""
        sending = Sending(self.folder / "no-key", False, "")
        return self._run(Launch.choosing(sending, self, self.enter_context(listen(0))))

    def _serve(self, opened):
        return self._run(Launch(opened, self.enter_context(listen(0))))

    def _run(self, launch):
        thread = threading.Thread(target=launch.run)
        thread.start()
        self.callback(thread.join)
        self.callback(setattr, launch.server, "should_exit", True)
        return Caller(launch.url)
