// The map: it keeps what the client has sent of it, and paints its layers from the ground up.

import { element, stillness } from "./browser.js";
import { Camera } from "./camera.js";
import { FLASH_SECONDS, drawActors, drawBadges, drawFlashes } from "./figures.js";
import { listenForGestures } from "./gestures.js";
import { Ground, flows } from "./ground.js";
import { drawLight } from "./light.js";
import { drawAims, drawPlan, drawStains, drawTint, drawWarnings } from "./marks.js";
import { castAt } from "./motion.js";
import { fillers, refill } from "./nodes.js";
import { drawMinimap, drawPreview } from "./overview.js";
import { drawPointers, pointedTo, targetsOf } from "./pointers.js";
import { play } from "./sound.js";
import { TILE, blank, spriteOf, stamp } from "./sprites.js";

/**
 * @typedef {{terrain?: import("./sprites.js").Terrain, scene?: import("./motion.js").Scene, plan:
 *   import("./marks.js").Plan, motion?: import("./motion.js").Motion, warnings: import("./marks.js").Warnings, stains:
 *   [number, number, number, number][]}} Parts
 */

const BEAT = 520; // milliseconds between two breaths
const OVER_IT = ["log", "hint"]; // at its top and its foot

/** Of a text that lies over the map, until it has faded. @param {string} id */
const fadingOf = (id) => element(id).getAnimations().find(({ playState }) => playState === "running");
/** @param {string} id */
const covers = (id) => (fadingOf(id) ? element(id).offsetHeight : 0);

export class GameMap {
  #camera = new Camera();
  #canvas = /** @type {HTMLCanvasElement} */ (element("map"));
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  /** The lit ground, which is most of the work, and what it was painted for. */
  #backdrop = { pen: blank(1), of: "" };
  #parts = /** @type {Parts} */ ({});
  /** @type {Ground | undefined} */
  #ground;
  /** @type {import("./pointers.js").Bubble[]} */
  #bubbles = [];
  /** Text that goes at the next paint. Clearing it at once would cost the answer to a key a frame. */
  #inTheWay = new Set();
  #isFramed = false;
  #began = -Infinity; // when the latest turn began to play out
  #paintedAt = 0;
  #wasPlaying = false;
  #isDue = false;

  /** @param {(x: number, y: number, held: boolean) => void} tap On a tile. */
  constructor(tap) {
    const camera = this.#camera;
    listenForGestures(this.#canvas, {
      tap: (left, top, held) => {
        const [x, y] = camera.tileAt(left, top);
        const pointed = pointedTo(this.#bubbles, left, top);
        if (pointed) this.#show(pointed);
        else if (this.#ground?.at(x, y)) tap(x, y, held);
        camera.isLoose ||= !!pointed;
        this.hurry();
      },
      pan: (dx, dy) => (camera.pan(dx, dy), this.#redraw()),
      zoom: (factor, x, y) => (camera.zoomBy(factor, x, y), this.#redraw()),
    });
    element("recentre").onclick = () => this.#goHome(false);
    new ResizeObserver(() => this.#resize()).observe(element("stage"));
    // A browser paints at once only if it has not just painted, so nobody breathes while keys are being pressed.
    setInterval(() => stillness.matches || performance.now() - this.#paintedAt < BEAT / 2 || this.#redraw(), BEAT);
    fillers.preview = drawPreview;
    fillers.picture = (canvas, key) => this.#drawPicture(canvas, key);
  }

  /** @param {Record<string, any>} all @param {Record<string, any>} changed */
  take(all, changed) {
    const [camera, before] = [this.#camera, this.#parts];
    const { terrain, scene, plan, motion } = (this.#parts = /** @type {Parts} */ (all));
    for (const id of OVER_IT.filter((each) => each in changed)) {
      this.#inTheWay.delete(id);
      for (const fading of element(id).getAnimations()) fading.currentTime = 0;
    }
    if (changed.terrain && terrain) {
      this.#ground = new Ground(terrain);
      this.#isFramed = false;
      this.#backdrop.of = "";
      refill("picture");
    }
    if (!scene || !terrain || !this.#ground) return;
    if (changed.motion && motion) {
      this.#began = performance.now();
      const sounds = new Map(motion.flashes.map(([when, , , , sound]) => [`${sound} ${when}`, { sound, when }]));
      for (const { sound, when } of sounds.values()) play(sound, when);
    }
    if (changed.scene) {
      if (scene.outcome && before.scene?.outcome === "")
        play(scene.outcome === "victory" ? "won" : "lost", motion?.seconds);
      if (`${scene.home}` !== `${before.scene?.home}` && !(plan.centre ?? plan.focus)) this.#goHome(false);
      if (element("minimap").offsetParent) this.#drawMinimap();
    }
    if (plan.centre && `${plan.centre}` !== `${before.plan?.centre}`) camera.centreOn(plan.centre, false);
    const lead = plan.focus ?? plan.end;
    if (lead && `${lead}` !== `${before.plan?.focus ?? before.plan?.end}` && !camera.shows(lead, 0.6))
      this.#show(lead);
    if (!this.#isFramed) this.#resize();
    this.#redraw();
  }

  /** With the player too, as far as there is room. @param {number[]} place */
  #show(place) {
    this.#camera.centreOn(this.#camera.leaning(place, this.#parts.scene?.home ?? place), false);
    this.#redraw();
  }

  /** @param {number[]} place Where the player is. @param {boolean} atOnce */
  #follow(place, atOnce) {
    this.#camera.centreOn(this.#camera.leaning(place, this.#parts.scene?.goal ?? place), atOnce);
  }

  /** Skips what is left of the turn's movement, and clears the text that lies over the map. */
  hurry() {
    this.#inTheWay = new Set(OVER_IT);
    const over = performance.now() - 1000 * (this.#parts.motion?.seconds ?? 0);
    if (over < this.#began) this.#redraw();
    this.#began = Math.min(this.#began, over);
  }

  cycleZoom() {
    this.#camera.cycleZoom();
    this.#goHome(true);
  }

  /** @param {boolean} atOnce */
  #goHome(atOnce) {
    const middle = [(this.#ground?.width ?? 0) / 2, (this.#ground?.height ?? 0) / 2];
    this.#follow(this.#parts.scene?.home ?? middle, atOnce);
    this.#redraw();
  }

  /** A line more or less of text under the map must not move it under a finger. */
  #resize() {
    const [camera, { clientWidth: width, clientHeight: height }] = [this.#camera, element("stage")];
    if (!this.#ground || !this.#parts.scene || !width || !height) return;
    const isAnew = !this.#isFramed || width !== camera.width || Math.abs(height - camera.height) > 120;
    const hasTextOverIt = getComputedStyle(element("hint")).animationName !== "none";
    Object.assign(camera, { width, height, margin: hasTextOverIt ? 1 : 0 });
    if (isAnew) {
      camera.fit(this.#ground.width, this.#ground.height);
      this.#drawMinimap();
    }
    const lead = this.#parts.plan.focus ?? this.#parts.plan.end ?? this.#parts.scene.home;
    if (isAnew) this.#goHome(true);
    if (lead && !camera.isLoose && !camera.shows(lead, 0.5)) this.#show(lead);
    this.#isFramed = true;
    this.#paint();
  }

  #drawMinimap() {
    const { scene, terrain } = this.#parts;
    const canvas = /** @type {HTMLCanvasElement} */ (element("minimap"));
    if (this.#ground && scene && terrain) drawMinimap(canvas, this.#ground, scene, terrain);
  }

  /**
   * For help and hints.
   * @param {HTMLCanvasElement} canvas
   * @param {string} key Of a look or a tile, or "tint" and its name.
   */
  #drawPicture(canvas, key) {
    const { terrain } = this.#parts;
    if (!terrain) return;
    const look = terrain.looks[key];
    const tint = terrain.tints[look?.tint ?? key.slice("tint ".length)];
    const size = look ? spriteOf(look).width : TILE + 2;
    const pen = /** @type {CanvasRenderingContext2D} */ (
      Object.assign(canvas, { width: size, height: size }).getContext("2d")
    );
    pen.translate(1, 1);
    if (tint) drawTint(pen, tint, [[0, 0]]);
    if (look) stamp(pen, spriteOf(look), size / 2 - 1, size / 2 - 1);
    else if (key in terrain.tiles) new Ground({ ...terrain, rows: [key] }).draw(pen, [0, 0, 0, 0], 0);
  }

  #redraw() {
    if (!this.#parts.scene || this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#paint();
    });
  }

  #paint() {
    const [camera, pen, ground, now] = [this.#camera, this.#pen, this.#ground, performance.now()];
    const { terrain, scene, plan, motion, warnings } = this.#parts;
    if (!terrain || !scene || !ground || !camera.width) return;
    for (const id of this.#inTheWay) fadingOf(id)?.finish();
    this.#inTheWay.clear();
    const [time, seconds, covered] = [(now - this.#began) / 1000, motion?.seconds ?? 0, OVER_IT.map(covers)];
    const isPlaying = time < seconds && !stillness.matches;
    const { actors, sight } = castAt(scene, terrain, isPlaying ? (motion ?? null) : null, time);
    const you = actors.find(({ seat }) => seat && seat === scene.seat);
    if (you && (isPlaying || this.#wasPlaying) && !camera.isLoose) this.#follow([you.x, you.y], false);
    camera.glide(Math.min(0.05, (now - this.#paintedAt) / 1000));
    [this.#paintedAt, this.#wasPlaying] = [now, isPlaying];

    const toCanvas = this.#aimPen();
    const beat = stillness.matches ? -1 : Math.floor(now / BEAT);
    this.#drawBackdrop(ground, scene.dawn, sight, actors, Math.max(0, beat) % 4);
    // Tints stay up through a short turn, or they would flicker from one to the next.
    if (!isPlaying || seconds < 1) drawWarnings(pen, terrain, warnings);
    if (!isPlaying) drawPlan(pen, terrain, plan, you);
    drawActors(pen, actors, scene.seat, beat);
    if (!isPlaying) drawAims(pen, plan);
    for (const actor of actors) drawBadges(pen, actor, !isPlaying && plan.threats.includes(actor.id), scene.seat);
    drawFlashes(pen, motion?.flashes ?? [], time, stillness.matches);
    pen.setTransform(toCanvas, 0, 0, toCanvas, 0, 0);
    this.#bubbles = drawPointers(pen, camera, targetsOf(terrain, scene, plan, actors), covered);

    element("recentre").hidden = !camera.isLoose;
    pen.canvas.dataset.camera = `${camera.left} ${camera.top} ${camera.tile}`;
    if (camera.isGliding || time < seconds + (motion?.flashes.length ? FLASH_SECONDS : 0)) this.#redraw();
  }

  /** So that it draws in a picture's pixels, from the map's corner. Returns the canvas's pixels to a CSS one. */
  #aimPen() {
    const [camera, pen] = [this.#camera, this.#pen];
    // The canvas has a whole number of pixels to each of a picture's, and the browser scales it the rest of the way.
    const density = Math.max(1, Math.round(camera.tile / TILE));
    const toCanvas = (density * TILE) / camera.tile;
    const [width, height] = [Math.ceil(camera.width * toCanvas), Math.ceil(camera.height * toCanvas)];
    if (width !== pen.canvas.width || height !== pen.canvas.height) Object.assign(pen.canvas, { width, height });
    Object.assign(pen.canvas.style, { width: `${width / toCanvas}px`, height: `${height / toCanvas}px` });
    const corner = [camera.left, camera.top].map((edge) => Math.round(edge * TILE * density));
    pen.imageSmoothingEnabled = false;
    pen.setTransform(density, 0, 0, density, -corner[0], -corner[1]);
    return toCanvas;
  }

  /**
   * @param {Ground} ground
   * @param {number} dawn
   * @param {number[][]} sight
   * @param {import("./motion.js").Actor[]} actors
   * @param {number} phase
   */
  #drawBackdrop(ground, dawn, sight, actors, phase) {
    const [box, { stains }, { pen }] = [this.#camera.box, this.#parts, this.#backdrop];
    const lamps = actors.filter(({ seat, look }) => seat || look.glow).map(({ x, y, key }) => [x, y, key]);
    const moves = Object.values(ground.tiles).some(flows);
    const of = `${box} ${dawn} ${sight} ${lamps} ${moves && phase} ${stains}`;
    const [left, top, right, bottom] = box.map((edge, side) => (edge + (side >> 1)) * TILE);
    if (of !== this.#backdrop.of) {
      Object.assign(pen.canvas, { width: right - left, height: bottom - top });
      pen.translate(-left, -top);
      ground.draw(pen, box, moves ? phase : 0);
      drawStains(pen, stains);
      drawLight(pen, ground, box, sight, actors, dawn);
      this.#backdrop.of = of;
    }
    this.#pen.drawImage(pen.canvas, left, top);
  }
}
