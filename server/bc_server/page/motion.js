// Where everyone is at one moment of the turn that is playing out.

import { remembered } from "./sprites.js";

/**
 * @typedef {[id: number, look: string, x: number, y: number, seat: number, link: number, hp: number, blood: number]}
 *   Piece
 * @typedef {{turn: number, seat: number, dawn: number, sight: number[][], pieces: Piece[], pointers: [string, number,
 *   number, number][], home: number[] | null, goal: number[] | null, outcome: string}} Scene
 * @typedef {[when: number, x: number, y: number, radius: number, sound: string, ink: number, figure: string]} Flash
 * @typedef {{turn: number, seconds: number, walks: [Piece, number, number | null, number[][]][], flashes: Flash[]}}
 *   Motion
 * @typedef {{id: number, key: string, look: import("./sprites.js").Look, x: number, y: number, seat: number, link:
 *   number, hp: number, blood: number, heading: number}} Actor
 */

const cloaked = remembered(
  (/** @type {import("./sprites.js").Look} */ look) => look.cloaks?.map((ink) => ({ ...look, ink })) ?? [],
  new WeakMap(),
);

/** @param {number[][]} stops When it is on each tile. @param {number} time */
function along(stops, time) {
  const next = stops.findIndex(([when]) => when > time);
  if (next < 1) return stops[next ? stops.length - 1 : 0].slice(1);
  const [[then, x0, y0], [when, x1, y1]] = [stops[next - 1], stops[next]];
  const share = (time - then) / (when - then);
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

/**
 * @param {Scene} scene
 * @param {import("./sprites.js").Terrain} terrain
 * @param {Motion | null} motion
 * @param {number} time
 */
export function castAt(scene, { looks }, motion, time) {
  const walks = new Map(motion?.walks.map((walk) => [walk[0][0], walk]));
  const fallen = motion?.walks.filter(([, , goes]) => goes !== null).map(([piece]) => piece) ?? [];
  let sight = scene.sight;
  /** @type {Actor[]} */
  const actors = [];
  for (const [id, key, endX, endY, seat, link, hp, blood] of [...fallen, ...scene.pieces]) {
    const [, comes = 0, goes = null, stops = []] = walks.get(id) ?? [];
    if (time < comes || (goes !== null && time >= goes)) continue;
    const [x, y] = stops.length ? along(stops, time) : [endX, endY];
    const heading = stops.length ? Math.sign(along(stops, time + 0.02)[0] - along(stops, time - 0.02)[0]) : 0;
    actors.push({ id, key, look: cloaked(looks[key])[seat - 1] ?? looks[key], x, y, seat, link, hp, blood, heading });
    // A vampire's sight walks with it.
    const isTheirs = (/** @type {number[]} */ box) =>
      seat && box[0] + box[2] === 2 * endX && box[1] + box[3] === 2 * endY;
    sight = sight.map((box) =>
      isTheirs(box) ? box.map((edge, side) => edge + (side % 2 ? y - endY : x - endX)) : box,
    );
  }
  const isSeen = (/** @type {Actor} */ { x, y, seat }) =>
    seat || sight.some(([left, top, right, bottom]) => x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1);
  return { actors: actors.filter(isSeen), sight };
}
