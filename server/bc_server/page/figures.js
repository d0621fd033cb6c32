// Creatures and other things, with their shadows, legs and badges; and the flash of each bite and blow.

import { noise } from "./ground.js";
import { shine } from "./light.js";
import { OUTLINE, TILE, block, label, mixed, paint, spriteOf, stamp } from "./sprites.js";

/** @typedef {import("./sprites.js").Pen} Pen @typedef {import("./motion.js").Actor} Actor */

export const FLASH_SECONDS = 0.7;
const MIDDLE = TILE / 2;
const MOST_DROPS = 5;
const HALO = [
  "..YY..........YY..", ".Y..............Y.", "y................y", "y................y", ".yy............yy.",
  "...yyy......yyy...", "......yyyyyy......",
];

/** Those who last walked west, by id. @type {Set<number>} */
const facingWest = new Set();

/** @param {Pen} pen @param {number} colour @param {number[]} from @param {number[]} to @param {number} thick */
function stroke(pen, colour, [x0, y0], [x1, y1], thick) {
  const length = Math.max(1, Math.abs(x1 - x0), Math.abs(y1 - y0));
  for (let step = 0; step <= length; step++) {
    const [x, y] = [x0 + ((x1 - x0) * step) / length, y0 + ((y1 - y0) * step) / length];
    block(pen, colour, Math.round(x - thick / 2), Math.round(y - thick / 2), thick, thick);
  }
}

/**
 * It rises from the hip to a knee, and comes down on its foot.
 * @param {Pen} pen
 * @param {Actor} body
 * @param {Actor} foot
 * @param {number} sunk
 */
function drawLeg(pen, body, foot, sunk) {
  const colour = foot.look.limb ?? 0;
  const hip = [body.x * TILE + MIDDLE, body.y * TILE + MIDDLE + sunk];
  const toe = [foot.x * TILE + MIDDLE, foot.y * TILE + MIDDLE - 3];
  const knee = [hip[0] + (toe[0] - hip[0]) * 0.72, hip[1] + (toe[1] - hip[1]) * 0.55 - 11];
  for (const [paint, thick] of [
    [OUTLINE, 4],
    [mixed(colour, OUTLINE, 0.35), 2],
  ]) {
    stroke(pen, paint, hip, knee, thick + 1);
    stroke(pen, paint, knee, toe, thick);
  }
  stroke(pen, colour, [hip[0], hip[1] - 1], [knee[0], knee[1] - 1], 1);
  stroke(pen, mixed(colour, 0xffffff, 0.3), knee, knee, 3);
}

/** @param {Pen} pen @param {Actor} actor @param {number} lift */
function drawSprite(pen, { id, look, x, y, heading }, lift) {
  if (heading < 0) facingWest.add(id);
  else if (heading > 0) facingWest.delete(id);
  pen.save();
  pen.translate(x * TILE + MIDDLE, y * TILE + MIDDLE - lift);
  if (look.walks && !look.glyph && facingWest.has(id)) pen.scale(-1, 1);
  stamp(pen, spriteOf(look), 0, 0);
  pen.restore();
}

/** @param {Pen} pen @param {Actor} actor @param {boolean} isThreat @param {number} you */
export function drawBadges(pen, { look, x, y, seat, hp, blood }, isThreat, you) {
  const [left, top] = [x * TILE, y * TILE];
  if (look.drunk && blood > MOST_DROPS) {
    stamp(pen, label(`${blood}`, 0xff626b), left + 13, top + 13);
  } else if (look.drunk && blood > 0) {
    const start = left + MIDDLE - Math.ceil(1.5 * blood);
    block(pen, OUTLINE, start - 1, top + 13, 3 * blood + 1, 4);
    for (let drop = 0; drop < blood; drop++) block(pen, 0xff3b52, start + 3 * drop, top + 14, 2, 2);
  } else if (look.hp && hp > 0 && hp < look.hp) {
    block(pen, OUTLINE, left + 1, top + 14, 14, 3);
    block(pen, 2 * hp > look.hp ? 0x92e072 : 0xff9024, left + 2, top + 15, Math.ceil((12 * hp) / look.hp), 1);
  }
  if (seat) stamp(pen, label(`${seat}`, seat === you ? 0xffd23c : 0xffffff), left + 1, top + 1);
  if (isThreat) {
    block(pen, OUTLINE, left + 11, top - 4, 7, 9);
    block(pen, 0xe0182e, left + 12, top - 3, 5, 7);
    block(pen, 0xffffff, left + 14, top - 2, 1, 3);
    block(pen, 0xffffff, left + 14, top + 2);
  } else if (look.badge) {
    stamp(pen, label(look.badge, 0xffffff), left + 14, top + 1);
  }
}

/**
 * @param {Pen} pen
 * @param {Actor[]} actors
 * @param {number} you A seat.
 * @param {number} beat
 */
export function drawActors(pen, actors, you, beat) {
  const legs = actors.flatMap((foot) => {
    const body = foot.link && foot.look.limb ? actors.find(({ id }) => id === foot.link) : undefined;
    return body ? [{ body, foot }] : [];
  });
  // Parts that only ever touch, like a cart's two seats, need no legs.
  const bodies = new Set(
    legs.filter(({ body, foot }) => Math.hypot(body.x - foot.x, body.y - foot.y) > 1.5).map(({ body }) => body),
  );
  // A foot with a state of its own is a hurt one, and bears no weight.
  const sunk = (/** @type {Actor} */ actor) =>
    legs.filter(({ body, foot }) => body === actor && foot.key.includes(":")).length;
  for (const actor of actors) {
    const { look, x, y, seat } = actor;
    const wide = bodies.has(actor) ? 26 : look.walks || seat ? 10 : 0;
    for (const inset of wide ? [0, 1] : []) {
      block(
        pen,
        OUTLINE,
        x * TILE + MIDDLE - wide / 2 - inset,
        y * TILE + 13 + inset,
        wide + 2 * inset,
        4 - 2 * inset,
        0.3,
      );
    }
    if (seat && seat === you) paint(pen, look, HALO, x * TILE - 1, y * TILE + 11);
  }
  for (const { body, foot } of legs) if (bodies.has(body)) drawLeg(pen, body, foot, sunk(body) - 6);
  for (const body of bodies) drawSprite(pen, body, 7 - sunk(body));
  for (const actor of actors.filter((each) => !bodies.has(each))) {
    const breathes = actor.look.walks && !actor.link && beat >= 0;
    drawSprite(pen, actor, breathes ? (beat + actor.id) % 2 : 0);
  }
}

/** @param {Pen} pen @param {import("./motion.js").Flash[]} flashes @param {number} time @param {boolean} isStill */
export function drawFlashes(pen, flashes, time, isStill) {
  for (const [when, x, y, radius, , ink, figure] of flashes) {
    if (time < when || time > when + FLASH_SECONDS) continue;
    const age = isStill ? 0.3 : (time - when) / FLASH_SECONDS;
    const [left, top, reach] = [x * TILE + MIDDLE, y * TILE + MIDDLE, (radius + 0.9) * TILE];
    pen.save();
    pen.globalAlpha = 1 - age;
    for (let spark = 0; spark < 12 * (radius + 1); spark++) {
      const [angle, far] = [noise(spark, x + y) * 2 * Math.PI, reach * (0.3 + 0.7 * noise(x, spark)) * Math.sqrt(age)];
      const size = spark % 3 ? 1 : 2;
      block(
        pen,
        ink,
        Math.round(left + far * Math.cos(angle)),
        Math.round(top + far * Math.sin(angle) + 6 * age ** 2),
        size,
        size,
      );
    }
    pen.globalCompositeOperation = "lighter";
    pen.globalAlpha = 0.8 * (1 - age) ** 2;
    shine(pen, ink, left, top, reach);
    pen.restore();
    if (figure) stamp(pen, label(figure, mixed(ink, 0xffffff, 0.5)), left, Math.round(top - 10 - 8 * age));
  }
}
