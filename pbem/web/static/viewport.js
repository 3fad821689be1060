// How large the picture is, and which part of it shows. Panning is the stage's own scrolling.

import { $ } from "./dom.js";

const FINGER_PIXELS = 34;
const LEAST_SQUARE_PIXELS = 28;
const MOST_SQUARE_PIXELS = 130;
const TALL_TABLE_SCALE = 1.15;

const stage = $("stage");
/** The width that the player chose. Until then the picture follows the size of the stage. */
let chosen = null;

const svg = () => stage.querySelector("svg");
const isGrid = () => svg().dataset.kind === "grid";
const squaresAcross = () => svg().viewBox.baseVal.width / Number(svg().dataset.unit);

function fittingWidth() {
  const { width, height } = svg().viewBox.baseVal;
  const whole = (stage.clientHeight * width) / height;
  // A tall table scrolls, and a table of a few cards grows to fill the stage.
  const most = isGrid() ? whole : Math.max(whole, width * TALL_TABLE_SCALE);
  return Math.floor(Math.min(stage.clientWidth, most));
}

/** The whole picture, unless that would leave its squares too small to hit. */
function usualWidth() {
  if (!isGrid()) return fittingWidth();
  const least = matchMedia("(pointer: coarse)").matches ? FINGER_PIXELS : LEAST_SQUARE_PIXELS;
  return Math.max(fittingWidth(), least * squaresAcross());
}

export function resize() {
  if (svg() && stage.clientWidth) svg().style.width = `${chosen ?? usualWidth()}px`;
}

/** The point under `x, y` stays where it is. */
export function zoom(factor, x, y) {
  if (!svg()) return;
  const [view, before] = [stage.getBoundingClientRect(), svg().getBoundingClientRect()];
  const [atX, atY] = [x ?? view.x + view.width / 2, y ?? view.y + view.height / 2];
  const least = fittingWidth() * (isGrid() ? 1 : 0.5);
  const most = isGrid() ? MOST_SQUARE_PIXELS * squaresAcross() : fittingWidth() * 3;
  chosen = Math.max(least, Math.min(most, before.width * factor));
  resize();
  const after = svg().getBoundingClientRect();
  const grown = after.width / before.width;
  stage.scrollBy(after.x + (atX - before.x) * grown - atX, after.y + (atY - before.y) * grown - atY);
}

/** Goes between the whole picture and its usual size. */
export function fit() {
  if (!svg()) return;
  const whole = Math.abs(svg().getBoundingClientRect().width - fittingWidth()) < 2;
  zoom((whole ? usualWidth() : fittingWidth()) / svg().getBoundingClientRect().width);
  if (Math.abs(chosen - usualWidth()) < 2) chosen = null;
}

/** Scrolls only if it must: a spot that moved under the finger would spoil a second tap. */
export function reveal(spot, { centred = false } = {}) {
  const [view, box] = [stage.getBoundingClientRect(), spot.node.getBoundingClientRect()];
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (centred || x < view.left || x > view.right || y < view.top || y > view.bottom) {
    stage.scrollBy(x - view.x - view.width / 2, y - view.y - view.height / 2);
  }
}
