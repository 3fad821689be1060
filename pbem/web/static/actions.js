// The panel of actions: who can act, what the selected piece can do, and what needs no piece.

import {
  END, aimedOptions, distinct, generalOptions, isGathered, listedOptions, optionsAt, pieces, terms,
} from "./choices.js";
import { $, el, fill } from "./dom.js";
import { play, propose, select } from "./play.js";
import { isTouching } from "./pointer.js";
import { spotsNamed } from "./spots.js";
import { state, update, watch } from "./state.js";

const MOST_IN_SIGHT = 16;
const NUMBER_KEYS = 9;

const panel = $("actions");
const unfolded = new Set();
let subject = null;

function grouped(options) {
  const groups = new Map();
  for (const option of options) groups.set(option.group, [...(groups.get(option.group) ?? []), option]);
  return [...groups];
}

function optionButton(option, packed) {
  const [spot] = spotsNamed(option.target);
  const prefix = `${option.piece} `;
  const words = option.order.startsWith(prefix) ? option.order.slice(prefix.length) : option.order;
  // A finger can slip, and a packed button does not show all its odds.
  const careful = () => isTouching() && packed && !option.part && state.proposal?.option !== option;
  return el(
    "button",
    {
      class: packed ? "option packed" : "option",
      "data-key": option.order,
      "aria-pressed": option.part ? isGathered(option) : undefined,
      title: packed && option.note ? option.note : undefined,
      click: () => (careful() ? propose(option, spot) : play(option)),
      pointerenter: (event) => event.pointerType === "mouse" && spot && update({ cursor: spot }),
      pointerleave: () => state.cursor === spot && update({ cursor: null }),
    },
    el("code", {}, words),
    option.cost && el("span", { class: "cost" }, option.cost),
    !packed && option.note && el("span", { class: "note" }, option.note),
  );
}

function folded(key, buttons, what) {
  const row = el("div", { class: "row" }, ...buttons);
  if (buttons.length <= MOST_IN_SIGHT) return buttons.length > 0 && row;
  const toggle = ({ target }) => unfolded[target.open ? "add" : "delete"](key);
  const summary = el("summary", {}, `${buttons.length} ${what}`);
  return el("details", { open: unfolded.has(key) ? "" : undefined, toggle }, summary, row);
}

function group([title, options]) {
  const plain = options.filter((option) => option.routine).map((option) => optionButton(option, true));
  return el(
    "div",
    { class: "group stack" },
    el("h3", {}, title),
    ...options.filter((option) => !option.routine).map((option) => optionButton(option, false)),
    folded(title, plain, "choices"),
  );
}

function roster() {
  // Cards known only by their squares are easier to find on the table than in a list.
  const named = pieces().filter((piece) => !spotsNamed(piece).some((spot) => spot.square === piece));
  const button = (piece) => {
    const [spot] = spotsNamed(piece);
    const card = $("stage").dataset.kind === "table" && spot?.title.split(", ")[0];
    const click = () => select(piece === state.piece ? null : piece);
    const attributes = { "data-key": piece, "aria-pressed": piece === state.piece, title: spot?.title, click };
    return el("button", attributes, card || piece);
  };
  return named.length > 0 && el("div", { id: "roster", role: "group", "aria-label": "Who can act" }, ...named.map(button));
}

function selection() {
  const { piece, proposal } = state;
  const here = proposal?.spot && !proposal.again ? optionsAt(proposal.spot) : [];
  // An aim's journeys are too many to list, and the board shows them.
  const own = distinct([...listedOptions(piece), ...aimedOptions().filter((option) => !option.target)]);
  return [
    here.length > 1 && group([`At ${proposal.spot.title}`, here.map((option) => ({ ...option, routine: false }))]),
    ...grouped(own).map(group),
  ];
}

function bulletins() {
  const { notice, due, news = [], over, result } = state.frame;
  return [
    over && result && el("p", { class: "result" }, result),
    due && el("p", { class: "message due" }, due),
    ...news.map((text) => el("p", { class: "message" }, text)),
    notice && el("p", { class: "notice quiet" }, notice),
  ];
}

function draw() {
  const focused = panel.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  const rosterAt = $("roster")?.scrollLeft ?? 0;
  const general = grouped(generalOptions().filter((option) => option.order !== END)).map(group);
  const { piece, proposal, frame } = state;
  const [urgent, notice] = [bulletins().slice(0, -1), bulletins().at(-1)];
  fill(panel, piece ? [] : urgent, roster(), selection(), general, piece ? urgent : [], notice);
  if (!panel.children.length && frame.svg) fill(panel, el("p", { class: "quiet" }, "Nothing to do now."));
  for (const [index, button] of numbered().entries()) button.setAttribute("aria-keyshortcuts", index + 1);
  $("roster")?.scrollTo(rosterAt, 0);

  const now = `${piece} ${proposal?.spot && optionsAt(proposal.spot).length > 1 && proposal.spot.title}`;
  if (now !== subject) {
    panel.querySelector("#roster [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    panel.scrollTop = 0;
  }
  subject = now;
  if (focused) {
    const same = [...panel.querySelectorAll("button")].find((button) => button.dataset.key === focused);
    (same ?? $("stage")).focus({ preventScroll: true });
  }
}

/** The options that the number keys press. */
export const numbered = () => [...panel.querySelectorAll(".option:not(details *)")].slice(0, NUMBER_KEYS);

export function start() {
  watch(["frame"], () => state.frame.curtain && unfolded.clear());
  watch(["frame", "piece", "aim", "proposal", "typed"], draw);
}
