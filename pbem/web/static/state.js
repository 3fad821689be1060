// All that the page knows. Each part of the page watches the keys that it draws from.

/** @import { Spot } from "./spots.js" */

/**
 * A legal order.
 * @typedef {object} Option
 * @property {string} order
 * @property {string} group
 * @property {string} cost
 * @property {string} note
 * @property {boolean} routine
 * @property {?string} piece
 * @property {?string} target
 * @property {boolean} part It is one line of a sealed choice.
 * @property {string} harm What it would cost its own side for good.
 * @property {[what: string, takes: number, of: number][]} uses
 * @property {boolean} closes No line can follow it.
 */

/**
 * What the server sends of a game. A hand-over screen's frame has no position.
 * @typedef {object} Frame
 * @property {string} [stamp] Changes when the game does.
 * @property {string} [mode]
 * @property {string[]} [can] What the page may ask for.
 * @property {string} [game]
 * @property {string} [scenario]
 * @property {string[]} [players]
 * @property {string} [id]
 * @property {?string} [seat]
 * @property {number} [batches] How many the seat has sent.
 * @property {string} [headline]
 * @property {?string} [result]
 * @property {boolean} [to_move]
 * @property {boolean} [over]
 * @property {string} [turn]
 * @property {[label: string, text: string][]} [facts]
 * @property {string} [svg]
 * @property {string} [svg_wide]
 * @property {string[]} [watched] The squares under overwatch.
 * @property {{text: string, heading: boolean, notable: boolean}[]} [told]
 * @property {{seat: string, sides: number, face: number}[]} [dice]
 * @property {Option[]} [options]
 * @property {[example: string, meaning: string][]} [phrasebook]
 * @property {{text: string, unsure: boolean}[]} [draft]
 * @property {string} [curtain] The seat that the screen is being handed to.
 * @property {string[]} [news]
 * @property {string} [due]
 * @property {string} [notice]
 * @property {string} [lobby]
 * @property {import("./story/chooser.js").Game[]} [games] With `saves`, what there is to choose from.
 * @property {{name: string, about: string}[]} [saves]
 * @property {import("./club/club.js").Club} [club]
 */

export const state = {
  /** @type {?Frame} */
  frame: null,
  /** @type {?import("./story/story.js").Story} */
  story: null,
  /** Why the link opens nothing. */
  barred: "",
  /** Why the server is not answering. */
  offline: "",
  busy: false,
  /** The answer to the last call: its sentences, and whether it was refused.
   * @type {?{lines: string[], refused: boolean}} */
  notes: null,
  /** The name of the selected piece.
   * @type {?string} */
  piece: null,
  /** Its options and sight, once they have come.
   * @type {?{options: Option[], sight: string[], limits?: string, sealed?: Option[]}} */
  aim: null,
  /** In place of a piece: the heading of the options whose place is being chosen.
   * @type {?string} */
  group: null,
  /** Why the last click on the board could do nothing.
   * @type {?{spot: Spot, why: string}} */
  objection: null,
  /** An `option` that is shown with its odds, and waits for a second click on its `spot`. It may
   * have come up because that spot was `clicked`, or because it was just played and is legal `again`.
   * @type {?{option: Option, spot?: Spot, clicked?: boolean, again?: boolean}} */
  proposal: null,
  /** The spot that the keyboard, or an option under the pointer, points at.
   * @type {?Spot} */
  cursor: null,
  /** The text of the order box. */
  typed: "",
  /** The options whose lines were put in the draft by clicking.
   * @type {Option[]} */
  gathered: [],
  /** The last hint that was put in the box. */
  hinted: "",
  /** Orders from the box that may have arrived, and the seat's `batches` before them.
   * @type {?{text: string, batches: number}} */
  unanswered: null,
  sight: false,
  watched: true,
  tab: "actions",
};

const watchers = [];

/** @param {(keyof typeof state)[]} keys */
export function watch(keys, redraw) {
  watchers.push([keys, redraw]);
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const [keys, redraw] of watchers) {
    if (keys.some((key) => changed.includes(key))) redraw();
  }
}

export const can = (word) => Boolean(state.frame?.can?.includes(word));
