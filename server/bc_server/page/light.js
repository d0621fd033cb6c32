// Light: the night over all, less of it in sight, and a lamp for each vampire and whatever glows.

import { TILE, blank, block, css, mixed, remembered } from "./sprites.js";

const GRAIN = 4; // pixels of light to a tile
const LAMP_RADIUS = 7; // tiles, as is the next
const GLOW_RADIUS = 3;
const contrast = matchMedia("(forced-colors: active), (prefers-contrast: more)");
const light = blank(1);

const halo = remembered((/** @type {number} */ colour) => {
  const pen = blank(64);
  const gradient = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
  for (const [stop, alpha] of [
    [0, 1],
    [0.35, 0.7],
    [0.7, 0.22],
    [1, 0],
  ])
    gradient.addColorStop(stop, css(colour, alpha));
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 64, 64);
  return pen.canvas;
});

/**
 * @param {import("./sprites.js").Pen} pen
 * @param {number} colour
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function shine(pen, colour, x, y, radius) {
  pen.drawImage(halo(colour), x - radius, y - radius, 2 * radius, 2 * radius);
}

/**
 * @param {import("./sprites.js").Pen} pen
 * @param {import("./ground.js").Ground} ground
 * @param {number[]} box The tiles on screen.
 * @param {number[][]} sight
 * @param {import("./motion.js").Actor[]} actors
 * @param {number} dawn From 0 to 1.
 */
export function drawLight(pen, ground, [left, top, right, bottom], sight, actors, dawn) {
  const [across, down] = [right - left + 1, bottom - top + 1];
  Object.assign(light.canvas, { width: across * GRAIN, height: down * GRAIN });
  light.setTransform(GRAIN, 0, 0, GRAIN, -left * GRAIN, -top * GRAIN);
  block(light, contrast.matches ? 0x9090a0 : mixed(0x50507c, 0x9a6a60, dawn ** 3), left, top, across, down);
  const seen = contrast.matches ? 0xffffff : mixed(0x9896c4, 0xe0b49a, dawn ** 3);
  for (const [x0, y0, x1, y1] of sight) block(light, seen, x0, y0, x1 - x0 + 1, y1 - y0 + 1);
  light.globalCompositeOperation = "lighter";
  /** @type {[number, number, number][]} */
  const glows = actors.flatMap(({ look, x, y }) => (look.glow ? [[look.glow, x, y]] : []));
  for (let y = top - GLOW_RADIUS; y <= bottom + GLOW_RADIUS; y++) {
    for (let x = left - GLOW_RADIUS; x <= right + GLOW_RADIUS; x++) {
      const look = ground.at(x, y);
      if (look?.tone === "lava") block(light, 0x1a1004, x - 0.75, y - 0.75, 2.5, 2.5);
      if (look && ground.bedAt(x, y, look).tone === "lit") block(light, 0x60502c, x, y);
      if (look?.glow && look.tone !== "lava") glows.push([look.glow, x, y]);
    }
  }
  // Where the dark is a rule, a vampire carries no lamp that could be taken for the town's.
  const lamp = Object.values(ground.tiles).some(({ dark }) => dark) ? 0x181830 : 0x7a6238;
  for (const { seat, x, y } of actors) if (seat) shine(light, lamp, x + 0.5, y + 0.5, LAMP_RADIUS);
  for (const [colour, x, y] of glows) shine(light, mixed(colour, 0, 0.3), x + 0.5, y + 0.5, GLOW_RADIUS);
  pen.save();
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(light.canvas, left * TILE, top * TILE, across * TILE, down * TILE);
  pen.globalCompositeOperation = "lighter";
  pen.globalAlpha = 0.16;
  for (const [colour, x, y] of glows) shine(pen, colour, (x + 0.5) * TILE, (y + 0.5) * TILE, 2 * TILE);
  pen.restore();
}
