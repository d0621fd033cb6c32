// The page: a form at the door, and then whatever the guest's client sends. It knows no rule of the game.

import { ring, setTitle, setUpAlerts } from "./alerts.js";
import { byTouch, copy, element, field, kept } from "./browser.js";
import { Chat } from "./chat.js";
import { openDoor, remember, showDoor } from "./door.js";
import { listenForKeys } from "./keys.js";
import { Link } from "./link.js";
import { menu, setUpMenu } from "./menu.js";
import { fill, refill, replay } from "./nodes.js";
import { play } from "./sound.js";

const MOST_SENTENCES = 500;
const WRITTEN = [
  "head", "gauges", "friends", "notes", "teach", "hint", "sight", "log", "status", "others", "controls", "sheet",
  "banner", "prompt", "talk", "menu",
];

const table = element("table");
const link = new Link(knock, hear, (reason) => {
  isSeated = false;
  element("trouble").textContent = `${reason} Trying again…`;
});
const chat = new Chat(send);
/** @type {import("./door.js").Visit} */
let visit;
let isSeated = false;
/** All that the client has sent since it started. @type {Record<string, any>} */
let parts = {};
/**
 * It is fetched while a name is typed, or else behind the first frame.
 * @type {import("./map.js").GameMap | undefined}
 */
let map;
/** The lobby's game and setting. @type {(Element | null)[]} */
let chosen = [];
/** @type {Promise<boolean> | undefined} */
let fetchingMap;

/** Says whether it came. */
async function fetchMap() {
  const module = await import("./map.js").catch(() => null);
  if (!module) {
    element("trouble").textContent ||= "The map did not load. Reload the page.";
    return false;
  }
  map = new module.GameMap((x, y, held) => send({ type: "Tap", x, y, held }));
  map.take(parts, parts);
  refill("preview");
  return true;
}

/** @param {object} message */
function send(message) {
  return isSeated && link.send(message);
}

/** @param {string} key */
function press(key) {
  if (key === "t" || key === "T") return chat.open(key);
  if (key === "z" && parts.scene) return map?.cycleZoom();
  map?.hurry();
  send({ type: "Press", key });
}

function knock() {
  const [, key = "", password] = /^#([\w-]*)\.?([A-Za-z0-9]*)/.exec(location.hash) ?? [];
  const plain = table.classList.contains("plain");
  return { type: "Knock", ...visit, key, password: visit.password || password || "", plain, touch: byTouch };
}

/** @param {any[]} message */
function hear([type, first, second]) {
  if (type === "frame") {
    show(first);
    if (second) link.send({ type: "Painted" });
  } else if (type === "title") {
    setTitle(first);
  } else if (type === "ring") {
    ring(first);
  } else if (type === "said") {
    addSentence(first);
  } else if (type === "seated") {
    sitDown(first);
    chat.longest = second;
  } else if (type === "replay") {
    offerReplay(first, second);
  } else if (type === "left" || type === "refused") {
    link.close();
    menu.close();
    isSeated = false;
    showDoor(first ?? "", second ?? "You have left the table.");
  }
}

/** @param {Record<string, any>} changed */
function show(changed) {
  const before = parts.state;
  if (!map) requestAnimationFrame(() => setTimeout(() => (fetchingMap ??= fetchMap())));
  if (!before) changed = { ...Object.fromEntries(WRITTEN.map((name) => [name, null])), ...changed };
  parts = { ...parts, ...changed };
  if (before?.sheet !== parts.state.sheet) fill(element("sheet"), []);
  element("game").hidden = !parts.scene;
  for (const name of WRITTEN.filter((each) => each in changed)) fill(element(name), parts[name] ? [parts[name]] : []);
  map?.take(parts, changed);
  if (!byTouch && "sheet" in changed) showChoice();
  if (changed.title) setTitle(changed.title);
  if (before && parts.state.chats > before.chats) play("chat");
  if (before?.sheet !== parts.state.sheet) element("sheet").querySelector(".history .body")?.scrollBy(0, 1e6);
}

/** Keys may have moved it out of sight. */
function showChoice() {
  const now = [".games .on", ".picked .on"].map((which) => element("sheet").querySelector(which));
  now.find((choice, index) => choice !== chosen[index])?.scrollIntoView({ block: "nearest" });
  chosen = now;
}

/** @param {import("./door.js").Visit} wanted */
function join(wanted) {
  const isPlain = kept.get("plain") === true;
  visit = wanted;
  isSeated = false;
  element("door").hidden = true;
  table.hidden = false;
  table.classList.toggle("plain", isPlain);
  element("game").hidden = true;
  for (const name of WRITTEN) fill(element(name), []);
  element("trouble").textContent = "Joining…";
  if (isPlain) chat.open("");
  else chat.close();
  link.open();
}

/** @param {string} code */
function sitDown(code) {
  isSeated = true;
  parts = {};
  remember((visit = { ...visit, code, typed_code: false }));
  element("seat-code").textContent = code;
  element("seat-row").hidden = !code;
  element("trouble").textContent = "";
  // A browser does not ask again for a module that it once failed to get.
  fetchingMap?.then((came) => came || location.reload());
}

/** @param {string} text */
function addSentence(text) {
  const log = element("sentences");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > MOST_SENTENCES) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** @param {string} name @param {string} base64 */
function offerReplay(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  URL.revokeObjectURL(replay.href);
  replay.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  replay.download = name;
  fill(element("last-replay"), [["download", "", [], ""]]);
  refill("download");
}

/** A phone's keyboard covers the foot of the window. A pinch shrinks the same viewport, and must change nothing. */
function refit() {
  const seen = visualViewport && visualViewport.scale < 1.01 ? visualViewport : null;
  table.style.top = seen ? `${seen.offsetTop}px` : "";
  table.style.height = seen ? `${seen.height}px` : "";
}

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

addEventListener("click", (event) => {
  const button = buttonOf(event);
  const [, verb, rest] = /^(\w+) (.*)$/s.exec(button?.value ?? "") ?? [];
  if (!button || !verb) return;
  if (verb === "copy") return copy(rest || location.href, button);
  menu.close();
  if (verb === "key") press(rest);
  else send({ type: "Pick", id: rest });
});
// A button that kept the focus would take the next Enter for itself.
table.addEventListener("mousedown", (event) => buttonOf(event) && event.preventDefault());
visualViewport?.addEventListener("resize", refit);
visualViewport?.addEventListener("scroll", refit);
listenForKeys(
  press,
  () => !table.hidden && !menu.open && !table.classList.contains("plain"),
  () => (parts.state?.reading ? element("sheet").querySelector(".body") : null),
);
setUpMenu(
  () => join(visit),
  () => (chat.isOpen ? field("line") : table).focus({ preventScroll: true }),
);
setUpAlerts();
field("name").addEventListener("input", () => (fetchingMap ??= fetchMap()));
openDoor(join);
