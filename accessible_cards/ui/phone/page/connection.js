// The line to the computer. A sleeping phone's connection dies without a word, so it is watched and made again.
import { arrival, callAt, goTo, post, reaches } from "./addresses.js";

const PING_MS = 4000;
const SILENCE_MS = 10000;
const RETRY_MS = [200, 500, 1000, 2000];
const OPENED_ELSEWHERE = 4000;
const LOST = "The table cannot be reached. I will keep trying.";

/**
 * @typedef {object} Listener
 * @property {() => object} hello
 * @property {(message: FromComputer) => void} receive
 * @property {(why: string) => void} needsCode
 * @property {(why: string) => void} trouble Empty once it has passed.
 */

export class Connection {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.code = arrival.code;
    /** The table's other address. */
    this.other = "";
    this.heardAt = 0;
    this.failures = 0;
    this.attempt = 0;
    this.retry = 0;
    this.dismissed = false;
    setInterval(() => this.check(), PING_MS);
    document.addEventListener("visibilitychange", () => this.wake());
    window.addEventListener("online", () => this.wake());
    for (const name of ["click", "touchend"]) document.addEventListener(name, () => this.dismissed && this.open());
  }

  /** A remembered phone needs no code. @param {string} code */
  async open(code = this.code) {
    const attempt = ++this.attempt;
    this.drop();
    this.code = code;
    this.dismissed = false;
    let answer, status;
    try {
      if (arrival.back) return await goTo(arrival.back);
      const response = await post("join", code);
      [answer, status] = [await response.json(), response.status];
      this.other = answer.other || this.other;
      if ((answer.new || !answer.admitted) && (await callAt(answer.other, answer.new))) return;
    } catch {
      arrival.back = null;
      if (attempt === this.attempt) this.tryAgain(LOST);
      return;
    }
    if (attempt !== this.attempt) return;
    if (status === 503) return this.tryAgain(answer.why);
    this.code = "";
    if (answer.admitted) return this.listen();
    this.listener.trouble("");
    this.listener.needsCode(answer.why);
  }

  /** False if it could not be sent. Nothing is kept for later, when the game would have moved on. @param {object} data */
  send(data) {
    if (!this.socket || this.socket.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(data));
    return true;
  }

  listen() {
    const socket = (this.socket = new WebSocket(`ws://${location.host}/table`));
    this.heardAt = Date.now();
    socket.onopen = () => this.send(this.listener.hello());
    socket.onmessage = (event) => {
      this.heardAt = Date.now();
      this.failures = 0;
      this.listener.trouble("");
      this.listener.receive(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      this.drop();
      this.dismissed = event.code === OPENED_ELSEWHERE;
      if (this.dismissed) this.listener.trouble("The table is open in another tab. Tap to play here instead.");
      else this.tryAgain(LOST);
    };
  }

  drop() {
    clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  /** A moment's break is mended without a word. @param {string} why */
  tryAgain(why) {
    if (this.failures > 0) this.listener.trouble(why);
    if (this.failures >= RETRY_MS.length && why === LOST) this.followTheName();
    this.retry = setTimeout(() => this.open(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  /** The computer may have been given another number. */
  async followTheName() {
    const named = this.other.includes(".local");
    if (named && (await reaches(this.other)) && !this.socket) location.replace(`http://${this.other}/`);
  }

  check() {
    if (!this.socket || document.hidden) return;
    if (Date.now() - this.heardAt > SILENCE_MS) this.open();
    else this.send({ type: "ping" });
  }

  wake() {
    if (!document.hidden && Date.now() - this.heardAt > PING_MS) this.open();
  }
}
