// The connection to the host, which finds its own way back when it is cut.

const FIRST_RETRY = 200; // milliseconds, as are the rest
const SLOWEST_RETRY = 3000;
const PULSE = 3000;
const SILENT_PULSES = 3;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #wanted = false;
  #wait = FIRST_RETRY;
  #retry = 0;
  #doubt = 0;
  #silentPulses = 0;
  #isSeated = false;

  /**
   * @param {() => object} knock Makes the first message.
   * @param {(message: any[]) => void} hear
   * @param {(reason: string) => void} report Why we are trying again.
   */
  constructor(knock, hear, report) {
    this.knock = knock;
    this.hear = hear;
    this.report = report;
    setInterval(() => this.#takePulse(), PULSE);
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  get #reason() {
    return this.#isSeated ? "The connection was lost." : "The host cannot be reached.";
  }

  open() {
    this.close();
    this.#wanted = true;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}?screen`);
    this.#socket = socket;
    this.#silentPulses = 0;
    this.#isSeated = false;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send(this.knock());
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(new TextDecoder().decode(data)));
    socket.onclose = ({ code }) => this.#tryAgain(code === 1001 ? "The host stopped the server." : this.#reason);
  }

  close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#doubt);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#wanted = false;
  }

  /** Says whether it went: what is sent while cut off is dropped. @param {object} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message, wellFormed));
    return true;
  }

  /** @param {any[]} message */
  #receive(message) {
    const [type, , reason, mayRetry] = message;
    this.#silentPulses = 0;
    clearTimeout(this.#doubt);
    if (type === "seated") {
      this.#wait = FIRST_RETRY;
      this.#isSeated = true;
    }
    if (type === "refused" && mayRetry) this.#tryAgain(reason);
    else this.hear(message);
  }

  /** @param {string} reason */
  #tryAgain(reason) {
    this.close();
    this.#wanted = true;
    this.#retry = setTimeout(() => this.open(), this.#wait);
    this.#wait = Math.min(SLOWEST_RETRY, this.#wait * 2);
    this.report(reason);
  }

  #takePulse() {
    if (!this.#socket) return;
    if (this.#silentPulses >= SILENT_PULSES) return this.#tryAgain(this.#reason);
    this.#silentPulses += 1;
    this.send({ type: "Pulse" });
  }

  /** A phone has been unlocked, or has a network again. Its socket may have died unnoticed. */
  #wake() {
    if (document.hidden || !this.#wanted) return;
    if (!this.#socket) return this.open();
    if (!this.#isSeated) return;
    this.send({ type: "Pulse" });
    clearTimeout(this.#doubt);
    this.#doubt = setTimeout(() => this.#tryAgain(this.#reason), PULSE);
  }
}

/** Text that was cut to length may end in half of a character. @param {string} _ @param {unknown} value */
function wellFormed(_, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value;
}
