// What choosing a spot or an option does, by mouse, finger or key alike.

import { get } from "./api.js";
import {
  RESIGN, aimable, isGathered, listedOptions, optionsAt, pieces, piecesAt, typedLines,
} from "./choices.js";
import { askToResign } from "./dialogs.js";
import { speak } from "./dom.js";
import { isTable, nameOf, spotsNamed } from "./spots.js";
import { state, update } from "./state.js";
import { ask, sendOrders } from "./sync.js";
import { reveal } from "./viewport.js";

let aiming = Promise.resolve();
let selectedName;

async function fetchAim() {
  const { frame, piece } = state;
  if (!piece) return;
  // Without its aim a piece still has its listed options, and polling reports a lost connection.
  const aim = await get(`aim?piece=${encodeURIComponent(piece)}`).catch(() => ({ options: [], sight: [] }));
  if (state.frame === frame && state.piece === piece) update({ aim });
}

/** All that a card can do, if that is one thing and needs no target. */
function soleUse(piece) {
  const [only, second] = listedOptions(piece);
  return isTable() && !second && !only?.target ? only : undefined;
}

export function select(piece) {
  update({ piece, aim: null, proposal: null, cursor: null, ...(piece && { notes: null, tab: "actions" }) });
  selectedName = nameOf(piece);
  aiming = fetchAim();
  const [spot] = spotsNamed(piece);
  if (spot) reveal(spot);
  if (soleUse(piece)) propose(soleUse(piece), { spot });
}

/** Keeps the selection through a new frame, unless its id has gone to another card. */
export function reselect() {
  const able = pieces();
  const present = able.includes(state.piece) || (able.length > 0 && !isTable() && spotsNamed(state.piece)[0]?.id);
  if (!present || nameOf(state.piece) !== selectedName) {
    update({ piece: able.length === 1 && !soleUse(able[0]) ? able[0] : null });
  }
  selectedName = nameOf(state.piece);
  aiming = fetchAim();
}

export function selectNext(step) {
  const able = pieces();
  const now = able.indexOf(state.piece);
  if (able.length) select(able.at((now < 0 ? Math.min(step, 0) : now + step) % able.length));
}

export function propose(option, how = {}) {
  update({ proposal: { option, ...how }, notes: how.again ? state.notes : null });
}

/** The selected piece's aim decides what a spot means, so a quick click waits for it. */
async function aimed() {
  const { frame, piece } = state;
  await aiming;
  return !state.busy && state.frame === frame && state.piece === piece;
}

/** A click or a tap. It never plays an order that has not been shown first. */
export async function choose(spot) {
  if (state.busy) return;
  if (spot && state.proposal?.spot === spot) return play(state.proposal.option);
  const own = spot ? piecesAt(spot) : [];
  if (own.length) return select(own[(own.indexOf(state.piece) + 1) % own.length]);
  if (!(await aimed())) return;
  const [best] = spot ? optionsAt(spot) : [];
  if (best) return propose(best, { spot, clicked: true });
  // A piece that takes no orders can still be selected, to read about it and to see what it sees.
  if (spot?.id) return select(spot.id);
  return cancel();
}

/** A right-click plays the most useful action. A long press only shows it. */
export async function act(spot, { atOnce }) {
  if (!(await aimed())) return;
  const best = optionsAt(spot)[0] ?? soleUse(piecesAt(spot)[0]);
  if (!best) return choose(spot);
  return atOnce ? play(best) : propose(best, { spot, clicked: true });
}

export function cancel() {
  if (state.proposal || state.notes?.lines.length) update({ proposal: null, notes: null });
  else select(null);
}

function gather(option) {
  const had = isGathered(option);
  const others = typedLines().filter((line) => line !== option.order);
  const typed = [...others, ...(had ? [] : [option.order])].join("\n");
  update({ typed, gathered: [...state.gathered, option], proposal: null });
  speak(`${had ? "Removed" : "Added"} ${option.order}`);
}

/** @param {import("./state.js").Option} option */
export async function play(option) {
  if (option.part) return gather(option);
  if (!(await send(option.order))) return;
  // Lines gathered for a choice that has now been made in another way would only mislead.
  const clicked = (line) => state.gathered.some(({ order }) => order === line);
  if (typedLines().every(clicked)) update({ typed: "", gathered: [] });
  if (!option.target || !(await aimed())) return;
  const again = aimable().find(({ order }) => order === option.order);
  if (again) propose(again, { spot: spotsNamed(again.target)[0], again: true });
}

export async function send(text) {
  const words = text.split("\n").map((line) => line.split("#")[0].trim().toLowerCase());
  if (words.some((line) => line.startsWith(RESIGN)) && !(await askToResign())) return null;
  return sendOrders(text);
}

/** In a move for the mail it shortens the draft. In a game it is an order like any other. */
export function undo() {
  return state.frame.mode === "compose" ? ask("undo") : sendOrders("undo");
}

export async function sendTyped() {
  const text = state.typed;
  if (text.trim() && (await send(text)) && state.typed === text) update({ typed: "", gathered: [] });
}
