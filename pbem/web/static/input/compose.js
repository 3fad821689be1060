// A move for the mail: signing it and handing it over.

import { askPassphrase, dialog } from "../dialogs.js";
import { el, offerFile } from "../dom.js";
import { sendTyped } from "./play.js";
import { state, update } from "../state.js";
import { ask } from "../sync.js";

function handOver({ signed, filename, mailto, notes }) {
  const text = el("textarea", { readonly: "", rows: 9, "aria-label": "The move" }, signed);
  const download = () => offerFile(filename, new Blob([signed], { type: "text/plain" }));
  const copy = async ({ target }) => {
    text.select();
    const copying = navigator.clipboard?.writeText(signed) ?? Promise.reject();
    target.textContent = await copying.then(() => "Copied", () => "Selected: copy it yourself");
  };
  update({ notes: null });
  // `pbem turn` signs and sends the move itself, so there is nothing to hand over.
  if (!mailto) return dialog("Go on in your terminal", () => notes.map((note) => el("p", {}, note)));
  return dialog("Your move is ready to mail", (close) => [
    el("p", {}, "Nothing is played until the referee gets it."),
    ...notes.map((note) => el("p", { class: "message" }, note)),
    text,
    el(
      "div",
      { class: "row" },
      mailto.startsWith("mailto:") && el("a", { class: "button primary", href: mailto }, "Open in the mail program"),
      el("button", { click: download }, "Download"),
      el("button", { click: copy }, "Copy"),
      el("button", { click: () => close(null) }, "Close"),
    ),
  ]);
}

/** The lines in the box are part of the draft, and so of the move. */
export async function sign() {
  if (state.typed.trim() && !(await sendTyped())) return;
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
