/** A socket that comes back by itself, and knows the server's clock. */

import { html, post } from "../site/dom.js";

const PING_MS = { game: 4000, other: 45_000 };
// After these close codes, trying again would get the same answer.
const FINAL = [4401, 4403, 4404, 4409];

/** @typedef {Record<string, any>} Message */
/** @typedef {"online" | "reconnecting" | "closed"} Health */

/** Shared, or a double click would make two guests. @type {Promise<unknown> | undefined} */
let becoming;

/** A socket can't set a cookie, so a visitor becomes a guest first. */
export async function becomePlayer() {
  if (document.body.dataset.player) return false;
  await (becoming ??= post("/account/guest/").finally(() => (becoming = undefined)));
  document.body.dataset.player = "guest";
  return true;
}

/** What to offer once a socket has been closed for good. @param {Message} error The last that it sent. */
export function wayBack(error) {
  const href = `/account/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
  return error.code === "signed_out"
    ? html("a", { class: "button primary", href }, "Sign in again")
    : html("button", { class: "button primary", click: () => location.reload() }, "Continue here");
}

/** @param {string} path */
const addressOf = (path) => location.origin.replace("http", "ws") + path;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #isAnswered = true;
  #offset = -Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {string} path
   * @param {(message: Message) => void} onMessage
   * @param {(health: Health) => void} [onHealth]
   */
  constructor(path, onMessage, onHealth = () => {}) {
    this.url = addressOf(path);
    this.onMessage = onMessage;
    this.onHealth = onHealth;
    // A phone that slept, or a network that vanished, leaves a socket that looks open.
    setInterval(
      () => this.#ping(),
      /\/(play|race|events|train|rush)\//.test(path) ? PING_MS.game : PING_MS.other,
    );
    addEventListener("offline", () => this.#socket && this.#lost(0));
    addEventListener("online", () => this.#retry && this.open());
    addEventListener("pagehide", () => this.#socket && this.#lost(0));
  }

  /** The server's time, in ms since 1970. */
  get now() {
    return Date.now() + (Number.isFinite(this.#offset) ? this.#offset : 0);
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {string} [path] Another address, from now on. */
  open(path) {
    this.#drop();
    if (path) this.url = addressOf(path);
    const socket = (this.#socket = new WebSocket(this.url));
    this.#isAnswered = true;
    socket.onopen = () => {
      this.#offset = -Infinity;
      this.onHealth("online");
    };
    socket.onclose = (event) => this.#lost(event.code);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      this.#isAnswered = true;
      if (message.type !== "error") this.#failures = 0;
      // The message that was quickest to arrive gives the truest offset.
      if (message.now) this.#offset = Math.max(this.#offset, message.now - Date.now());
      this.onMessage(message);
    };
  }

  /** Until it is opened again. */
  close() {
    this.#drop();
  }

  /** @param {Message} message */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  #ping() {
    if (!this.#socket) return;
    if (!this.#isAnswered) return this.#lost(0);
    this.#isAnswered = false;
    this.send({ type: "ping" });
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = this.#retry = undefined;
  }

  /** @param {number} code */
  #lost(code) {
    this.#drop();
    this.onHealth(FINAL.includes(code) ? "closed" : "reconnecting");
    if (FINAL.includes(code)) return;
    // Spread out, so that a whole class does not come back in one instant.
    const wait = Math.min(250 * 2 ** this.#failures++, 4000) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.open(), wait);
  }
}
