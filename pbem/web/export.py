"""A history as a file to pass on: a page that needs no server, or an animation."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files

from engine.core.cards import Tabletop
from pbem.render.gif import Slide, draw_gif
from pbem.text import one_line, sentence
from pbem.web.frames import Json
from pbem.web.history import History

_PICTURES = ("svg", "svg_wide")
_ELEMENT = re.compile(r"(?=<(?:use|text|rect|g) )")
_START = """
(async () => {
  const root = document.getElementById("replay");
  try {
    const bytes = Uint8Array.from(atob(document.getElementById("game").textContent), (letter) =>
      letter.charCodeAt(0));
    const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { summary, steps, elements } = await new Response(unzipped).json();
    const joined = (runs) => runs.flatMap(([start, end]) => elements.slice(start, end)).join("");
    const step = async (n) => {
      const { pictures, ...rest } = steps[n];
      for (const [key, runs] of Object.entries(pictures)) rest[key] = joined(runs);
      return rest;
    };
    await window.pbemReplay(root, { summary: async () => summary, step });
  } catch (error) {
    root.textContent = `This replay is damaged, or the browser is too old for it: ${error.message}`;
  }
})();
"""


def replay_page(history: History) -> bytes:
    """Players' words are in it only as base64, but for the title, so none can become markup."""
    static, summary = files("pbem.web") / "static", history.summary()
    style = "".join(
        (static / "styles" / name).read_text("utf-8") for name in ("base.css", "replay.css")
    )
    script = (static / "replay.js").read_text("utf-8") + _START
    policy = (
        f"default-src 'none'; script-src {_source(script)}; style-src {_source(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    title = one_line(f"{summary['scenario']}: {' v '.join(summary['players'])}")
    game = gzip.compress(json.dumps(_packed(history), separators=(",", ":")).encode(), mtime=0)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<div id="replay"><noscript>This replay needs JavaScript.</noscript></div>
<script id="game" type="text/plain">{b64encode(game).decode()}</script>
<script>{script}</script>
</html>
""".encode()


def _source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _packed(history: History) -> Json:
    """Pictures differ little from step to step, so each is runs from one list of elements."""
    elements: dict[str, int] = {}
    steps = []
    for n in range(len(history.steps)):
        step = history.step(n)
        pictures = {key: _runs(step.pop(key), elements) for key in _PICTURES if key in step}
        steps.append({**step, "pictures": pictures})
    summary = history.summary()
    summary["verification"]["text"] += (
        "\nThat was found when this page was written. To check for yourself, run pbem verify on "
        "the save."
    )
    return {"summary": summary, "steps": steps, "elements": list(elements)}


def _runs(svg: str, elements: dict[str, int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for element in _ELEMENT.split(svg):
        place = elements.setdefault(element, len(elements))
        if runs and runs[-1][1] == place:
            runs[-1][1] += 1
        else:
            runs.append([place, place + 1])
    return runs


def replay_animation(history: History) -> bytes:
    return draw_gif(slide(history, n) for n in range(len(history.steps)))


def slide(history: History, n: int) -> Slide:
    """A caption has little room, so it tells what is notable, if anything is."""
    _, label, game, view, events, remark = history.steps[n]
    told = [line for line in game.narrate(view, events) if not line.heading]
    words = [remark or "", *(line.text for line in [x for x in told if x.notable] or told)]
    if n == len(history.steps) - 1:
        ending = history.verdict if history.failure else history.summary()["result"]
        # The story may tell the ending itself, and name the winner too.
        own = [line for line in words if ending and ending.lower().rstrip(".") in line.lower()]
        ending = history.summary()["ending"] or ending
        words = [sentence(own[0]) if own else ending, *(line for line in words if line not in own)]
    heading = f"{n + 1}/{len(history.steps)}: {label}"
    scene = game.scene(view, events) or Tabletop(game.title, ())
    return Slide(scene, heading, " ".join(filter(None, words)))
