// The mouse and fingers on the board.

import { optionsAt, piecesAt, terms, wording } from "./choices.js";
import { $, el, fill } from "../dom.js";
import { act, choose } from "./play.js";
import { spotAt } from "../spots.js";
import { watch } from "../state.js";
import { zoom } from "../viewport.js";

const DRAG_PIXELS = 6;

const [stage, tip] = [$("stage"), $("tip")];
let touching = false;
let dragged = false;
let pressed = null;
let mouse = null;
let spread = null;

export const isTouching = () => touching;

function drawTip() {
  const spot = mouse && spotAt(document.elementFromPoint(mouse.x, mouse.y));
  const [best] = spot ? optionsAt(spot) : [];
  spot?.node.classList.toggle("pointing", Boolean(best || piecesAt(spot).length));
  tip.hidden = !spot || (!best && spot.title === spot.square);
  if (tip.hidden) return fill(tip);
  fill(
    tip,
    spot.title !== spot.square && el("p", { class: best && "quiet" }, spot.title),
    best && [el("code", {}, wording(best)), el("p", { class: "odds" }, terms(best))],
  );
  const below = mouse.y + 22 + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.max(4, Math.min(mouse.x + 14, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${below ? mouse.y + 22 : mouse.y - tip.offsetHeight - 10}px`;
}

function move(event) {
  if (event.pointerType !== "mouse") return;
  const { clientX: x, clientY: y } = event;
  if (pressed && event.buttons === 1) {
    dragged ||= Math.hypot(x - pressed.x, y - pressed.y) > DRAG_PIXELS;
    if (dragged) stage.scrollTo(pressed.left + pressed.x - x, pressed.top + pressed.y - y);
  }
  mouse = { x, y };
  drawTip();
}

function pinch(event) {
  const [one, other] = event.touches;
  const apart = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : null;
  if (apart && spread && event.type === "touchmove") {
    if (event.cancelable) event.preventDefault();
    zoom(apart / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
  }
  spread = apart;
}

function wheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event.clientX, event.clientY);
}

export function start() {
  addEventListener("keydown", () => (touching = false));
  addEventListener("pointerdown", (event) => {
    const { clientX: x, clientY: y } = event;
    touching = event.pointerType !== "mouse";
    dragged = false;
    const onBoard = event.target instanceof Element && event.target.closest("#stage svg");
    pressed = onBoard && { x, y, left: stage.scrollLeft, top: stage.scrollTop };
  });
  stage.addEventListener("pointermove", move);
  stage.addEventListener("pointerleave", () => {
    mouse = null;
    drawTip();
  });
  stage.addEventListener("click", (event) => dragged || choose(spotAt(event.target)));
  stage.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const spot = spotAt(event.target);
    if (spot) act(spot, { atOnce: !touching });
  });
  stage.addEventListener("touchstart", pinch, { passive: true });
  stage.addEventListener("touchmove", pinch, { passive: false });
  stage.addEventListener("wheel", wheel, { passive: false });
  watch(["frame", "piece", "aim"], drawTip);
}
