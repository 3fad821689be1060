// A move for the mail: its draft, signing it, and handing it over.

import { askPassphrase, dialog } from "./dialogs.js";
import { $, el, fill, offerFile } from "./dom.js";
import { can, state, update, watch } from "./state.js";
import { ask } from "./sync.js";

function handOver({ signed, filename, mailto, notes }) {
  const text = el("textarea", { readonly: "", rows: 9, "aria-label": "The move" }, signed);
  const download = () => offerFile(filename, new Blob([signed], { type: "text/plain" }));
  const copy = async ({ target }) => {
    text.select();
    const copying = navigator.clipboard?.writeText(signed) ?? Promise.reject();
    target.textContent = await copying.then(() => "Copied", () => "Selected: copy it yourself");
  };
  update({ notes: null });
  return dialog("Your move is ready to mail", (close) => [
    el("p", {}, "Nothing is played until the referee gets it."),
    ...notes.map((note) => el("p", { class: "message" }, note)),
    text,
    el(
      "div",
      { class: "row" },
      mailto?.startsWith("mailto:") && el("a", { class: "button primary", href: mailto }, "Open in the mail program"),
      el("button", { click: download }, "Download"),
      el("button", { click: copy }, "Copy"),
      el("button", { click: () => close(null) }, "Close"),
    ),
  ]);
}

export async function sign() {
  let answer = await ask("sign");
  for (let complaint = ""; answer?.locked || complaint; ) {
    const passphrase = await askPassphrase(complaint);
    if (passphrase === null) return;
    answer = await ask("sign", passphrase);
    complaint = answer?.signed ? "" : state.notes?.lines.join(" ") || "That passphrase does not open the key.";
    update({ notes: null });
  }
  if (answer) await handOver(answer);
}

function about(draft) {
  if (!draft.length) return "Click the turn together on the board, or type it.";
  if (!draft.some((line) => line.unsure)) return "The board shows where these orders lead.";
  return "Dice or secrets decide the marked lines, so the game may go otherwise than the board shows.";
}

function draw() {
  const { draft } = state.frame;
  const line = ({ text, unsure }) =>
    el("li", { class: unsure ? "unsure" : undefined }, el("code", {}, text), unsure && el("span", {}, " unsure"));
  $("draft").hidden = !draft;
  $("tabs").querySelector("[data-tab=orders]").textContent = draft ? `Move (${draft.length})` : "Orders";
  fill($("draft-lines"), (draft ?? []).map(line));
  $("draft-lines").scrollTop = $("draft-lines").scrollHeight;
  $("draft-about").textContent = draft ? about(draft) : "";
  $("sign").disabled = !can("sign") || !draft?.length;
  $("clear").disabled = !can("clear") || !draft?.length;
}

export function start() {
  watch(["frame"], draw);
  $("sign").onclick = sign;
  $("clear").onclick = () => ask("clear");
}
