// Blocks, lines and braille are drawn as rectangles on whole pixels. A font's own would leave seams between cells.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Part In shares of a cell. */

/** @type {Map<string, Part[]>} */
const SOLIDS = new Map([
  ["▀", [[0, 0, 1, 0.5]]],
  ["▐", [[0.5, 0, 1, 1]]],
  ["▔", [[0, 0, 1, 0.125]]],
  ["▕", [[0.875, 0, 1, 1]]],
]);
[..."▁▂▃▄▅▆▇█"].forEach((char, index) => SOLIDS.set(char, [[0, (7 - index) / 8, 1, 1]]));
[..."▏▎▍▌▋▊▉"].forEach((char, index) => SOLIDS.set(char, [[0, 0, (index + 1) / 8, 1]]));

/** @type {Record<string, Part>} */
const QUARTERS = { a: [0, 0, 0.5, 0.5], b: [0.5, 0, 1, 0.5], c: [0, 0.5, 0.5, 1], d: [0.5, 0.5, 1, 1] };
for (const [char, ...quarters] of "▖c ▗d ▘a ▙acd ▚ad ▛abc ▜abd ▝b ▞bc ▟bcd".split(" ")) {
  SOLIDS.set(char, quarters.map((quarter) => QUARTERS[quarter]));
}

// The column and row of the dot for each bit of a braille character.
const DOTS = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [0, 3], [1, 3]];
for (let bits = 0; bits < 256; bits++) {
  const raised = DOTS.filter((_, bit) => (bits & (1 << bit)) !== 0);
  const char = String.fromCodePoint(0x2800 + bits);
  SOLIDS.set(char, raised.map(([x, y]) => [x / 2 + 0.1, y / 4 + 0.05, x / 2 + 0.4, y / 4 + 0.2]));
}

const SHADES = new Map([["░", 0.25], ["▒", 0.5], ["▓", 0.75]]);

/** @type {Map<string, {arms: string[], weight: string}>} Arms go left, right, up and down. */
const LINES = new Map();
for (const [weight, drawings] of Object.entries({
  light: "─lr │ud ┌rd ┐ld └ru ┘lu ├rud ┤lud ┬lrd ┴lru ┼lrud ╴l ╵u ╶r ╷d",
  heavy: "━lr ┃ud ┏rd ┓ld ┗ru ┛lu ┣rud ┫lud ┳lrd ┻lru ╋lrud",
  double: "═lr ║ud ╔rd ╗ld ╚ru ╝lu ╠rud ╣lud ╦lrd ╩lru ╬lrud",
})) {
  for (const [char, ...arms] of drawings.split(" ")) LINES.set(char, { arms, weight });
}

/** @param {string} char */
export function isShape(char) {
  return SOLIDS.has(char) || SHADES.has(char) || LINES.has(char);
}

/**
 * Paints one cell's ground, and its character if that is a shape.
 * @param {CanvasRenderingContext2D} pen
 * @param {{char: string, ink: string, ground: string}} cell
 * @param {number[]} box Left, top, width and height, in the device's pixels.
 */
export function paintCell(pen, { char, ink, ground }, box) {
  const [x, y, width, height] = box;
  pen.fillStyle = ground;
  pen.fillRect(x, y, width, height);
  if (!isShape(char)) return;
  pen.fillStyle = ink;
  for (const part of SOLIDS.get(char) ?? []) {
    const [left, right] = [Math.round(part[0] * width), Math.round(part[2] * width)];
    const [top, bottom] = [Math.round(part[1] * height), Math.round(part[3] * height)];
    pen.fillRect(x + left, y + top, right - left, bottom - top);
  }
  const shade = SHADES.get(char);
  if (shade) {
    pen.globalAlpha = shade;
    pen.fillRect(x, y, width, height);
    pen.globalAlpha = 1;
  }
  const line = LINES.get(char);
  if (line) {
    const thin = Math.max(1, Math.round(width / 9));
    paintArms(pen, line.arms, box, line.weight === "light" ? thin : 3 * thin);
    if (line.weight === "double") {
      pen.fillStyle = ground;
      paintArms(pen, line.arms, box, thin);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} arms
 * @param {number[]} box
 * @param {number} thickness
 */
function paintArms(pen, arms, [x, y, width, height], thickness) {
  const [left, top] = [Math.floor((width - thickness) / 2), Math.floor((height - thickness) / 2)];
  if (arms.includes("l")) pen.fillRect(x, y + top, left + thickness, thickness);
  if (arms.includes("r")) pen.fillRect(x + left, y + top, width - left, thickness);
  if (arms.includes("u")) pen.fillRect(x + left, y, thickness, top + thickness);
  if (arms.includes("d")) pen.fillRect(x + left, y + top, thickness, height - top);
}
