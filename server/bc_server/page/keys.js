// The keyboard, passed on under the names that the screen knows its keys by.

/** @type {Record<string, string>} */
const NAMES = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "space", Enter: "enter", Tab: "tab",
  Escape: "escape", Backspace: "backspace", Delete: "delete", Home: "home", End: "end", PageUp: "pageup",
  PageDown: "pagedown", F1: "f1",
};
/** In pages, for what is being read. @type {Record<string, number>} */
const SCROLLS = {
  up: -0.1, k: -0.1, down: 0.1, j: 0.1, pageup: -0.9, left: -0.9, pagedown: 0.9, right: 0.9, space: 0.9, home: -1e4,
  end: 1e4,
};
const FASTEST_REPEAT = 35; // milliseconds, which keeps a held key within the host's limit

/** Shortcuts stay the browser's. @param {KeyboardEvent} event */
function nameOf({ key, shiftKey, ctrlKey, altKey, metaKey }) {
  const name = NAMES[key] ?? ([...key].length === 1 ? key : "");
  const isAltGr = name === key && altKey && ctrlKey;
  if (metaKey || ((ctrlKey || altKey) && !isAltGr)) return "";
  if (shiftKey && name === "tab") return "backtab";
  return shiftKey && key.startsWith("Arrow") ? `s-${name}` : name;
}

/**
 * @param {(key: string) => void} press
 * @param {() => boolean} isListening
 * @param {() => Element | null} reading A page of text, if one is up. There Tab moves between its buttons.
 */
export function listenForKeys(press, isListening, reading) {
  let repeatedAt = 0;
  addEventListener("keydown", (event) => {
    const [name, page] = [nameOf(event), reading()];
    const target = /** @type {Element} */ (event.target);
    if (!name || !isListening() || target.matches("input") || (page && name.endsWith("tab"))) return;
    if (target.matches("button, a") && ["enter", "space"].includes(name)) return;
    event.preventDefault();
    if (page && name in SCROLLS) return page.scrollBy(0, SCROLLS[name] * page.clientHeight);
    if (event.repeat && event.timeStamp - repeatedAt < FASTEST_REPEAT) return;
    repeatedAt = event.timeStamp;
    press(name);
  });
}
