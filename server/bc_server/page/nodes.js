// Turns the host's trees of text and buttons into elements. Text only ever becomes a text node.

/** @typedef {[kind: string, style: string, holds: (Tree | string)[], value: string]} Tree */

const SVG = "http://www.w3.org/2000/svg";
const AS_NAMED = ["div", "p", "span", "h1", "h2", "kbd", "table", "tr", "th", "td", "button"];
/** @type {Record<string, string>} */
const TAGS = { copy: "button", picture: "canvas", preview: "canvas" };
const INSECURE = "Over plain http, Chrome asks before it keeps a download: choose Keep.";

/** What each element was last made from. @type {WeakMap<Node, Tree>} */
const sources = new WeakMap();

/**
 * Whatever is drawn rather than written. The map adds its own.
 * @type {Record<string, (made: any, value: string) => void>}
 */
export const fillers = {
  /** @param {HTMLElement} made */
  bar(made, value) {
    const [filled, promised] = value.split(" ");
    made.style.setProperty("--filled", `${filled}%`);
    made.style.setProperty("--promised", `${promised}%`);
  },
  /** @param {HTMLElement} made */
  chart(made, value) {
    const heights = value.split(" ").map(Number);
    const [picture, area] = ["svg", "polygon"].map((tag) => document.createElementNS(SVG, tag));
    const last = heights.length - 1;
    picture.setAttribute("viewBox", `0 -4 ${last} 106`);
    picture.setAttribute("preserveAspectRatio", "none");
    area.setAttribute(
      "points",
      `-9,120 ${heights.map((height, x) => `${x},${100 - height}`).join(" ")} ${last + 9},120`,
    );
    picture.append(area);
    made.replaceChildren(picture);
  },
  /** @param {HTMLElement} made */
  download(made) {
    const link = Object.assign(document.createElement("a"), replay, { textContent: "Download replay" });
    const note = Object.assign(document.createElement("p"), { className: "note", textContent: INSECURE });
    made.replaceChildren(link, ...(isSecureContext ? [] : [note]));
  },
};

export const replay = { href: "", download: "" };

/**
 * Elements are changed in place, so that a finger, a selection or a scroll that is on one stays there.
 * @param {HTMLElement} parent
 * @param {(Tree | string)[]} holds
 */
export function fill(parent, holds) {
  holds.forEach((held, index) => {
    const old = parent.childNodes[index];
    const made = typeof held === "string" ? textFor(old, held) : elementFor(old, held);
    if (!old) parent.append(made);
    else if (made !== old) old.replaceWith(made);
  });
  while (parent.childNodes.length > holds.length) parent.lastChild?.remove();
}

/** @param {ChildNode | undefined} old @param {string} text */
function textFor(old, text) {
  return old instanceof Text && old.data === text ? old : new Text(text);
}

/** @param {ChildNode | undefined} old @param {Tree} tree */
function elementFor(old, tree) {
  const [kind, style, holds, value] = tree;
  const before = old && sources.get(old);
  const isKept = before?.[0] === kind;
  const tag = AS_NAMED.includes(kind) ? kind : (TAGS[kind] ?? "div");
  const made = isKept ? /** @type {HTMLElement} */ (old) : document.createElement(tag);
  sources.set(made, tree);
  if (!isKept || before[1] !== style) made.className = tag === kind ? style : `${kind} ${style}`;
  if (kind === "kbd") made.setAttribute("aria-hidden", "true");
  if (made instanceof HTMLButtonElement) {
    made.type = "button";
    made.value = kind === "copy" ? `copy ${value}` : value;
    made.disabled = made.classList.contains("off");
    made.setAttribute("aria-current", `${made.classList.contains("on")}`);
  }
  if (tag === kind || kind === "copy") fill(made, holds);
  else if (!isKept || before[3] !== value) fillers[kind]?.(made, value);
  return made;
}

/** For when what they are drawn from has come, or changed. @param {string[]} kinds */
export function refill(...kinds) {
  for (const kind of kinds) {
    for (const made of document.querySelectorAll(`.${kind}`)) fillers[kind]?.(made, sources.get(made)?.[3] ?? "");
  }
}
