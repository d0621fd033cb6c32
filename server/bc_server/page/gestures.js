// Fingers and the mouse on the map: a tap, a hold, a drag, a pinch and the wheel.

const SLIP = 10; // pixels that a tap may wander
const HOLD = 450; // milliseconds

/**
 * @typedef {object} Gestures Places are in CSS pixels, from the surface's corner.
 * @property {(x: number, y: number, held: boolean) => void} tap
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x: number, y: number) => void} zoom
 */

/** @param {HTMLElement} surface @param {Gestures} on */
export function listenForGestures(surface, on) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  let mayBeATap = false;
  let holding = 0;

  /** @param {MouseEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {number[]} place @param {boolean} held */
  function tap([x, y], held) {
    if (mayBeATap) on.tap(x, y, held);
    mayBeATap = false;
  }

  surface.onpointerdown = (event) => {
    const place = placeOf(event);
    fingers.set(event.pointerId, place);
    surface.setPointerCapture(event.pointerId);
    mayBeATap = fingers.size === 1;
    clearTimeout(holding);
    if (event.button === 2) tap(place, true);
    else holding = setTimeout(() => tap(place, true), HOLD);
  };
  surface.onpointermove = (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const [x, y] = placeOf(event);
    if (mayBeATap && Math.hypot(x - before[0], y - before[1]) < SLIP) return;
    mayBeATap = false;
    fingers.set(event.pointerId, [x, y]);
    on.pan((x - before[0]) / fingers.size, (y - before[1]) / fingers.size);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    const [was, is] = [before, [x, y]].map(([left, top]) => Math.max(1, Math.hypot(left - other[0], top - other[1])));
    on.zoom(is / was, (x + other[0]) / 2, (y + other[1]) / 2);
  };
  surface.onpointerup = surface.onpointercancel = ({ pointerId, type }) => {
    const place = fingers.get(pointerId);
    if (place && type === "pointerup") tap(place, false);
    mayBeATap = false;
    fingers.delete(pointerId);
  };
  // Or the browser would take a drag for a fling, and swallow the next tap to stop it.
  surface.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  surface.oncontextmenu = (event) => event.preventDefault();
  surface.onwheel = (event) => {
    event.preventDefault();
    const [x, y] = placeOf(event);
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1); // a trackpad's pinch has Ctrl
    on.zoom(Math.exp(-Math.max(-150, Math.min(150, pixels)) / 600), x, y);
  };
}
