// Whatever is known and off screen is pointed to from the edge.

import { PING } from "./marks.js";
import { OUTLINE, css, label, spriteOf } from "./sprites.js";

/** @typedef {{look: import("./sprites.js").Look, x: number, y: number, seat?: number, ring: number}} Target */
/** @typedef {[left: number, top: number, x: number, y: number]} Bubble Where it is, and the tile that it points to. */

const RADIUS = 11; // CSS pixels
const INSET = 17;
const QUIET = 0x77718a; // the ring of what is no threat

/**
 * The most pressing first.
 * @param {import("./sprites.js").Terrain} terrain
 * @param {import("./motion.js").Scene} scene
 * @param {import("./marks.js").Plan} plan
 * @param {import("./motion.js").Actor[]} actors
 * @returns {Target[]}
 */
export function targetsOf({ looks, tiles }, { pointers }, { pings, threats }, actors) {
  const pinged = pings.map(([x, y]) => ({ look: PING, x, y, ring: PING.ink }));
  const told = pointers
    .filter(([, , , seat]) => !seat || !actors.some((actor) => actor.seat === seat))
    .map(([key, x, y, seat]) => {
      const look = looks[key] ?? tiles[key];
      return { look, x, y, seat, ring: look.cloaks?.[seat - 1] ?? look.ink };
    });
  const seen = actors.filter(({ look, link }) => look.layer && !link);
  const pressing = seen.filter(({ id, seat }) => seat || threats.includes(id));
  return [
    ...pinged,
    ...pressing.map((actor) => ({ ...actor, ring: threats.includes(actor.id) ? 0xff3b52 : actor.look.ink })),
    ...told,
    ...seen.filter((actor) => !pressing.includes(actor)).map((actor) => ({ ...actor, ring: QUIET })),
  ];
}

/**
 * The first that are given keep their places, and the rest move along the edge to make room.
 * @param {import("./sprites.js").Pen} pen In CSS pixels.
 * @param {import("./camera.js").Camera} camera
 * @param {Target[]} targets
 * @param {number[]} covered How much of the top and of the bottom has text over it.
 */
export function drawPointers(pen, camera, targets, [above, below]) {
  const { width, height } = camera;
  /** @type {Bubble[]} */
  const taken = [];
  const pointed = new Set();
  for (const { look, x, y, seat, ring } of targets) {
    if (pointed.has(`${x} ${y}`)) continue;
    pointed.add(`${x} ${y}`);
    const [farX, farY] = camera.onScreen(x + 0.5, y + 0.5);
    if (farX > 0 && farX < width && farY > above && farY < height - below) continue;
    const isAtSide = farX <= 0 || farX >= width;
    const places = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((shift) => [
      Math.max(INSET, Math.min(width - INSET, farX)) + (isAtSide ? 0 : shift * 2 * RADIUS),
      Math.max(above + INSET, Math.min(height - below - INSET, farY)) + (isAtSide ? shift * 2 * RADIUS : 0),
    ]);
    const isFree = (/** @type {number[]} */ [left, top]) =>
      Math.min(left, top - above, width - left, height - below - top) >= INSET &&
      taken.every(([otherX, otherY]) => Math.hypot(left - otherX, top - otherY) >= 2 * RADIUS - 1);
    const place = places.find(isFree);
    if (!place) continue;
    taken.push([place[0], place[1], x, y]);
    const [left, top] = place.map(Math.round);
    const angle = Math.atan2(farY - top, farX - left);
    pen.globalAlpha = ring === QUIET ? 0.75 : 1;
    pen.beginPath();
    pen.arc(left, top, RADIUS, angle + 0.75, angle - 0.75);
    pen.lineTo(left + INSET * Math.cos(angle), top + INSET * Math.sin(angle));
    pen.closePath();
    Object.assign(pen, { fillStyle: css(OUTLINE, 0.85), strokeStyle: css(ring), lineWidth: 1.5 });
    pen.fill();
    pen.stroke();
    if (seat) pen.drawImage(label(`${seat}`, 0xffffff), left - 5, top - 7, 10, 14);
    else pen.drawImage(spriteOf(look), left - 9, top - 9, 18, 18);
    pen.globalAlpha = 1;
  }
  return taken;
}

/** The tile that the bubble under a finger points to. @param {Bubble[]} bubbles @param {number} x @param {number} y */
export function pointedTo(bubbles, x, y) {
  const distance = (/** @type {Bubble} */ [left, top]) => Math.hypot(left - x, top - y);
  const [nearest] = bubbles.filter((bubble) => distance(bubble) <= INSET).sort((a, b) => distance(a) - distance(b));
  return nearest?.slice(2);
}
