// Calling the player back: a sound, and a notification if they have allowed those and are looking elsewhere.

import { element, field, kept } from "./browser.js";
import { play } from "./sound.js";

const LONG_WAIT = 2500; // milliseconds, after which a new turn is worth a sound

// A browser offers them only to https and to localhost.
const canNotify = isSecureContext && "Notification" in window;
const notifies = () => canNotify && Notification.permission === "granted" && kept.get("notifies") !== false;

let titledAt = 0;
let soundedAt = -Infinity;
/** @type {Notification | undefined} */
let shown;

function sound() {
  if (performance.now() - soundedAt > LONG_WAIT) play("turn");
  soundedAt = performance.now();
}

/** @param {string} title */
export function setTitle(title) {
  if (!title.startsWith("●")) shown?.close();
  else if (performance.now() - titledAt > LONG_WAIT) sound();
  [document.title, titledAt] = [title, performance.now()];
}

/** @param {string} text */
export function ring(text) {
  sound();
  if (!notifies() || document.hasFocus()) return;
  try {
    shown = new Notification("Blood Chalice", { body: text, tag: "turn" });
    shown.onclick = () => focus();
  } catch {
    // Chrome on a phone has the class, but lets only a service worker use it.
  }
}

export function setUpAlerts() {
  element("notify-row").hidden = !canNotify;
  field("notify").checked = notifies();
  field("notify").onchange = async () => {
    kept.set("notifies", field("notify").checked);
    if (field("notify").checked) await Notification.requestPermission();
    field("notify").checked = notifies();
  };
}
