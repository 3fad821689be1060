// All that the page knows. Each part of the page watches the keys that it draws from.

export const state = {
  /** As the server sent it. */
  frame: null,
  /** Why the link opens nothing. */
  barred: "",
  /** Why the server is not answering. */
  offline: "",
  busy: false,
  /** The answer to the last call: its sentences, and whether it was refused. */
  notes: null,
  /** The name of the selected piece, and its options and sight once they have come. */
  piece: null,
  aim: null,
  /** An `option` that is shown with its odds, and waits for a second click on its `spot`. It may
   * have come up because that spot was `clicked`, or because it was just played and is legal `again`. */
  proposal: null,
  /** The spot that the keyboard, or an option under the pointer, points at. */
  cursor: null,
  /** The text of the order box. */
  typed: "",
  /** The options whose lines were put there by clicking. */
  gathered: [],
  sight: false,
  watched: true,
  tab: "actions",
};

const watchers = [];

export function watch(keys, redraw) {
  watchers.push([keys, redraw]);
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const [keys, redraw] of watchers) {
    if (keys.some((key) => changed.includes(key))) redraw();
  }
}

export const can = (word) => Boolean(state.frame?.can?.includes(word));
