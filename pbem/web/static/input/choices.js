// Which of the options that the server sent belong to a piece or a spot.

/** @import { Option } from "../state.js" */

import { can, state } from "../state.js";

// The words that every game's orders share.
export const END = "end";
export const RESIGN = "resign";

export const isComposing = () => state.frame.mode === "compose";

/** The lines that the server holds of a move for the mail. */
export const heldLines = () => (state.frame.draft ?? []).map(({ text }) => text);

/** Whether a move for the mail ends in an order that nothing can follow. */
function isClosed() {
  const text = `\n${heldLines().join("\n")}`;
  return state.gathered.some(({ closes, part, order }) => closes && !part && text.endsWith(`\n${order}`));
}

const isOpen = () => can("order") && !isClosed();

const offered = () => (isOpen() && state.frame.options) || [];

export const pieces = () => [...new Set(offered().map((option) => option.piece))].filter(Boolean);

export const generalOptions = () => offered().filter((option) => !option.piece);

export const endOption = () => offered().find((option) => option.order === END);

export const listedOptions = (piece) => offered().filter((option) => piece && option.piece === piece);

export const aimedOptions = () => (isOpen() && state.aim?.options) || [];

/** @param {Option[]} options */
export function distinct(options) {
  const seen = new Set();
  return options.filter(({ order }) => !seen.has(order) && seen.add(order));
}

const ownOptions = () => [...aimedOptions(), ...listedOptions(state.piece)];

/** Whether something is picked that takes orders, so that the marks are its own. */
export const isArmed = () => Boolean(state.group) || ownOptions().length > 0;

/** What can be aimed at a spot now, the most useful first. */
export function aimable() {
  const general = generalOptions().filter(({ group }) => !state.group || group === state.group);
  return (ownOptions().length ? ownOptions() : general).filter((option) => option.target);
}

export const optionsAt = (spot) => distinct(aimable().filter(({ target }) => spot.names.includes(target)));

/** The names in a spot that can give orders. */
export function piecesAt(spot) {
  const able = pieces();
  return spot.names.filter((name) => able.includes(name));
}

export const typedLines = () => state.typed.split("\n").map((line) => line.trim()).filter(Boolean);

export const draftLines = () => [...heldLines(), ...typedLines()];

/** The option that a line is, whether it was clicked or typed. */
export const optionOf = (line) =>
  [...offered(), ...aimedOptions(), ...state.gathered].find(({ order }) => order.toLowerCase() === line.toLowerCase());

/** @param {Option} option */
export const isGathered = (option) => option.part && draftLines().includes(option.order);

export const gatheredOptions = () => draftLines().map(optionOf).filter((option) => option?.part);

/** An option may be several lines.
 * @param {Option} option */
export const wording = (option) => option.order.replaceAll("\n", ", then ");

/** @param {Option} option */
export const terms = (option) => [option.cost, option.note].filter(Boolean).join(" · ");
