/** This page's place in a quick-match queue. */

import { becomePlayer, Connection } from "../realtime/connection.js";
import { offerStandIns } from "./stand_ins.js";

/** @import { Message } from "../realtime/connection.js" */
/**
 * @typedef {object} Page
 * @property {(pool: string, note: string) => void} showQueue The pool that it waits in, or none, and anything to say.
 * @property {(code: string) => void} enterRace
 * @property {(lobby: Message) => void} [showLobby]
 */

export class Queue {
  /** It is asked for again after a lost connection. */
  pool = "";

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.connection = new Connection(
      "/ws/lobby/",
      (message) => this.#hear(message),
      (health) => {
        if (health === "closed") return;
        page.showQueue(this.pool, health === "reconnecting" && this.pool ? "Reconnecting…" : "");
        if (health === "online" && this.pool) this.connection.send({ type: "seek", pool: this.pool });
      },
    );
    // Coming back to this page must not queue again unasked.
    addEventListener("pageshow", ({ persisted }) => persisted && this.pool && this.leave());
  }

  /** @param {string} pool */
  async join(pool) {
    this.#want(pool);
    try {
      if ((await becomePlayer()) || !this.connection.isOpen) this.connection.open();
      else this.connection.send({ type: "seek", pool });
    } catch (error) {
      this.#want("", /** @type {Error} */ (error).message);
    }
  }

  leave() {
    if (this.pool) this.connection.send({ type: "cancel" });
    this.#want("");
  }

  /** @param {string} pool */
  #want(pool, note = "") {
    this.pool = pool;
    offerStandIns(pool);
    this.page.showQueue(pool, note);
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "error" && !["restarting", "not_waiting"].includes(message.code)) {
      this.#want("", message.message);
    } else if (message.type === "unqueued" && this.pool) {
      this.#want("", "This page has left the queue, because you chose a race in another tab.");
    } else if (message.type === "lobby" && message.you.race && this.pool) {
      this.pool = "";
      this.page.enterRace(message.you.race);
    } else if (message.type === "lobby") {
      this.page.showLobby?.(message);
    }
  }
}
