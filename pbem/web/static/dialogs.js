// Questions that must be answered before play goes on.

import { el } from "./dom.js";

/** `build` is given a function that closes the dialog with an answer. Escape answers `null`. */
export function dialog(title, build) {
  return new Promise((resolve) => {
    let given = null;
    const node = el("dialog", { "aria-label": title });
    const answer = (value) => {
      given = value;
      node.close();
    };
    node.append(el("div", { class: "stack" }, el("h1", {}, title), ...build(answer)));
    node.addEventListener("close", () => {
      node.remove();
      resolve(given);
    });
    document.body.append(node);
    node.showModal();
  });
}

/** Whether the player goes on. The way back has the focus. */
export const askFirst = (title, sentences, yes = "Do it", no = "Go back") =>
  dialog(title, (answer) => [
    ...sentences.map((sentence) => el("p", {}, sentence)),
    el(
      "div",
      { class: "row" },
      el("button", { click: () => answer(false) }, no),
      el("button", { class: "danger", click: () => answer(true) }, yes),
    ),
  ]);

export const askToResign = () =>
  askFirst("Resign this game?", ["You lose the game, and it cannot be taken back."], "Resign", "Play on");

export const askPassphrase = (complaint) =>
  dialog("Your key is locked", (answer) => {
    const field = el("input", {
      type: "password",
      autocomplete: "off",
      keydown: (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        answer(field.value);
      },
    });
    return [
      complaint && el("p", { class: "message refused", role: "alert" }, complaint),
      el("label", { class: "stack" }, "Passphrase", field),
      el("p", { class: "quiet" }, "The key and its passphrase stay on this machine."),
      el(
        "div",
        { class: "row" },
        el("button", { class: "primary", click: () => answer(field.value) }, "Sign"),
        el("button", { click: () => answer(null) }, "Cancel"),
      ),
    ];
  });
