// A control that has just appeared under the finger ignores it, whichever part of the page drew it.

import { state } from "../state.js";

const SETTLE_MILLISECONDS = 500;
const CONTROL = "button, summary, a";
const AWAY_PIXELS = 30;
const AROUND = [-14, 0, 14];

/** Where the last click fell, the controls that were there, and when each later one came.
 * @type {?{x: number, y: number, since: Map<string, number>}} */
let finger = null;
let held = [];
let timer;

/** In a new position the same words are another order, unless the control is made for repeating. */
function identity(control) {
  const moment = control.hasAttribute("data-repeats") ? "" : state.frame?.stamp;
  return `${moment} ${control.id} ${control.dataset.key ?? control.textContent}`;
}

function controlsAround({ x, y }) {
  const nodes = AROUND.flatMap((across) => AROUND.map((down) => document.elementFromPoint(x + across, y + down)));
  return [...new Set(nodes.map((node) => node?.closest(CONTROL)))].filter(Boolean);
}

/** @param {Element[]} controls */
function hold(controls) {
  clearTimeout(timer);
  for (const control of held) control.removeAttribute("aria-disabled");
  held = controls.filter((control) => performance.now() - finger?.since.get(identity(control)) < SETTLE_MILLISECONDS);
  for (const control of held) control.setAttribute("aria-disabled", "true");
  if (held.length) timer = setTimeout(() => hold(held), SETTLE_MILLISECONDS / 10);
}

function redrawn() {
  const controls = finger ? controlsAround(finger) : [];
  for (const name of controls.map(identity)) {
    if (!finger.since.has(name)) finger.since.set(name, performance.now());
  }
  hold(controls);
}

function click(event) {
  if (!event.detail) return; // A key pressed it.
  const control = event.target.closest(CONTROL);
  if (held.includes(control)) {
    event.preventDefault();
    event.stopPropagation();
    // A finger that goes on tapping has not seen the change yet.
    finger?.since.set(identity(control), performance.now());
    return;
  }
  const at = { x: event.clientX, y: event.clientY };
  finger = { ...at, since: new Map(controlsAround(at).map((each) => [identity(each), -Infinity])) };
}

function lift() {
  finger = null;
  hold([]);
}

function move({ clientX, clientY }) {
  if (finger && Math.hypot(clientX - finger.x, clientY - finger.y) > AWAY_PIXELS) lift();
}

export function start() {
  addEventListener("click", click, true);
  addEventListener("pointermove", move);
  // The browser cancels a touch that turns into scrolling.
  addEventListener("pointercancel", lift);
  addEventListener("wheel", lift, { passive: true });
  new MutationObserver(redrawn).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open", "data-tab"],
  });
}
