// A whole map at a glance: the lobby's picture of it, and the minimap.

import { Ground } from "./ground.js";
import { TILE, blank, block, remembered, shade } from "./sprites.js";

const MOST_PAINTED = 2500; // tiles; a larger map gets a pixel for each
const MOST_SAMPLES = 320; // along a side

const outline = remembered((/** @type {Ground} */ ground) => {
  const stride = Math.ceil(Math.max(ground.width, ground.height, 1) / MOST_SAMPLES);
  const pen = blank(Math.ceil(ground.width / stride) || 1, Math.ceil(ground.height / stride) || 1);
  for (let y = 0; y < ground.height; y += stride) {
    for (let x = 0; x < ground.width; x += stride) {
      const look = ground.at(x, y);
      if (look)
        block(
          pen,
          look.solid && look.glow && look.tone !== "lava" ? look.glow : shade(look, look.tone === "wall" ? 4 : 2),
          x / stride,
          y / stride,
        );
    }
  }
  return pen.canvas;
}, new WeakMap());

/** @param {HTMLCanvasElement} canvas @param {string} json A terrain. */
export function drawPreview(canvas, json) {
  const ground = new Ground(JSON.parse(json));
  const box = [0, 0, ground.width - 1, ground.height - 1];
  const isSmall = ground.width * ground.height <= MOST_PAINTED;
  const { width, height } = isSmall ? { width: ground.width * TILE, height: ground.height * TILE } : outline(ground);
  const pen = /** @type {CanvasRenderingContext2D} */ (Object.assign(canvas, { width, height }).getContext("2d"));
  canvas.style.imageRendering = isSmall ? "" : "pixelated";
  if (!isSmall) return pen.drawImage(outline(ground), 0, 0);
  ground.draw(pen, box, 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Ground} ground
 * @param {import("./motion.js").Scene} scene
 * @param {import("./sprites.js").Terrain} terrain
 */
export function drawMinimap(canvas, ground, { sight, pieces, pointers, seat }, { looks, tiles }) {
  const scale = Math.min(600 / ground.width, 240 / ground.height);
  Object.assign(canvas, { width: ground.width * scale, height: ground.height * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingEnabled = false;
  pen.scale(scale, scale);
  pen.drawImage(outline(ground), 0, 0, ground.width, ground.height);
  for (const [left, top, right, bottom] of sight)
    block(pen, 0xffe9c0, left, top, right - left + 1, bottom - top + 1, 0.12);
  /** @param {number} colour @param {number} x @param {number} y @param {number} pixels */
  const dot = (colour, x, y, pixels) => {
    const size = Math.max(1, pixels / scale);
    block(pen, colour, x + 0.5 - size / 2, y + 0.5 - size / 2, size, size);
  };
  /** @param {string} key @param {number} theirs A seat, or 0. */
  const inkOf = (key, theirs) => looks[key]?.cloaks?.[theirs - 1] ?? (looks[key] ?? tiles[key]).ink;
  for (const [key, x, y, theirs] of pointers) dot(inkOf(key, theirs), x, y, 10);
  for (const [, key, x, y, theirs] of pieces)
    dot(theirs && theirs === seat ? 0xffffff : inkOf(key, theirs), x, y, theirs ? 12 : 5);
}
