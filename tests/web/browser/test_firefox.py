"""A whole game in Debian's Firefox, which Playwright cannot drive. It speaks WebDriver BiDi."""

import json
import re
import shutil
import subprocess
import time
from itertools import count

import pytest
from websockets.sync.client import connect

from pbem.record.save import Save
from pbem.record.verify import verify

FIREFOX = shutil.which("firefox-esr")
# With no names to look up, it cannot call its makers.
_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False}
_MIDDLE = """(selectors) => {
  if (document.querySelector("[aria-busy=true]")) return "null";
  for (const selector of selectors) {
    for (const node of document.querySelectorAll(selector)) {
      const { x, y, width, height } = node.getBoundingClientRect();
      if (width) return JSON.stringify({ x: x + width / 2, y: y + height / 2 });
    }
  }
  return "null";
}"""

pytestmark = pytest.mark.skipif(not FIREFOX, reason="firefox-esr is not installed")


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def _call(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        while (answer := json.loads(self._socket.recv(60)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        size = {"width": 1240, "height": 640}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._tab}
        answer = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        return answer["result"].get("value")

    def click_until(self, done, *selectors):
        """With the mouse, each time on the first of these that is showing."""
        deadline = time.monotonic() + 100
        while not done():
            assert time.monotonic() < deadline, self.evaluate("document.body.innerText")
            if middle := json.loads(self.evaluate(f"({_MIDDLE})({json.dumps(selectors)})")):
                steps = [
                    {"type": "pointerMove", **middle},
                    {"type": "pointerDown", "button": 0},
                    {"type": "pointerUp", "button": 0},
                    # Away, or the next click in this place would be taken for a slip.
                    {"type": "pointerMove", "x": 0, "y": 0},
                ]
                mouse = {"type": "pointer", "id": "mouse", "actions": steps}
                self._call("input.performActions", context=self._tab, actions=[mouse])
            time.sleep(0.1)


@pytest.fixture
def firefox(tmp_path, held):
    (profile := tmp_path / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    process = held.enter_context(
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env={"HOME": str(tmp_path)})
    )
    held.callback(process.terminate)
    address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
    return Firefox(held.enter_context(connect(f"{address}/session", proxy=None)))


def test_the_tutorial_is_played_to_its_end(firefox, table, launch):
    screen = table("hulk/shakedown", solo=0)
    log = screen.game.log
    firefox.open(launch(screen))

    def showing(selector):
        return lambda: firefox.evaluate(f"document.querySelector('{selector}') !== null")

    in_the_way = "dialog[open] :is(.primary, .danger)"
    start = log.table.state.pieces["M1"].square
    firefox.click_until(showing(".marks .reach"), in_the_way, '#stage .spot[data-id="M1"]')
    firefox.click_until(
        lambda: log.table.state.pieces["M1"].square != start, ".marks .proposed", ".marks .reach"
    )
    firefox.click_until(lambda: log.closing, in_the_way, "#confirm", "#finish")
    firefox.click_until(lambda: "Game over" in firefox.evaluate("document.title"))
    assert verify(Save.parse(screen.game.file.path.read_bytes())).match.closing.by == "rules"
    assert firefox.errors == []
