// The page's own elements, and what the browser keeps and copies for it.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

export const byTouch = matchMedia("(pointer: coarse)").matches;
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** A browser may refuse storage; then only a reload is the worse for it. @param {() => Storage} storage */
function memory(storage) {
  /** @type {Map<string, unknown>} */
  const held = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return JSON.parse(storage().getItem(key) ?? "null") ?? held.get(key);
      } catch {
        return held.get(key);
      }
    },
    keys() {
      try {
        return [...Object.keys(storage()), ...held.keys()];
      } catch {
        return [...held.keys()];
      }
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      held.set(key, value);
      try {
        storage().setItem(key, JSON.stringify(value));
      } catch {
        // It is held until the page closes.
      }
    },
  };
}

export const kept = memory(() => localStorage);
export const thisTab = memory(() => sessionStorage);

/**
 * navigator.clipboard is missing over plain http, and this works everywhere.
 * @param {string} text
 * @param {HTMLElement} button
 */
export function copy(text, button) {
  const holder = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "unseen",
  });
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  button.after(holder); // inside the menu, if that is open, since all else is then inert
  holder.focus({ preventScroll: true });
  holder.setSelectionRange(0, text.length);
  button.dataset.said = document.execCommand("copy") ? "Copied" : "Refused";
  holder.remove();
  focused?.focus({ preventScroll: true });
  setTimeout(() => delete button.dataset.said, 1500);
}
