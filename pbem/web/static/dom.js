// Making and finding elements.

export const { el, markupFor, showPicture, told, facts, dice } = pbemReplay.drawing;

/** The elements of board.html that are used as more than an `HTMLElement`.
 * @typedef {Record<"send", HTMLButtonElement>
 *   & {help: HTMLDialogElement, lobby: HTMLAnchorElement, "order-box": HTMLTextAreaElement}} Special */

/** @type {<Id extends string>(id: Id) => Id extends keyof Special ? Special[Id] : HTMLElement} */
export const $ = (id) => /** @type {any} */ (document.getElementById(id));

/** Like `replaceChildren`, but a child may be `false` or missing. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
}

/** Leaves equal text alone, so that a screen reader does not say it twice. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Tell a screen reader. */
export function speak(text) {
  $("spoken").textContent = text;
}

export function offerFile(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
