// The page's own menu: the size of the text, sound, sentences, and things to copy.

import { copy, element, field, kept } from "./browser.js";

const SMALLEST = 0.85;
const LARGEST = 1.6;

export const menu = /** @type {HTMLDialogElement} */ (element("settings"));

/** @param {number} factor */
function rescale(factor) {
  const scale = Math.max(SMALLEST, Math.min(LARGEST, (kept.get("scale") ?? 1) * factor));
  if (factor !== 1) kept.set("scale", scale);
  document.documentElement.style.fontSize = `${100 * scale}%`;
}

/** @param {() => void} rejoin @param {() => void} refocus */
export function setUpMenu(rejoin, refocus) {
  const open = () => {
    field("switch").checked = kept.get("plain") === true;
    field("sound").checked = !kept.get("muted");
    if (!menu.open) menu.showModal();
    menu.scrollTop = 0;
  };
  element("open-menu").onclick = open;
  addEventListener("keydown", ({ key }) => key === "F2" && !element("table").hidden && open());
  menu.onclose = refocus;
  menu.addEventListener("click", ({ target }) => target === menu && menu.close());
  element("smaller").onclick = () => rescale(1 / 1.125);
  element("larger").onclick = () => rescale(1.125);
  element("copy-link").onclick = () => copy(location.href, element("copy-link"));
  element("copy-code").onclick = () => copy(element("seat-code").textContent ?? "", element("copy-code"));
  field("sound").onchange = () => kept.set("muted", !field("sound").checked);
  field("switch").onchange = () => {
    kept.set("plain", field("switch").checked);
    menu.close();
    rejoin();
  };
  rescale(1);
}
