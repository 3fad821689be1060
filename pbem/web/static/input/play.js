// What choosing a spot or an option does, by mouse, finger or key alike.

import { get } from "../api.js";
import {
  END, RESIGN, aimable, generalOptions, isArmed, isComposing, listedOptions, optionOf, optionsAt, pieces, piecesAt,
  typedLines,
} from "./choices.js";
import { askFirst, askToResign } from "../dialogs.js";
import { gather, remember, sendWithBox, withPart } from "./draft.js";
import { isTable, nameOf, spotsNamed } from "../spots.js";
import { state, update } from "../state.js";
import { ask, complain, sendOrders } from "../sync.js";
import { reveal } from "../viewport.js";

const UNPICKED = { piece: null, group: null, aim: null, proposal: null, objection: null, cursor: null };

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
  update({ ...UNPICKED, piece, ...(piece && { notes: null, tab: "actions" }) });
  selectedName = nameOf(piece);
  aiming = fetchAim();
  const [spot] = spotsNamed(piece);
  if (spot) reveal(spot);
  if (soleUse(piece)) propose(soleUse(piece), { spot });
}

/** Marks the places of the options under one heading, and no others. */
export function selectGroup(group) {
  update({ ...UNPICKED, group });
  const [spot] = aimable().flatMap(({ target }) => spotsNamed(target));
  if (group && spot) reveal(spot);
}

/** Keeps the selection through a new frame, unless its id has gone to another card, or it would hide
 * a place that the game is asking for. */
export function reselect() {
  const asking = generalOptions().some(({ target, part }) => target && !part);
  const able = asking ? [] : pieces();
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
  update({ proposal: { option, ...how }, objection: null, notes: how.again ? state.notes : null });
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
  if (!spot) return cancel();
  if (state.proposal?.spot === spot && !state.proposal.again) return play(state.proposal.option);
  if (!(await aimed())) return;
  const [[best], own] = [optionsAt(spot), piecesAt(spot)];
  if (best && (isArmed() || !own.length)) return propose(best, { spot, clicked: true });
  if (own.length) return select(own[(own.indexOf(state.piece) + 1) % own.length]);
  // A piece that takes no orders can still be selected, to read about it and to see what it sees.
  if (spot.id && (!isArmed() || state.objection?.spot === spot)) return select(spot.id);
  update({ proposal: null, objection: { spot, why: whyNot() } });
}

function whyNot() {
  const { frame, piece, aim } = state;
  if (!pieces().length && !generalOptions().length) return frame.over ? "The game is over." : "You have no order to give now.";
  if (!isArmed()) return "Nothing can be done there. Choose something that is marked, or an action.";
  const others = aimable().length ? "Choose a marked place, or an action." : "Choose one of its actions.";
  return aim?.limits || `${piece ? nameOf(piece) : "That"} cannot be used there. ${others}`;
}

/** A right-click plays the most useful action. A long press only shows it. */
export async function act(spot, { atOnce }) {
  if (!(await aimed())) return;
  const best = optionsAt(spot)[0] ?? soleUse(piecesAt(spot)[0]);
  if (!best) return choose(spot);
  return atOnce ? play(best) : propose(best, { spot, clicked: true });
}

export function cancel() {
  if (state.proposal || state.objection || state.notes?.lines.length) {
    update({ proposal: null, objection: null, notes: null });
  } else select(null);
}

/** @param {import("../state.js").Option} option */
export async function play(option) {
  if (option.part && (!option.closes || isComposing())) return gather(option);
  if (option.part) return send(withPart(option).join("\n"), sendWithBox);
  if (option.order === END && typedLines().length) return endWithBox();
  const { turn } = state.frame;
  // A hint is for the position that this order leaves.
  const stale = state.typed === state.hinted && { typed: "" };
  if (option.closes && isComposing()) remember(option);
  if (!(await send(option.order))) return;
  if (stale) update(stale);
  if (!option.target || state.frame.turn !== turn || !(await aimed())) return;
  const again = aimable().find(({ order }) => order === option.order);
  if (again) propose(again, { spot: spotsNamed(again.target)[0], again: true });
}

async function endWithBox() {
  const lines = typedLines().filter((line) => line.toLowerCase() !== END);
  const question = ["Your draft is played first:", ...lines, ...harms([...lines, END])];
  if (await askFirst("End the turn?", question)) await sendWithBox([...lines, END].join("\n"));
}

/** An option's harm holds in the position on the board, which only a sealed line leaves as it is. */
function harms(lines) {
  const options = lines.map(optionOf);
  const moving = options.findIndex((option) => !option?.part);
  const sure = moving < 0 ? options : options.slice(0, moving + 1);
  return [...new Set([optionOf(lines.join("\n")), ...sure].map((option) => option?.harm))].filter(Boolean);
}

/** Every order leaves by here, and so is asked about if it does harm. */
export async function send(text, deliver = sendOrders) {
  const lines = text.split("\n").map((line) => line.split("#")[0].trim()).filter(Boolean);
  const [{ stamp }, feared] = [state.frame, harms(lines)];
  if (lines.some((line) => line.toLowerCase().startsWith(RESIGN))) return (await askToResign()) && deliver(text);
  if (feared.length) {
    const title = lines.join() === END ? "End the turn?" : `Play “${lines.join(", then ")}”?`;
    if (!(await askFirst(title, feared))) return null;
    if (state.frame.stamp !== stamp) return complain("The game moved on while you were asked, so nothing was sent.");
  }
  return deliver(text);
}

/** In a move for the mail it takes back a change to the draft. In a game it is an order like any other. */
export function undo() {
  return isComposing() ? ask("undo") : sendOrders("undo");
}

export const sendTyped = async () => state.typed.trim() && send(state.typed, sendWithBox);
