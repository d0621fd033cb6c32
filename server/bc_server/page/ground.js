// The terrain. A tile is painted from its look and its neighbours, once for each way that it can appear.

import { OUTLINE, SURFACES, TILE, blank, block, mixed, paint, remembered, shade, spriteOf, stamp } from "./sprites.js";

/** @typedef {import("./sprites.js").Look} Look @typedef {import("./sprites.js").Pen} Pen */

const FACE = 7; // pixels of a wall's side that show
/** @type {Record<string, number>} */
const HEIGHTS = { wall: 3, raised: 2, lava: 0, water: 0 };
const HEATS = [0x4a0d08, 0x601208, 0x7c1a08, 0xa02a08, 0xcc4c10, 0xf08a28];
const SIDES = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** From 0 to 1, and always the same for one place. @param {number} x @param {number} y */
export function noise(x, y) {
  const stirred = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  const again = Math.imul(stirred ^ (stirred >>> 13), 1274126177);
  return ((again ^ (again >>> 16)) & 1023) / 1024;
}

/** @param {Look | undefined} look */
const heightOf = (look) => (look ? (HEIGHTS[look.tone] ?? 1) : 3);
/** A picture with no clear pixel is the ground itself, and not something that stands on it. @param {Look} look */
const isGround = (look) => look.picture?.every((row) => !row.includes(".")) ?? false;

/**
 * Courses of stones or planks.
 * @param {Pen} pen
 * @param {Look} look
 * @param {number} seed
 * @param {{top?: number, tall: number, long: number, level: number, joint: number}} laid
 */
function masonry(pen, look, seed, { top = 0, tall, long, level, joint }) {
  block(pen, shade(look, joint), 0, top, TILE, TILE - top);
  for (let y = top, course = 0; y < TILE; y += tall, course++) {
    for (let x = course % 2 ? -long / 2 : 0; x < TILE; x += long) {
      const own = level + 1.1 * (noise(seed * 31 + ((x + TILE) % TILE), y) - 0.5);
      block(pen, shade(look, own), x, y, long - 1, tall - 1);
      block(pen, shade(look, own + 0.7), x, y, long - 2, 1);
    }
  }
}

/** @param {Pen} pen @param {Look} look @param {number} seed */
function flagstones(pen, look, seed) {
  const cuts = [
    [7, 9, 5],
    [9, 5, 10],
    [6, 10, 7],
    [8, 6, 9],
  ][seed % 4];
  block(pen, shade(look, 3.4), 0, 0, TILE, TILE);
  block(pen, shade(look, 4.1), 0, 0, TILE - 1, TILE - 1);
  [
    [0, cuts[0], cuts[1]],
    [cuts[0], TILE, cuts[2]],
  ].forEach(([top, bottom, cut]) => {
    for (const [left, right] of [
      [0, cut],
      [cut, TILE],
    ]) {
      const level = 4.6 + 0.8 * noise(seed * 17 + left, top);
      block(pen, shade(look, level), left, top, right - left - 1, bottom - top - 1);
      block(pen, shade(look, level + 0.5), left + 1, top, right - left - 3, 1);
    }
  });
  if (seed > 14)
    for (const [x, y] of [
      [0, 0],
      [1, 1],
      [2, 0],
      [2, -1],
    ])
      block(pen, 0x47645a, 3 + x + (seed % 2) * 6, cuts[0] - 1 + y);
}

/** @param {Look} look */
export const flows = (look) => look.tone === "lava" || look.tone === "water";

/** @param {Pen} pen @param {Look} look @param {number} seed */
function water(pen, look, seed) {
  block(pen, shade(look, 4.5), 0, 0, TILE, TILE);
  for (let y = 2; y < TILE; y += 4) {
    const x = Math.floor(10 * noise(seed % 16, y)) + [0, 1, 2, 1][((seed >> 4) + y) % 4];
    block(pen, shade(look, 8), x, y, 3, 1);
    block(pen, shade(look, 3.5), x + 1, y + 1, 4, 1);
  }
}

/** It repeats every four tiles. @param {Pen} pen @param {number} left @param {number} top @param {number} phase */
function lava(pen, left, top, phase) {
  const turn = Math.PI / 32;
  for (let y = 0; y < TILE; y++) {
    for (let x = 0; x < TILE; x++) {
      const [u, v, t] = [(left * TILE + x) * turn, (top * TILE + y) * turn, (phase * Math.PI) / 2];
      const flow =
        Math.sin(2 * u + 1.4 * Math.sin(3 * v) + 0.2 * Math.sin(t)) +
        Math.sin(3 * v + 1.5 * Math.sin(u + 2 * v) + 0.2 * Math.cos(t));
      const heat = (1 - Math.min(1, Math.abs(flow))) ** 3 * (3.2 + 1.9 * Math.sin(u - v)) + 1.3 - 0.4 * Math.abs(flow);
      block(pen, HEATS[Math.max(0, Math.min(5, Math.floor(heat + 0.5 * noise(x, y) - 0.2)))], x, y);
    }
  }
}

/** @param {Pen} pen @param {number} rails @param {boolean[]} joins North, south, west and east. */
function track(pen, rails, joins) {
  const [steel, wood] = rails > 1 ? [0xc3cad9, 0x6f4a2c] : [0x9a8574, 0x54351f];
  const arms = joins.some(Boolean) ? joins : [false, false, true, true];
  const ends =
    arms.filter(Boolean).length === 1
      ? [arms[0] || arms[1], arms[0] || arms[1], arms[2] || arms[3], arms[2] || arms[3]]
      : arms;
  for (const pass of ["sleepers", "rails"]) {
    ends.forEach((isJoined, side) => {
      pen.save();
      pen.translate(8, 8);
      pen.rotate([-0.5, 0.5, 1, 0][side] * Math.PI);
      const [left, right] = [
        [2, 3],
        [3, 2],
        [1, 0],
        [0, 1],
      ][side].map((other) => ends[other]);
      if (isJoined && pass === "sleepers") for (const x of [1, 5]) block(pen, wood, x, -6, 2, 12);
      if (isJoined && pass === "rails") {
        block(pen, steel, left ? 3 : -4, -4, left ? 5 : 12, 1);
        block(pen, steel, right ? 3 : -4, 3, right ? 5 : 12, 1);
      }
      pen.restore();
    });
  }
}

/** @param {Pen} pen @param {Look} look @param {number} seed @param {boolean[]} drops */
function wall(pen, look, seed, [north, south, west, east]) {
  const foot = south ? TILE - FACE : TILE;
  if (south) {
    masonry(pen, look, seed, { top: foot, tall: 3, long: 8, level: 2.7, joint: 1.2 });
    block(pen, 0x7a3028, 0, foot, TILE, FACE, 0.22);
    block(pen, OUTLINE, 0, TILE - 1, TILE, 1, 0.6);
    block(pen, shade(look, 7), 0, foot - 1, TILE, 1);
    block(pen, OUTLINE, 0, foot, TILE, 1, 0.45);
    if (!look.picture && seed % 7 === 1) paint(pen, look, ["kkkkk", "kykyk", "kokok", "kkkkk"], 5, foot + 2);
  }
  if (north) block(pen, shade(look, 8), 0, 0, TILE, 1);
  if (west) block(pen, shade(look, 7), 0, 0, 1, foot);
  if (east) block(pen, shade(look, 2.5), TILE - 1, 0, 1, foot);
}

/** What lies beyond the map's edge. */
const wilds = remembered((/** @type {number} */ seed) => {
  const pen = blank(TILE);
  block(pen, 0x1c1826, 0, 0, TILE, TILE);
  for (let stone = 0; stone < 5; stone++) {
    const [x, y] = [Math.floor(12 * noise(seed, stone)), 3 * stone];
    block(pen, 0x262132, x, y, 2 + (stone % 3), 2);
    block(pen, 0x15111d, x, y + 2, 2 + (stone % 3), 1);
  }
  return pen.canvas;
});

export class Ground {
  /** @type {Map<string, HTMLCanvasElement>} */
  #appearances = new Map();
  /** By place and phase. @type {Map<number, HTMLCanvasElement>} */
  #placed = new Map();

  /** @param {import("./sprites.js").Terrain} terrain */
  constructor({ rows, tiles }) {
    this.rows = rows;
    this.tiles = tiles;
    this.width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    this.height = rows.length;
    this.floor = Object.values(tiles).find((look) => look.tone === "floor") ?? { tone: "floor", ink: 0, layer: 1 };
  }

  /** @param {number} x @param {number} y @returns {Look | undefined} */
  at(x, y) {
    return this.tiles[this.rows[y]?.[x]];
  }

  /**
   * @param {Pen} pen
   * @param {number[]} box Left, top, right and bottom.
   * @param {number} phase Of what flows, from 0 to 3.
   */
  draw(pen, [left, top, right, bottom], phase) {
    if (this.#placed.size > 100_000) this.#placed.clear();
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (!this.rows[y]?.[x]) {
          pen.drawImage(wilds(Math.floor(8 * noise(x, y))), x * TILE, y * TILE);
          continue;
        }
        const place = (y * this.width + x) * 4 + phase;
        const picture = this.#placed.get(place) ?? this.#appearance(x, y, phase);
        this.#placed.set(place, picture);
        pen.drawImage(picture, x * TILE, y * TILE);
      }
    }
  }

  /**
   * The ground that a tile's picture stands on: what most of its neighbours are.
   * @param {number} x
   * @param {number} y
   * @param {Look} look
   */
  bedAt(x, y, look) {
    if (isGround(look) || (look.tone in SURFACES && !look.picture)) return look;
    const near = SIDES.map(([dx, dy]) => this.at(x + dx, y + dy)).filter((other) => other && other !== look);
    const beds = near.filter(
      (other) =>
        other &&
        !["wall", "water"].includes(other.tone) &&
        !other.rails &&
        (isGround(other) || (!other.picture && !other.glyph)),
    );
    const count = (/** @type {Look | undefined} */ bed) => beds.filter((other) => other === bed).length;
    const farther = [
      [1, 1],
      [-1, -1],
    ]
      .map(([dx, dy]) => this.at(x + dx, y + dy))
      .find((other) => other?.tone === "lava");
    return beds.sort((a, b) => count(b) - count(a))[0] ?? farther ?? this.floor;
  }

  /** @param {number} x @param {number} y @param {number} phase */
  #appearance(x, y, phase) {
    const look = this.at(x, y) ?? this.floor;
    const bed = this.bedAt(x, y, look);
    const near = SIDES.map(([dx, dy]) => this.at(x + dx, y + dy));
    const rises = near.map((other, side) => {
      const theirs = other && this.bedAt(x + SIDES[side][0], y + SIDES[side][1], other);
      return Math.sign(heightOf(theirs) - heightOf(bed));
    });
    const joins = near.map(
      (other) => !!look.rails && !!other && !other.solid && !["floor", "raised", "lava"].includes(other.tone),
    );
    const seed = flows(bed) ? (x % 4) + 4 * (y % 4) + 16 * phase : Math.floor(noise(x, y) * 16);
    const key = [this.rows[y][x], Object.values(this.tiles).indexOf(bed), seed, rises, joins].join();
    const picture = this.#appearances.get(key) ?? painted(look, bed, seed, rises, joins);
    this.#appearances.set(key, picture);
    return picture;
  }
}

/** @param {Look} look @param {Look} bed @param {number} seed @param {number[]} rises @param {boolean[]} joins */
function painted(look, bed, seed, rises, joins) {
  const pen = blank(TILE);
  if (bed.picture) paint(pen, bed, bed.picture);
  else if (bed.tone === "lava") lava(pen, seed % 4, (seed >> 2) % 4, seed >> 4);
  else if (bed.tone === "wall") masonry(pen, bed, seed, { tall: 4, long: 8, level: 5, joint: 3.7 });
  else if (bed.tone === "water") water(pen, bed, seed);
  else if (bed.tone === "raised" || bed.tone === "indoors")
    masonry(pen, bed, seed, { tall: 4, long: 16, level: 5, joint: 3 });
  else flagstones(pen, bed, seed);
  if (bed.tone === "wall")
    wall(
      pen,
      bed,
      seed,
      rises.map((rise) => rise < 0),
    );
  else if (bed.tone === "raised" && rises[1] < 0) block(pen, shade(bed, 1.5), 0, TILE - 4, TILE, 4);
  if (rises[0] > 0) for (const deep of [2, 4]) block(pen, OUTLINE, 0, 0, TILE, deep, bed.tone === "lava" ? 0.5 : 0.2);
  if (rises[2] > 0) block(pen, OUTLINE, 0, 0, 2, TILE, 0.22);
  if (look.rails && bed.tone === "lava") block(pen, mixed(OUTLINE, HEATS[0], 0.5), 0, 0, TILE, TILE, 0.72);
  if (look.rails) track(pen, look.rails, joins);
  if (look !== bed && (look.picture || look.glyph)) stamp(pen, spriteOf(look), TILE / 2, TILE / 2);
  return pen.canvas;
}
