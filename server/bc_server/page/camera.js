// Which part of the map is on screen, and how large.

import { byTouch, kept, stillness } from "./browser.js";

const SMALLEST = 12; // CSS pixels to a tile
const LARGEST = 96;
const ENOUGH = 23; // tiles across, of a long map
/** @type {Record<string, number>} */
const ZOOMS = { "": 1, large: 1.5, compact: 0.625 };

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Camera {
  width = 0; // CSS pixels
  height = 0;
  left = 0; // tiles
  top = 0;
  isLoose = false; // the player has dragged it away
  margin = 0; // tiles that may show above and below the map, where text lies over those edges
  #map = [1, 1];
  #natural = 32;
  #zoom = kept.get("magnified") ?? ZOOMS[kept.get("zoom")] ?? 1;
  /** Where its corner is gliding to. @type {number[] | null} */
  #goal = null;

  get tile() {
    return clamp(this.#natural * this.#zoom, SMALLEST, LARGEST);
  }

  get isGliding() {
    return this.#goal !== null;
  }

  /** The tiles on screen, if only in part. */
  get box() {
    return [this.left, this.top, this.left + this.width / this.tile, this.top + this.height / this.tile].map(
      Math.floor,
    );
  }

  /** A small map fills the room that there is. @param {number} across @param {number} down */
  fit(across, down) {
    const whole = Math.min(this.width / across, this.height / down);
    const roomy = Math.min(this.width / Math.min(across, ENOUGH), this.height / down);
    const narrowest = Math.min(innerWidth, innerHeight);
    const usual = !byTouch ? 32 : narrowest < 380 ? 28 : narrowest < 600 ? 32 : 40;
    const justFits = byTouch && whole >= 28 && whole < 32;
    this.#map = [across, down];
    this.#natural = justFits ? Math.floor(whole) : clamp(8 * Math.floor(roomy / 8), usual, 64);
  }

  /** @param {number} x @param {number} y */
  onScreen(x, y) {
    return [(x - this.left) * this.tile, (y - this.top) * this.tile];
  }

  /** @param {number} x @param {number} y */
  tileAt(x, y) {
    return [Math.floor(this.left + x / this.tile), Math.floor(this.top + y / this.tile)];
  }

  /**
   * In the middle, unless that would waste room beyond the map's edge.
   * @param {number[]} place
   * @param {boolean} atOnce
   */
  centreOn(place, atOnce) {
    this.isLoose = false;
    this.#goal = [this.width / this.tile, this.height / this.tile].map((room, axis) => {
      const spare = this.#map[axis] - room;
      const margin = axis * this.margin;
      return spare < 0 ? spare / 2 : clamp(place[axis] + 0.5 - room / 2, -margin, spare + margin);
    });
    if (atOnce) this.glide(Infinity);
  }

  /**
   * The middle of a view that holds one place, and leans towards another.
   * @param {number[]} place
   * @param {number[]} other
   */
  leaning(place, other) {
    return [this.width / this.tile, this.height / this.tile].map((room, axis) => {
      const most = Math.max(0, room / 2 - 1.5);
      return place[axis] + clamp((other[axis] - place[axis]) / 2, -most, most);
    });
  }

  /** @param {number[]} place @param {number} margin In tiles. */
  shows([x, y], margin) {
    const [left, top] = this.onScreen(x + 0.5, y + 0.5);
    return Math.min(left, top, this.width - left, this.height - top) >= margin * this.tile;
  }

  /** @param {number} seconds Since the last frame. */
  glide(seconds) {
    if (!this.#goal) return;
    const [dx, dy] = [this.#goal[0] - this.left, this.#goal[1] - this.top];
    const share = stillness.matches || Math.hypot(dx, dy) < 0.04 ? 1 : 1 - Math.exp(-14 * seconds);
    this.left += dx * share;
    this.top += dy * share;
    if (share === 1) this.#goal = null;
  }

  /** In CSS pixels. Some of the map always stays on screen. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const [across, down] = [this.width / this.tile, this.height / this.tile];
    this.left = clamp(this.left - dx / this.tile, -across / 2, this.#map[0] - across / 2);
    this.top = clamp(this.top - dy / this.tile, -down / 2, this.#map[1] - down / 2);
    this.#goal = null;
    this.isLoose = true;
  }

  /** What is under that point stays there. @param {number} factor @param {number} x @param {number} y */
  zoomBy(factor, x, y) {
    const before = this.tile;
    this.#zoom = clamp(before * factor, SMALLEST, LARGEST) / this.#natural;
    kept.set("magnified", this.#zoom);
    this.pan(x - (x * this.tile) / before, y - (y * this.tile) / before);
  }

  cycleZoom() {
    const zooms = Object.values(ZOOMS);
    kept.set("magnified", (this.#zoom = zooms[(zooms.indexOf(this.#zoom) + 1) % zooms.length]));
  }
}
