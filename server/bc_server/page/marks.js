// What is marked on the map: stains, tints, paths and the plan.

import { noise } from "./ground.js";
import { OUTLINE, TILE, blank, block, label, mixed, paint, remembered, spriteOf, stamp } from "./sprites.js";

/**
 * @typedef {import("./sprites.js").Pen} Pen
 * @typedef {{traces: [number, number, string, number][], highlights: [number, number, string][], end: number[] | null,
 *   threats: number[], pings: number[][], focus: number[] | null, centre: number[] | null}} Plan
 * @typedef {{tints: Record<string, number[][]>, marks: [string, number[][]][],
 *   paths: [number, number, string, number][]}} Warnings
 */

/** @param {string} names For east, west, south and north. @param {string[]} east */
function eachWay(names, east) {
  const south = [...east[0]].map((_, x) => east.map((row) => row[x]).join(""));
  const ways = [east, east.map((row) => [...row].reverse().join("")), south, [...south].reverse()];
  return Object.fromEntries(ways.map((rows, index) => [names[index], rows]));
}

export const PING = { tone: "", ink: 0x72d8ff, layer: 1, glyph: "!" };
const MIDDLE = TILE / 2;
/**
 * Which of a tile's pixels are in each pattern. It says what a tint's colour does, for those who cannot see that.
 * @type {Record<string, (x: number, y: number) => boolean>}
 */
const PATTERNS = {
  "×": (x, y) => (x + y) % 8 === 7,
  "°": (x, y) => Math.abs((x % 8) - 3.5) < 1 && Math.abs((y % 8) - 3.5) < 1,
  "≈": (x, y) => (y + (x % 8 < 4 ? 0 : 1)) % 6 === 2,
};
/** @type {Record<string, string[]>} */
const TRACES = {
  ...eachWay("→←↓↑", ["##...", ".##..", "..##.", "...##", "..##.", ".##..", "##..."]),
  ...eachWay("EWSN", ["#..", "##.", "###", "##.", "#.."]),
  "•": [".##.", "####", "####", ".##."],
  "*": ["#.#", ".#.", "#.#"],
};

const shapes = remembered((/** @type {string} */ key) => {
  const [ink, glyph] = key.split(" ");
  const rows = TRACES[glyph];
  if (!rows) return label(glyph, Number(ink));
  const pen = blank(rows[0].length, rows.length);
  paint(pen, { tone: "", ink: Number(ink), layer: 0 }, rows);
  return pen.canvas;
});

const tinted = remembered((/** @type {import("./sprites.js").Terrain["tints"][string]} */ tint) => {
  const [pen, [colour, strength, pattern]] = [blank(TILE), tint];
  block(pen, colour, 0, 0, TILE, TILE, Math.min(0.42, strength * (pattern ? 0.65 : 0.9)));
  for (let pixel = 0; pixel < TILE * TILE; pixel++) {
    const [x, y] = [pixel % TILE, Math.floor(pixel / TILE)];
    if (PATTERNS[pattern]?.(x, y)) block(pen, mixed(colour, 0xffffff, 0.08), x, y, 1, 1, 0.62);
  }
  return pen.canvas;
}, new WeakMap());

/** @param {Pen} pen @param {[number, number, number, number][]} stains */
export function drawStains(pen, stains) {
  for (const [x, y, ink, depth] of stains) {
    for (let drop = 0; drop < 3 + 3 * depth; drop++) {
      const [across, down] = [noise(x * 9 + drop, y), noise(x, y * 9 + drop)].map((share) =>
        Math.floor(2 + 10 * share),
      );
      block(
        pen,
        mixed(ink, OUTLINE, 0.3),
        x * TILE + across,
        y * TILE + down,
        drop % 3 ? 2 : 4,
        drop % 2 ? 1 : 2,
        0.85,
      );
    }
  }
}

/**
 * An area, with a line round its edge.
 * @param {Pen} pen
 * @param {import("./sprites.js").Terrain["tints"][string]} tint
 * @param {number[][]} tiles
 */
export function drawTint(pen, tint, tiles) {
  const within = new Set(tiles.map(([x, y]) => x + 4096 * y));
  const edge = mixed(tint[0], 0xffffff, 0.2);
  for (const [x, y] of tiles) {
    const [left, top, place] = [x * TILE, y * TILE, x + 4096 * y];
    pen.drawImage(tinted(tint), left, top);
    if (!within.has(place - 4096)) block(pen, edge, left, top, TILE, 1, 0.7);
    if (!within.has(place + 4096)) block(pen, edge, left, top + TILE - 1, TILE, 1, 0.7);
    if (!within.has(place - 1)) block(pen, edge, left, top, 1, TILE, 0.7);
    if (!within.has(place + 1)) block(pen, edge, left + TILE - 1, top, 1, TILE, 0.7);
  }
}

/** @param {Pen} pen @param {import("./sprites.js").Terrain} terrain @param {Warnings} warnings */
export function drawWarnings(pen, { tints, looks }, warnings) {
  // Danger's colour comes last, so it is on top.
  for (const [name, tiles] of Object.entries(warnings.tints).reverse()) drawTint(pen, tints[name], tiles);
  for (const [x, y, letter, ink] of warnings.paths) drawTrace(pen, x, y, letter, ink);
  for (const [key, tiles] of warnings.marks) {
    for (const [x, y] of tiles) stamp(pen, spriteOf(looks[key]), x * TILE + MIDDLE, y * TILE + MIDDLE);
  }
}

/**
 * @param {Pen} pen
 * @param {import("./sprites.js").Terrain} terrain
 * @param {Plan} plan
 * @param {import("./motion.js").Actor | undefined} you
 */
export function drawPlan(pen, { tints }, { highlights, traces, end }, you) {
  for (const name of new Set(highlights.map((highlight) => highlight[2]))) {
    const tiles = highlights.filter((highlight) => highlight[2] === name).map(([x, y]) => [x, y]);
    if (name !== "cursor") drawTint(pen, tints[name], tiles);
  }
  for (const trace of traces) drawTrace(pen, ...trace);
  if (!you || !end || (end[0] === you.x && end[1] === you.y)) return;
  pen.globalAlpha = 0.55;
  stamp(pen, spriteOf(you.look), end[0] * TILE + MIDDLE, end[1] * TILE + MIDDLE);
  pen.globalAlpha = 1;
}

/** The part of a plan that must show over whoever stands there. @param {Pen} pen @param {Plan} plan */
export function drawAims(pen, { highlights, pings }) {
  for (const [x, y, name] of highlights) {
    if (name === "cursor" || name === "target") drawCorners(pen, name === "cursor" ? 0xffffff : 0xffc2ee, x, y);
  }
  for (const [x, y] of pings) {
    drawCorners(pen, PING.ink, x, y);
    stamp(pen, label(PING.glyph, PING.ink), x * TILE + MIDDLE, y * TILE - 4);
  }
}

/** Round a tile. @param {Pen} pen @param {number} colour @param {number} x @param {number} y */
function drawCorners(pen, colour, x, y) {
  for (const rim of [1, 0]) {
    for (let corner = 0; corner < 4; corner++) {
      const [dx, dy, left, top] = [corner & 1, corner >> 1, x * TILE - 1 - rim, y * TILE - 1 - rim];
      block(pen, rim ? OUTLINE : colour, left + 13 * dx, top + 17 * dy, 5 + 2 * rim, 1 + 2 * rim);
      block(pen, rim ? OUTLINE : colour, left + 17 * dx, top + 13 * dy, 1 + 2 * rim, 5 + 2 * rim);
    }
  }
}

/** @param {Pen} pen @param {number} x @param {number} y @param {string} glyph @param {number} ink */
function drawTrace(pen, x, y, glyph, ink) {
  stamp(pen, shapes(`${OUTLINE} ${glyph}`), x * TILE + MIDDLE, y * TILE + MIDDLE + 1);
  stamp(pen, shapes(`${ink} ${glyph}`), x * TILE + MIDDLE, y * TILE + MIDDLE);
}
