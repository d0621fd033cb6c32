// The line of chat, or of commands. It is the browser's own field, so it outlasts a dropped connection.

import { element, field } from "./browser.js";

const TYPING_PAUSE = 1000; // milliseconds between two reports

export class Chat {
  longest = Infinity;
  #key = ""; // that opened it; none for commands
  #reportedAt = -Infinity;

  /** @param {(message: object) => boolean} send Says whether it went. */
  constructor(send) {
    const line = field("line");
    line.oninput = ({ timeStamp }) => {
      this.#count();
      if (!this.#key || timeStamp - this.#reportedAt < TYPING_PAUSE) return;
      this.#reportedAt = timeStamp;
      send({ type: "Typing" });
    };
    line.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && !event.isComposing && this.#key && this.close(),
    );
    element("close-chat").onclick = () => this.close();
    element("chat").onsubmit = (event) => {
      event.preventDefault();
      const isEmpty = this.#key && !line.value.trim();
      if (this.#count() > 0 || !(isEmpty || send({ type: "Line", text: line.value, key: this.#key }))) return;
      line.value = "";
      if (this.#key) this.close();
    };
    // Ctrl-W deletes a word in a terminal. Here it would close the tab, so the browser is made to ask.
    addEventListener("beforeunload", (event) => this.#key && line.value && event.preventDefault());
  }

  get isOpen() {
    return !element("chat").hidden;
  }

  /** An iPhone brings up its keyboard only during the tap itself, so the host is not asked. @param {string} key */
  open(key) {
    this.#key = key;
    element("chat").hidden = false;
    field("line").placeholder = { t: "Say something", T: "Say something to your team" }[key] ?? "";
    field("line").focus({ preventScroll: true });
  }

  close() {
    this.#key = field("line").value = "";
    this.#count();
    element("chat").hidden = true;
    element("table").focus({ preventScroll: true });
  }

  /** Returns how many characters too many there are. */
  #count() {
    const over = [...field("line").value].length - this.longest - (this.#key ? 0 : "team ".length);
    element("too-long").textContent = over > 0 ? `That is ${over} over the limit of ${this.longest} characters.` : "";
    return over;
  }
}
