// The bar under the board: what the next click will do, and the button that finishes the turn.

import { END, aimable, endOption, listedOptions, optionsAt, pieces, terms, typedLines, wording } from "./choices.js";
import { sign } from "./compose.js";
import { $, el, fill } from "./dom.js";
import { play, propose, sendTyped, undo } from "./play.js";
import { isTouching } from "./pointer.js";
import { isTable, spotsNamed } from "./spots.js";
import { can, state, watch } from "./state.js";

let said = "";

function advice() {
  const { frame, piece, proposal, cursor } = state;
  const pointed = cursor && document.activeElement === $("stage") && cursor;
  const option = proposal?.option ?? (pointed && optionsAt(pointed)[0]);
  if (option) return [el("code", {}, wording(option)), terms(option)];
  if (pointed) return [pointed.title, ""];
  if (piece) {
    const title = spotsNamed(piece).find((spot) => spot.id || spot.square)?.title ?? piece;
    const next = aimable().length ? "Choose a marked place, or an action." : "Choose an action.";
    return [title, listedOptions(piece).length ? next : ""];
  }
  if (frame.over) return [frame.headline, frame.result];
  if (frame.draft?.length && !endOption()) return ["Your move is not sent yet", "Sign it, then mail it."];
  if (!frame.to_move || !can("order")) return [frame.headline, frame.due ?? frame.turn];
  const thing = isTable() ? "card" : "piece";
  return [frame.turn, frame.due ?? (pieces().length ? `Choose a ${thing}, or an action.` : "Choose an action.")];
}

/** The button that finishes.
 * @returns {[label?: string, press?: () => unknown]} */
function finishing() {
  const [lines, end] = [can("order") && typedLines().length, endOption()];
  const verb = state.frame.mode === "compose" ? "Add" : "Send";
  if (lines) return [`${verb} ${lines} ${lines > 1 ? "lines" : "line"}`, sendTyped];
  if (can("sign") && state.frame.draft?.length && (!end || state.frame.draft.at(-1).text === END)) {
    return ["Sign", sign];
  }
  return end ? ["End turn", () => (isTouching() ? propose(end) : play(end))] : [];
}

function draw() {
  const { frame, proposal } = state;
  const [first, second] = frame.facts ? advice() : [];
  const lines = [el("p", { class: "first" }, first), el("p", { class: proposal ? "odds" : "quiet" }, second)];
  const text = lines.map((line) => line.textContent).join("\n");
  if (text !== said) fill($("prompt"), lines);
  said = text;

  const [label, finish] = finishing();
  const part = proposal?.option.part && (typedLines().includes(proposal.option.order) ? "Remove" : "Add");
  $("bar").classList.toggle("proposing", Boolean(proposal));
  $("finish").hidden = !label;
  $("finish").textContent = label ?? "";
  $("finish").classList.toggle("primary", !proposal && label !== "End turn");
  // Against a quick computer, a double click would end two turns.
  $("finish").onclick = (event) => event.detail < 2 && finish();
  $("confirm").hidden = !proposal;
  $("confirm").textContent = part || (proposal?.again ? "Again" : "Do it");
  $("undo").hidden = !can("undo");
}

export function start() {
  watch(["frame", "piece", "aim", "proposal", "cursor", "typed"], draw);
  $("undo").onclick = undo;
  // This button comes up where End turn was, so the second half of a double tap must not count.
  $("confirm").onclick = (event) =>
    (event.detail < 2 || state.proposal.option.order !== END) && play(state.proposal.option);
}
