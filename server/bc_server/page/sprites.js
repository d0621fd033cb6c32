// Pictures from the legend, made into canvases; and the few characters that are written on the map.

/**
 * @typedef {{tone: string, ink: number, layer: number, picture?: string[], glyph?: string, solid?: boolean, hp?:
 *   number, dark?: boolean, drunk?: boolean, walks?: boolean, badge?: string, rails?: number, glow?: number, limb?:
 *   number, tint?: string, cloaks?: number[]}} Look
 * @typedef {{rows: string[], tiles: Record<string, Look>, looks: Record<string, Look>, tints: Record<string, [colour:
 *   number, strength: number, pattern: string]>}} Terrain
 * @typedef {CanvasRenderingContext2D} Pen
 */

export const TILE = 16; // pixels of a picture
export const OUTLINE = 0x0d0912;

/** @type {Record<string, number>} */
const PAINTS = {
  w: 0xf6f2fa, e: 0xc3cad9, g: 0x8c93a8, G: 0x555a70, k: 0x17111d, q: 0xff7d86, r: 0xd81e3c, R: 0x861230, o: 0xff8a24,
  y: 0xffd23c, Y: 0xc2861c, c: 0xeadfbd, t: 0xbb8a55, b: 0x8a5a36, B: 0x54351f, s: 0xf2c49e, S: 0xc98d6c, p: 0xeae6f5,
  P: 0xaba3cc, n: 0x433560, N: 0x281f3d, l: 0x7fc45a, L: 0x3c7a42, u: 0x5b8def, U: 0x31479b,
};
/** @type {Record<string, number>} */
export const SURFACES = {
  floor: 0x41455e, wall: 0x9a8fa8, raised: 0x8d6b48, lava: 0xc2380c, lit: 0x6e6460, indoors: 0x5c4038, water: 0x2c58a8,
};
/** Three pixels by five, a row to an octal digit. @type {Record<string, string>} */
const FONT = {
  0: "75557", 1: "26227", 2: "71747", 3: "71317", 4: "55711", 5: "74717", 6: "74757", 7: "71122", 8: "75757",
  9: "75717", "!": "22202", "?": "61202", "-": "00700", "+": "02720", z: "07247", "×": "05250", _: "00007",
};

/** @param {number} colour @param {number} alpha */
export const css = (colour, alpha = 1) => `rgba(${colour >> 16},${(colour >> 8) & 255},${colour & 255},${alpha})`;

/** @param {number} base @param {number} other @param {number} share Of the other. */
export function mixed(base, other, share) {
  const part = (/** @type {number} */ shift) =>
    Math.round(((base >> shift) & 255) * (1 - share) + ((other >> shift) & 255) * share) << shift;
  return part(16) | part(8) | part(0);
}

/** One of ten close shades of a look's ground, of which 5 is its own. @param {Look} look @param {number} level */
export function shade(look, level) {
  const surface = SURFACES[look.tone] ?? SURFACES.floor;
  return level < 5 ? mixed(surface, 0x100c1c, (5 - level) * 0.15) : mixed(surface, 0xfff4f0, (level - 5) * 0.07);
}

/** @param {number} width @param {number} height */
export function blank(width, height = width) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Pen} */ (canvas.getContext("2d"));
}

/** @param {Pen} pen @param {number} colour @param {number} x @param {number} y */
export function block(pen, colour, x, y, width = 1, height = 1, alpha = 1) {
  pen.fillStyle = css(colour, alpha);
  pen.fillRect(x, y, width, height);
}

/**
 * @template Key, Value
 * @param {(key: Key) => Value} make
 * @param {{get(key: Key): Value | undefined, set(key: Key, value: Value): unknown}} store
 */
export function remembered(make, store = new Map()) {
  return (/** @type {Key} */ key) => {
    if (!store.get(key)) store.set(key, make(key));
    return /** @type {Value} */ (store.get(key));
  };
}

/** @param {Pen} pen @param {Look} look @param {string[]} rows */
export function paint(pen, look, rows, left = 0, top = 0) {
  /** @type {Record<string, number>} */
  const paints = {
    ...PAINTS,
    "#": look.ink,
    "+": mixed(look.ink, 0xffffff, 0.45),
    "-": mixed(look.ink, 0x1c1030, 0.45),
  };
  rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      const colour = /\d/.test(letter) ? shade(look, Number(letter)) : paints[letter];
      if (colour !== undefined) block(pen, colour, left + x, top + y);
    }),
  );
}

/** One pixel larger all round. @param {HTMLCanvasElement} shape */
function outlined(shape) {
  const pen = blank(shape.width + 2, shape.height + 2);
  for (const [x, y] of [
    [0, 1],
    [2, 1],
    [1, 0],
    [1, 2],
  ])
    pen.drawImage(shape, x, y);
  pen.globalCompositeOperation = "source-in";
  block(pen, OUTLINE, 0, 0, pen.canvas.width, pen.canvas.height);
  pen.globalCompositeOperation = "source-over";
  pen.drawImage(shape, 1, 1);
  return pen.canvas;
}

/**
 * A character from the browser's fonts, with no soft edge.
 * @param {string} glyph
 * @param {number} colour
 * @param {number} size
 */
function lettered(glyph, colour, size) {
  const pen = blank(size);
  Object.assign(pen, {
    font: `bold ${size}px monospace`,
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: css(colour),
  });
  pen.fillText(glyph, size / 2, size / 2 + 0.5);
  const image = pen.getImageData(0, 0, size, size);
  for (let alpha = 3; alpha < image.data.length; alpha += 4) image.data[alpha] = image.data[alpha] > 90 ? 255 : 0;
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

const labels = remembered((/** @type {string} */ key) => {
  const [colour, text] = [parseInt(key), [...key.slice(key.indexOf(" ") + 1)]];
  if (!text.every((char) => char in FONT)) return outlined(lettered(text[0], colour, 9));
  const pen = blank(4 * text.length - 1, 5);
  text.forEach((char, index) =>
    [...FONT[char]].forEach((row, y) =>
      [4, 2, 1].forEach((bit, x) => Number(row) & bit && block(pen, colour, 4 * index + x, y)),
    ),
  );
  return outlined(pen.canvas);
});

/** @param {string} text @param {number} colour */
export const label = (text, colour) => labels(`${colour} ${text}`);

export const spriteOf = remembered((/** @type {Look} */ look) => {
  const rows = look.picture ?? [];
  const pen = blank(Math.max(TILE, ...rows.map((row) => row.length)), Math.max(TILE, rows.length));
  paint(pen, look, rows);
  if (look.glyph && !rows.length) pen.drawImage(lettered(look.glyph, look.ink, 12), 2, 2);
  else if (look.glyph && look.glyph !== "@") pen.drawImage(label(look.glyph, 0xffffff), 2, 5);
  return outlined(pen.canvas);
}, new WeakMap());

/**
 * Centred on a point, in a picture's pixels.
 * @param {Pen} pen
 * @param {HTMLCanvasElement} sprite
 * @param {number} x
 * @param {number} y
 */
export function stamp(pen, sprite, x, y) {
  pen.drawImage(sprite, x - (sprite.width >> 1), y - (sprite.height >> 1));
}
