// The form at the door, and what is remembered so that a seat can be taken up again.

import { element, field, kept, thisTab } from "./browser.js";

/** @typedef {{name: string, password: string, code: string, typed_code: boolean, watch: boolean}} Visit */

const CUT_SHORT = "This link is cut short: its key, after a #, is missing. Ask the host for the whole of it.";
const ROOM_RULE = "A room's name is letters, digits, - and _, with no spaces.";

/** Where a name's seat code is kept. Capitals and spacing make no difference. @param {string} name */
function seatKey(name) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/\s+/g, " ");
  const wanted = `seat ${location.pathname} ${name}`;
  const alike = kept.keys().filter((key) => plain(key) === plain(wanted));
  return alike.includes(wanted) ? wanted : (alike[0] ?? wanted);
}

/** @param {Visit} visit */
export function remember(visit) {
  thisTab.set(location.pathname, visit);
  if (visit.code) kept.set(seatKey(visit.name), visit.code);
  field("code").value = "";
}

/** @param {string} cause @param {string} reason */
export function showDoor(cause, reason) {
  thisTab.set(location.pathname, null);
  document.title = "Blood Chalice";
  element("table").hidden = true;
  element("door").hidden = false;
  element("reason").textContent = reason.charAt(0).toUpperCase() + reason.slice(1);
  field("plain").checked = kept.get("plain") === true;
  if (cause === "password") element("password-row").hidden = false;
  if (["code", "room", "full"].includes(cause) || field("watch").checked) element("more").setAttribute("open", "");
  const atFault = field(["password", "code", "room"].includes(cause) ? cause : "name");
  atFault.focus();
  atFault.select();
}

/** @param {(visit: Visit) => void} join */
export function openDoor(join) {
  const greet = () => showDoor("", location.hash.length > 1 ? "" : CUT_SHORT);
  element("door").onsubmit = (event) => {
    event.preventDefault();
    const [name, code, room] = ["name", "code", "room"].map((id) => field(id).value.trim());
    if (!/^([a-z0-9][\w-]*)?$/i.test(room)) {
      const mended = room.replace(/[^\w-]+/g, "-").replace(/^[-_]+|-+$/g, "");
      return showDoor("room", mended ? `${ROOM_RULE} Try “${mended}”.` : ROOM_RULE);
    }
    history.replaceState(null, "", `/${room.toLowerCase()}${location.hash}`);
    const [password, watch] = [field("password").value, field("watch").checked];
    kept.set("name", name);
    kept.set("plain", field("plain").checked);
    thisTab.set("watch", watch);
    join({ name, password, watch, code: code || (kept.get(seatKey(name)) ?? ""), typed_code: code !== "" });
  };
  // A link that differs only after its # loads no new page.
  addEventListener("hashchange", () => element("door").hidden || greet());
  field("name").value ||= kept.get("name") ?? ""; // on a slow link, one may have been typed already
  field("join").disabled = false;
  field("room").value = location.pathname.replaceAll("/", "");
  field("watch").checked = thisTab.get("watch") === true;
  const interrupted = thisTab.get(location.pathname);
  if (interrupted) join(interrupted);
  else greet();
}
