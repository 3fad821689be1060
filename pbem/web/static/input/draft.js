// The draft: the lines that are not yet sent. It belongs to one turn, and outlasts a reload.
// Its text is that of the order box, after the lines that the server holds in a move for the mail.

/** @import { Option } from "../state.js" */

import { draftLines, heldLines, isComposing, optionOf, typedLines } from "./choices.js";
import { $, el, fill, speak } from "../dom.js";
import { state, update, watch } from "../state.js";
import { ask, sendOrders } from "../sync.js";

const KEY = `pbem draft ${location.pathname}`;
const EMPTY = { typed: "", gathered: [], hinted: "", unanswered: null };

let owner = null;

function store() {
  if (!owner) return;
  const { typed, gathered, hinted, unanswered } = state;
  try {
    sessionStorage.setItem(KEY, JSON.stringify([owner, { typed, gathered, hinted, unanswered }]));
  } catch {
    // Storage is switched off, so a reload starts afresh.
  }
}

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? [null, EMPTY];
  } catch {
    return [null, EMPTY];
  }
}

const tell = (line) => update({ notes: { lines: [...(state.notes?.refused === false ? state.notes.lines : []), line], refused: false } });

/** Takes these lines out of the box, and leaves any that were typed since. */
function forget(text) {
  const gone = text.split("\n").map((line) => line.trim());
  update({ typed: typedLines().filter((line) => !gone.includes(line)).join("\n"), unanswered: null });
}

function follow() {
  const { id, scenario, seat, turn, batches, over } = state.frame;
  const [was, kept] = owner ? [owner, {}] : stored();
  owner = { player: `${id} ${scenario} ${seat}`, turn: isComposing() ? "" : `${turn} ${over}` };
  update(was?.player === owner.player ? kept : EMPTY);
  if (state.unanswered && state.unanswered.batches !== batches) {
    forget(state.unanswered.text);
    if (!state.busy) tell("Your orders got through.");
  }
  if (was?.turn !== owner.turn) {
    if (typedLines().length && state.typed !== state.hinted) {
      tell(`The turn is over, so this was not sent: ${typedLines().join("; ")}`);
    }
    update(EMPTY);
  }
  store();
}

/** If the answer is lost, the next frame's count of batches tells whether the orders arrived. */
export async function sendWithBox(text) {
  if (state.busy) return null;
  update({ unanswered: { text, batches: state.frame.batches } });
  const answer = await sendOrders(text);
  if (answer) forget(text);
  return answer;
}

/** The lines, less the oldest of those that use what the option needs.
 * @param {Option} option */
function makeRoom(lines, option) {
  let kept = lines;
  for (const [what, takes, most] of option.uses) {
    const share = (line) => optionOf(line)?.uses.find(([name]) => name === what)?.[1] ?? 0;
    while (takes + kept.reduce((sum, line) => sum + share(line), 0) > most && kept.some(share)) {
      const oldest = kept.findIndex(share);
      kept = kept.filter((_, index) => index !== oldest);
    }
  }
  return kept;
}

const editable = () => (isComposing() ? heldLines() : typedLines());

const rewrite = (lines) => (isComposing() ? ask("rewrite", lines.join("\n")) : update({ typed: lines.join("\n") }));

/** @param {Option[]} options */
export function remember(...options) {
  const others = state.gathered.filter(({ order }) => options.every((option) => option.order !== order));
  update({ gathered: [...others, ...options] });
}

/** The draft with one more line of a sealed choice.
 * @param {Option} option */
export function withPart(option) {
  const begun = editable().some((line) => optionOf(line)?.part);
  const sealed = (!begun && state.aim?.sealed) || [];
  remember(...sealed, option);
  const lines = [...editable(), ...sealed.map(({ order }) => order)].filter((line) => line !== option.order);
  return [...makeRoom(lines, option), option.order];
}

/** Adds a line of a sealed choice, or takes it out if it is there.
 * @param {Option} option */
export async function gather(option) {
  const had = editable().includes(option.order);
  await rewrite(had ? editable().filter((line) => line !== option.order) : withPart(option));
  update({ proposal: null });
  speak(`${had ? "Removed" : "Added"} ${option.order}`);
}

async function clear() {
  if (heldLines().length) await ask("clear");
  update({ typed: "", proposal: null });
}

function line(text, index) {
  const held = heldLines().length;
  const unsure = state.frame.draft?.[index]?.unsure;
  const without = (lines, at) => lines.filter((_, each) => each !== at);
  const click = () =>
    index < held ? rewrite(without(heldLines(), index)) : update({ typed: without(typedLines(), index - held).join("\n") });
  return el(
    "li",
    { class: unsure ? "unsure" : undefined },
    el("code", {}, text),
    unsure && el("span", { title: "Dice or secrets decide it" }, "unsure"),
    el("button", { "aria-label": `Remove ${text}`, "data-key": text, click }, "×"),
  );
}

function draw() {
  const lines = draftLines();
  $("draft").hidden = !lines.length;
  fill($("draft-lines"), lines.map(line));
  $("draft-lines").scrollTop = $("draft-lines").scrollHeight;
}

export function start() {
  watch(["frame"], follow);
  watch(["typed", "gathered", "hinted", "unanswered"], store);
  watch(["frame", "typed"], draw);
  $("clear").onclick = clear;
}
