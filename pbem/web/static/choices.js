// Which of the options that the server sent belong to a piece or a spot.

/** @import { Option } from "./state.js" */

import { can, state } from "./state.js";

// The words that every game's orders share.
export const END = "end";
export const RESIGN = "resign";

const offered = () => (can("order") && state.frame.options) || [];

export const pieces = () => [...new Set(offered().map((option) => option.piece))].filter(Boolean);

export const generalOptions = () => offered().filter((option) => !option.piece);

export const endOption = () => offered().find((option) => option.order === END);

export const listedOptions = (piece) => offered().filter((option) => piece && option.piece === piece);

export const aimedOptions = () => (can("order") && state.aim?.options) || [];

/** @param {Option[]} options */
export function distinct(options) {
  const seen = new Set();
  return options.filter(({ order }) => !seen.has(order) && seen.add(order));
}

/** What can be aimed at a spot now, the most useful first. */
export function aimable() {
  const options = state.piece ? [...aimedOptions(), ...listedOptions(state.piece)] : generalOptions();
  return options.filter((option) => option.target);
}

export const optionsAt = (spot) => distinct(aimable().filter(({ target }) => spot.names.includes(target)));

/** The names in a spot that can give orders. */
export function piecesAt(spot) {
  const able = pieces();
  return spot.names.filter((name) => able.includes(name));
}

export const typedLines = () => state.typed.split("\n").map((line) => line.trim()).filter(Boolean);

/** @param {Option} option */
export const isGathered = (option) => option.part && typedLines().includes(option.order);

export const gatheredOptions = () => state.gathered.filter(isGathered);

/** An option may be several lines.
 * @param {Option} option */
export const wording = (option) => option.order.replaceAll("\n", ", then ");

/** @param {Option} option */
export const terms = (option) => [option.cost, option.note].filter(Boolean).join(" · ");
