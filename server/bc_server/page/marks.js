// What lies flat on the map: stains, tints, marks and the plan.

import { noise } from "./ground.js";
import { OUTLINE, TILE, blank, block, label, mixed, paint, remembered, spriteOf, stamp } from "./sprites.js";

/**
 * @typedef {import("./sprites.js").Pen} Pen
 * @typedef {{traces: [number, number, string, number][], highlights: [number, number, string][], end: number[] | null,
 *   threats: number[], pings: number[][], focus: number[] | null, centre: number[] | null}} Plan
 */

const MIDDLE = TILE / 2;
const ARROW = ["##....", ".###..", "..####", "..####", ".###..", "##...."];
/** A tint's pattern says what its colour does, for those who cannot see that. @type {Record<string, string[]>} */
const PATTERNS = {
  "×": ["#...#", ".#.#.", "..#..", ".#.#.", "#...#"],
  "°": [".##.", "#..#", "#..#", ".##."],
  "≈": [".##...#", "#..###.", ".......", ".##...#", "#..###."],
};
/** @type {Record<string, string[]>} */
const TRACES = {
  "→": ARROW,
  "←": ARROW.map((row) => [...row].reverse().join("")),
  "↓": [...ARROW[0]].map((_, x) => ARROW.map((row) => row[x]).join("")),
  "↑": [...ARROW[0]].map((_, x) => ARROW.map((row) => row[5 - x]).join("")),
  "•": ["##", "##"],
  "*": ["#.#", ".#.", "#.#"],
};

const shapes = remembered((/** @type {string} */ key) => {
  const [ink, glyph] = key.split(" ");
  const rows = PATTERNS[glyph] ?? TRACES[glyph];
  if (!rows) return label(glyph, Number(ink));
  const pen = blank(rows[0].length, rows.length);
  paint(pen, { tone: "", ink: Number(ink), layer: 0 }, rows);
  return pen.canvas;
});

/** @param {Pen} pen @param {[number, number, number, number][]} stains */
export function drawStains(pen, stains) {
  for (const [x, y, ink, depth] of stains) {
    for (let drop = 0; drop < 3 + 3 * depth; drop++) {
      const [across, down] = [noise(x * 9 + drop, y), noise(x, y * 9 + drop)].map((share) => Math.floor(2 + 10 * share));
      block(pen, mixed(ink, OUTLINE, 0.3), x * TILE + across, y * TILE + down, drop % 3 ? 2 : 4, drop % 2 ? 1 : 2, 0.85);
    }
  }
}

/** An area, with a line round its edge.
 * @param {Pen} pen @param {import("./sprites.js").Terrain["tints"][string]} tint @param {number[][]} tiles @param {number} shift */
export function drawTint(pen, [colour, strength, pattern], tiles, shift = 0) {
  const within = new Set(tiles.map(([x, y]) => x + 4096 * y));
  const edge = mixed(colour, 0xffffff, 0.2);
  for (const [x, y] of tiles) {
    const [left, top, place] = [x * TILE, y * TILE, x + 4096 * y];
    block(pen, colour, left, top, TILE, TILE, Math.min(0.42, strength * 0.9));
    if (!within.has(place - 4096)) block(pen, edge, left, top, TILE, 1, 0.7);
    if (!within.has(place + 4096)) block(pen, edge, left, top + TILE - 1, TILE, 1, 0.7);
    if (!within.has(place - 1)) block(pen, edge, left, top, 1, TILE, 0.7);
    if (!within.has(place + 1)) block(pen, edge, left + TILE - 1, top, 1, TILE, 0.7);
    if (!pattern) continue;
    pen.globalAlpha = 0.5;
    stamp(pen, shapes(`${edge} ${pattern}`), left + MIDDLE + shift, top + MIDDLE + shift);
    pen.globalAlpha = 1;
  }
}

/** @param {Pen} pen @param {import("./sprites.js").Terrain} terrain @param {import("./motion.js").Scene} scene */
export function drawWarnings(pen, { tints, looks }, scene) {
  // Danger's colour comes last, so it is on top. Each pattern has a place of its own on a tile.
  for (const [name, tiles] of Object.entries(scene.tints).reverse()) {
    drawTint(pen, tints[name], tiles, { danger: 3, watched: -3 }[name] ?? 0);
  }
  for (const [key, tiles] of scene.marks) {
    for (const [x, y] of tiles) stamp(pen, spriteOf(looks[key]), x * TILE + MIDDLE, y * TILE + MIDDLE);
  }
}

/** @param {Pen} pen @param {import("./sprites.js").Terrain} terrain @param {Plan} plan */
export function drawPlan(pen, { tints }, { highlights, traces }) {
  for (const name of new Set(highlights.map((highlight) => highlight[2]))) {
    const tiles = highlights.filter((highlight) => highlight[2] === name).map(([x, y]) => [x, y]);
    if (name !== "cursor") drawTint(pen, tints[name], tiles);
  }
  for (const [x, y, glyph, ink] of traces) {
    stamp(pen, shapes(`${OUTLINE} ${glyph}`), x * TILE + MIDDLE, y * TILE + MIDDLE + 1);
    stamp(pen, shapes(`${ink} ${glyph}`), x * TILE + MIDDLE, y * TILE + MIDDLE);
  }
}
