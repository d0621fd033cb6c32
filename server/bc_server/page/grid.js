// The screen: real text, row by row, over a canvas that holds the grounds and the shapes.

import { isShape, paintCell } from "./shapes.js";

/** @typedef {{char: string, ink: string, ground: string, effects: string}} Cell */
/** @typedef {[x: number, y: number, ink: number, ground: number, effects: string, chars: string | string[]]} Run */

const MOST_COLUMNS = 400;
const MOST_ROWS = 150;
/** @type {Cell} */
const BLANK = { char: " ", ink: "#000", ground: "#0d0b12", effects: "" };

/** @param {number} colour */
const css = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** The width of a cell that reads well in this window, in CSS pixels. A cell is twice as tall as it is wide. */
function readableWidth() {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const forRoom = Math.min(width / 132, height / 78);
  const forUsualTerminal = Math.min(width / 46, height / 50, 9);
  const most = matchMedia("(pointer: coarse)").matches && width < 600 ? 8 : Infinity;
  return Math.min(most, Math.max(6.5, forRoom, forUsualTerminal));
}

export class Grid {
  /** @type {Cell[][]} */
  #cells = [];
  #pixels = 8; // across a cell, on the device
  #readable = 8;

  /** @param {HTMLElement} frame The room that there is. @param {HTMLCanvasElement} canvas @param {HTMLElement} text */
  constructor(frame, canvas, text) {
    this.frame = frame;
    this.canvas = canvas;
    this.text = text;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  get cellWidth() {
    return this.#pixels / devicePixelRatio;
  }

  /**
   * Chooses a size of cell, and returns how many fit.
   * @param {number} scale The player's own.
   * @param {boolean} keepSize As when a phone's keyboard has taken half the window.
   */
  fit(scale, keepSize) {
    if (!keepSize) this.#readable = readableWidth();
    this.#pixels = Math.max(4, Math.floor(this.#readable * scale * devicePixelRatio + 0.01));
    const width = this.cellWidth;
    const style = this.text.style;
    // In ems of 0.6, as nearly all such fonts are; the spacing makes up any difference.
    style.fontSize = `${width / 0.6}px`;
    this.pen.font = `600px ${getComputedStyle(this.text).fontFamily}`;
    style.letterSpacing = `${width - (this.pen.measureText("0").width / 360) * width}px`;
    style.setProperty("--cell-height", `${2 * width}px`);
    this.#paintAll();
    return {
      columns: Math.max(1, Math.min(MOST_COLUMNS, Math.floor(this.frame.clientWidth / width))),
      rows: Math.max(1, Math.min(MOST_ROWS, Math.floor(this.frame.clientHeight / (2 * width)))),
    };
  }

  /** @param {number} columns @param {number} rows @param {Run[]} runs */
  apply(columns, rows, runs) {
    if (rows !== this.#cells.length || columns !== this.#cells[0].length) {
      this.#cells = Array.from({ length: rows }, () => Array(columns).fill(BLANK));
      this.text.replaceChildren(...this.#cells.map(() => document.createElement("div")));
      this.#paintAll();
    }
    /** @type {Set<number>} */
    const rewritten = new Set();
    for (const [start, y, ink, ground, effects, chars] of runs) {
      const style = { ink: css(ink), ground: css(ground), effects };
      [...chars].forEach((char, offset) => {
        const x = start + offset;
        const cell = { char, ...style };
        if (lookOfText(cell) !== lookOfText(this.#cells[y][x])) rewritten.add(y);
        this.#cells[y][x] = cell;
        this.#paint(x, y);
      });
    }
    for (const y of rewritten) this.#write(y);
  }

  /** In cells, with fractions. @param {{clientX: number, clientY: number}} point */
  placeOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: (clientX - left) / this.cellWidth, y: (clientY - top) / (2 * this.cellWidth) };
  }

  #paintAll() {
    const [columns, rows] = [this.#cells[0]?.length ?? 0, this.#cells.length];
    this.canvas.width = columns * this.#pixels;
    this.canvas.height = rows * 2 * this.#pixels;
    this.canvas.style.width = `${columns * this.cellWidth}px`;
    this.canvas.style.height = `${rows * 2 * this.cellWidth}px`;
    this.#cells.forEach((row, y) => {
      row.forEach((_, x) => this.#paint(x, y));
      this.#write(y);
    });
  }

  /** @param {number} x @param {number} y */
  #paint(x, y) {
    const pixels = this.#pixels;
    paintCell(this.pen, this.#cells[y][x], [x * pixels, y * 2 * pixels, pixels, 2 * pixels]);
  }

  /** Each span is given its width, so that a character from some other font moves nothing else. @param {number} y */
  #write(y) {
    /** @type {{text: string, cells: number, ink: string, classes: string}[]} */
    const pieces = [];
    for (const { char, ink, effects } of this.#cells[y]) {
      const last = pieces.at(-1);
      const shown = isShape(char) ? " " : char;
      const classes = [...effects, scriptOf(shown)].join(" ");
      const isAlike = last?.classes === classes && last.ink === ink;
      const fitsLast = shown === " " ? !effects.includes("u") && !last?.classes.includes("u") : isAlike;
      if (last && (char === "" || (fitsLast && !last.classes.includes("odd")))) {
        last.text += shown;
        last.cells += 1;
      } else {
        pieces.push({ text: shown, cells: 1, ink, classes });
      }
    }
    const spans = pieces.map(({ text, cells, ink, classes }) => {
      const span = document.createElement("span");
      span.textContent = text;
      span.className = classes;
      span.style.color = ink;
      span.style.width = `${cells * this.cellWidth}px`;
      return span;
    });
    this.text.children[y].replaceChildren(...spans);
  }
}

/** The class of a character that cannot simply be set after the last. @param {string} char */
function scriptOf(char) {
  if (/^[ -~]?$/.test(char)) return "";
  return /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(char) ? "rtl" : "odd";
}

/** A row's text is written again only if this has changed. @param {Cell} cell */
function lookOfText({ char, ink, effects }) {
  return isShape(char) || (char === " " && !effects) ? "" : char + ink + effects;
}
