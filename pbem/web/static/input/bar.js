// The bar under the board: what the next click will do, and the buttons that send.
// Each button has a place of its own, so that none ever comes up where another was.

import {
  aimable, draftLines, endOption, isComposing, isGathered, listedOptions, optionsAt, pieces, terms, typedLines, wording,
} from "./choices.js";
import { sign } from "./compose.js";
import { $, el, fill, write } from "../dom.js";
import { play, propose, sendTyped, undo } from "./play.js";
import { isTouching } from "./pointer.js";
import { isTable, spotsNamed } from "../spots.js";
import { can, state, watch } from "../state.js";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

let said = "";

function advice() {
  const { frame, piece, group, proposal, cursor, objection } = state;
  const pointed = cursor && document.activeElement === $("stage") && cursor;
  const option = proposal?.option ?? (pointed && optionsAt(pointed)[0]);
  if (option) return [el("code", {}, wording(option)), terms(option)];
  if (objection) return [objection.spot.title, objection.why];
  if (pointed) return [pointed.title, ""];
  if (group) return [group, "Choose a marked place."];
  if (piece) {
    const title = spotsNamed(piece).find((spot) => spot.id || spot.square)?.title ?? piece;
    const next = aimable().length ? "Choose a marked place, or an action." : "Choose an action.";
    return [title, listedOptions(piece).length ? next : "It takes no orders from you now."];
  }
  if (frame.over) return [frame.headline, frame.result];
  if (frame.draft?.length && !endOption()) return ["Your move is not sent yet", "Sign it, then mail it."];
  if (!frame.to_move || !can("order")) return [frame.headline, frame.due ?? frame.turn];
  const things = [pieces().length && (isTable() ? "a card" : "a piece"), aimable().length && "a marked place"];
  return [frame.turn, frame.due ?? `Choose ${EITHER.format([...things.filter(Boolean), "an action"])}.`];
}

function offer(id, label) {
  $(id).hidden = !label;
  write($(id), label || "");
}

function sendLabel() {
  if (isComposing()) return draftLines().length > 0 && "Sign";
  const lines = can("order") ? typedLines().length : 0;
  return lines > 0 && `Send ${lines} ${lines > 1 ? "lines" : "line"}`;
}

function confirmLabel({ option, again = false }) {
  if (option.part && !option.closes) return isGathered(option) ? "Remove" : "Add";
  return again ? "Again" : "Do it";
}

function draw() {
  const { frame, proposal, objection } = state;
  const [first, second] = frame.facts ? advice() : [];
  const tone = proposal || objection ? "odds" : "quiet";
  const lines = [el("p", { class: "first" }, first), el("p", { class: tone }, second)];
  const text = lines.map((line) => line.textContent).join("\n");
  if (text !== said) fill($("prompt"), lines);
  said = text;

  offer("undo", can("undo") && "Undo");
  offer("finish", endOption() && "End turn");
  offer("commit", sendLabel());
  offer("confirm", proposal && confirmLabel(proposal));
  $("commit").classList.toggle("primary", !proposal);
  $("confirm").toggleAttribute("data-repeats", Boolean(proposal?.again));
}

/** A finger can slip, so it is asked, unless a question is coming anyway. */
function finish() {
  const end = endOption();
  const asked = end.harm || typedLines().length;
  return isTouching() && !asked ? propose(end) : play(end);
}

export function start() {
  watch(["frame", "piece", "group", "aim", "proposal", "cursor", "objection", "typed", "gathered"], draw);
  $("undo").onclick = undo;
  $("finish").onclick = finish;
  $("commit").onclick = () => (isComposing() ? sign() : sendTyped());
  $("confirm").onclick = () => play(state.proposal.option);
}
