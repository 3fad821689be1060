// The game in words: its heading, the window's title, and the facts of the position.

import { getFile } from "./api.js";
import { RESIGN } from "./choices.js";
import { $, el, facts, fill, offerFile, write } from "./dom.js";
import { send } from "./play.js";
import { can, state, watch } from "./state.js";
import { complain } from "./sync.js";

function draw() {
  const { scenario = "", game, players = [], headline = "", turn = "", to_move, lobby, curtain, seat } = state.frame;
  const calling = Boolean(to_move && can("order"));
  const lead = curtain ? `Over to ${curtain}` : `${calling ? "● " : ""}${headline}`;
  document.title = scenario ? `${lead} · ${scenario}` : "pbem";
  write($("scenario"), scenario);
  write($("players"), game ? `${game} · ${players.join(" v ")}` : "");
  write($("headline"), calling && state.frame.mode === "hotseat" ? `${seat} to move` : headline);
  $("headline").classList.toggle("calling", calling);
  fill($("facts"), el("h2", {}, turn), facts(state.frame.facts ?? []));
  $("open-history").hidden = $("download").hidden = !can("save");
  $("resign").hidden = !can("order");
  $("lobby").hidden = !lobby;
  $("lobby").href = lobby ?? "";
}

async function download() {
  try {
    const { name, blob } = await getFile("save");
    offerFile(name, blob);
  } catch (failure) {
    complain(failure.message);
  }
}

export function start() {
  watch(["frame"], draw);
  watch(["busy"], () => $("game").setAttribute("aria-busy", String(state.busy)));
  $("download").onclick = download;
  $("resign").onclick = () => send(RESIGN);
}
