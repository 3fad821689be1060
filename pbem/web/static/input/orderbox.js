// Typed orders, with the phrasebook and the computer's hint.

import { typedLines } from "./choices.js";
import { askFirst } from "../dialogs.js";
import { $, el, fill } from "../dom.js";
import { sendTyped } from "./play.js";
import { can, state, update, watch } from "../state.js";
import { ask } from "../sync.js";

const MOST_ROWS = 8;

const box = $("order-box");

export function focusBox() {
  update({ tab: "orders" });
  box.focus();
}

function append(text) {
  update({ typed: [state.typed.trimEnd(), text.trim()].filter(Boolean).join("\n"), tab: "orders" });
}

/** A hint starts from the position on the board, so it can follow no line in the box. */
export async function hint() {
  if (!can("hint")) return;
  const own = state.typed.trim() && state.typed !== state.hinted;
  if (own && !(await askFirst("Put a hint in place of your lines?", [typedLines().join("; ")]))) return;
  const hinted = (await ask("hint"))?.hint.trim();
  if (hinted) update({ typed: hinted, hinted, proposal: null });
}

function phrase([example, meaning]) {
  const click = () => {
    append(example);
    focusBox();
  };
  return el("button", { class: "option", click }, el("code", {}, example), el("span", { class: "note" }, meaning));
}

function drawFrame() {
  $("typing").hidden = !can("order");
  $("no-orders").hidden = can("order") || can("sign");
  $("hint").hidden = !can("hint");
  $("send").textContent = state.frame.mode === "compose" ? "Add to the move" : "Send";
  fill($("phrasebook"), (state.frame.phrasebook ?? []).map(phrase));
}

function drawText() {
  if (box.value !== state.typed) box.value = state.typed;
  box.rows = Math.max(2, Math.min(MOST_ROWS, state.typed.split("\n").length));
  $("send").disabled = !state.typed.trim();
}

export function start() {
  watch(["frame"], drawFrame);
  watch(["frame", "typed"], drawText);
  box.oninput = () => update({ typed: box.value });
  box.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) sendTyped();
    if (event.key === "Escape") $("stage").focus();
  };
  $("send").onclick = sendTyped;
  $("hint").onclick = hint;
}
