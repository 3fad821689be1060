// Making and finding elements.

export const { el, markupFor, showPicture, told, facts, dice } = window.pbemReplay.drawing;

export const $ = (id) => document.getElementById(id);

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
