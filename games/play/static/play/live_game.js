/** A live attempt on the page: it draws moves at once, and keeps them until the server has stored them. */

import { byId, clock, fill, html } from "../site/dom.js";
import { wayBack } from "../realtime/connection.js";
import { sound } from "../site/sound.js";
import { createBoard } from "./board.js";
import { keepMoves, keptMoves } from "./kept_moves.js";
import { applyMove, isSolved, legalMoves, refusal } from "./rules.js";

/** @import { Connection, Health, Message } from "../realtime/connection.js" */
/** @import { KeptMove } from "./kept_moves.js" */
/** @import { Spec } from "./rules.js" */

const BATCH = 200;

/** Why an attempt ended, in words. @type {Record<string, string>} */
export const ENDINGS = {
  time_limit: "Out of time",
  move_limit: "Out of moves",
  resigned: "Resigned",
  restarted: "Restarted",
  left: "Left",
  removed: "Removed",
  stopped: "Stopped",
  changed: "Puzzle changed",
};

/**
 * Play our moves that the server has not heard onto its position, for as long as they lead where they did here.
 * They would not if another device has played on.
 * @param {Message} attempt @param {KeptMove[]} own
 */
function playOnTop(attempt, own) {
  const played = [];
  for (const kept of own.filter(({ n }) => n > attempt.n)) {
    const position = JSON.parse(JSON.stringify(attempt.position));
    if (kept.n !== attempt.n + played.length + 1 || refusal(attempt.spec, position, ...kept.move)) break;
    applyMove(attempt.spec, position, ...kept.move);
    if (JSON.stringify(position) !== kept.after) break;
    attempt.position = position;
    played.push(kept);
  }
  return played;
}

/** It uses the elements of play/stage.html. */
export class LiveGame {
  /** The latest `attempt` message. @type {Message | null} */
  attempt = null;
  /** @type {KeptMove[]} */
  #unstored = [];
  #count = 0;
  #isInStep = false;
  #wasRefused = false;
  #stoppedAt = 0;
  #secondsShown = 0;
  /** @type {Message} */
  #lastError = {};

  /** @param {Connection} connection @param {Spec} spec @param {(attempt: Message) => void} onOver */
  constructor(connection, spec, onOver) {
    this.connection = connection;
    this.onOver = onOver;
    this.board = this.#newBoard(spec);
    setInterval(() => this.#tick(), 47);
  }

  get isUnderWay() {
    return ["countdown", "playing"].includes(this.attempt?.status);
  }

  /** Forget the attempt, and show a puzzle at rest. @param {Spec} spec */
  rest(spec) {
    this.attempt = null;
    this.overlay();
    this.#useSpec(spec);
    this.board.show(spec.start ?? spec.goal.map(() => []));
    this.board.setActive(false);
    this.board.say("");
    byId("moves").textContent = "0";
    byId("time").textContent = clock(0);
  }

  /** @param {import("../site/dom.js").Child[]} children With none, the overlay goes. */
  overlay(...children) {
    fill(byId("overlay"), ...children);
    byId("overlay").hidden = !children.length;
  }

  /** @param {Health} health */
  showHealth(health) {
    this.#isInStep = false;
    const advice = this.isUnderWay ? " Keep playing: your moves are sent when the connection is back." : "";
    this.#warn(health === "reconnecting" ? `Reconnecting…${advice}` : "");
    if (health === "closed") {
      this.attempt = null;
      this.board.setActive(false);
      this.board.say("");
      const why = this.#lastError.message ?? "This page has lost its connection.";
      this.overlay(html("div", { class: "card stack", role: "alert" }, why, wayBack(this.#lastError)));
    }
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === "ack") this.#keep(this.#unstored.filter(({ n }) => n > message.n));
    else if (message.type === "storage")
      this.#warn(
        message.ok ? "" : "The server can't store moves just now. Yours are kept, and it is trying again.",
      );
    else if (message.type === "attempt") this.#adopt(message);
    else if (message.type === "error") {
      this.#lastError = message;
      this.#wasRefused = !["out_of_order", "restarting", "storage", "too_fast"].includes(message.code);
      if (this.#wasRefused || !this.isUnderWay) this.board.say(message.message, "bad");
    }
  }

  /** @param {Spec} spec */
  #newBoard(spec) {
    const board = createBoard(byId("board"), {
      spec,
      playable: true,
      onMove: (from, to) => this.#moved(from, to),
    });
    board.setActive(false);
    return board;
  }

  /** @param {Spec} spec */
  #useSpec(spec) {
    if (JSON.stringify(spec.config) === JSON.stringify(this.board.spec.config)) return;
    this.board.destroy();
    this.board = this.#newBoard(spec);
  }

  /** @param {string} text */
  #warn(text) {
    byId("health").textContent = text;
    byId("health").hidden = !text;
  }

  /** @param {number} from @param {number} to */
  #moved(from, to) {
    this.#count += 1;
    this.#keep([
      ...this.#unstored,
      { n: this.#count, move: [from, to], after: JSON.stringify(this.board.position) },
    ]);
    if (this.#isInStep) this.connection.send({ type: "move", n: this.#count, from, to });
    this.#showProgress();
  }

  /** @param {KeptMove[]} moves */
  #keep(moves) {
    this.#unstored = moves;
    if (this.attempt) keepMoves(this.attempt.id, moves);
  }

  #showProgress() {
    const { spec, position } = this.board;
    const isPlaying = this.attempt?.status === "playing";
    byId("moves").textContent = String(this.#count);
    this.#stoppedAt = isPlaying && isSolved(spec, position) ? this.#stoppedAt || this.connection.now : 0;
    this.board.setActive(isPlaying && !this.#stoppedAt);
    if (isPlaying && !this.#stoppedAt && !legalMoves(spec, position).length)
      this.board.say("Impasse: no legal move is left.", "bad");
  }

  /** The server's word on the attempt, with any moves that it has not heard played on top. @param {Message} attempt */
  #adopt(attempt) {
    const before = this.attempt?.id === attempt.id ? this.attempt?.status : null;
    const isPlaying = attempt.status === "playing";
    const own = !isPlaying ? [] : before ? this.#unstored : keptMoves(attempt.id);
    const heard = own.filter(({ n }) => n > attempt.stored && n <= attempt.n);
    const resent = this.#wasRefused ? [] : playOnTop(attempt, own);
    this.attempt = attempt;
    this.#count = attempt.n + resent.length;
    this.#isInStep = true;
    this.#wasRefused = false;
    this.#keep([...heard, ...resent]);
    for (let first = 0; first < resent.length; first += BATCH) {
      const moves = resent.slice(first, first + BATCH).map(({ move }) => move);
      this.connection.send({ type: "move", n: attempt.n + 1 + first, moves });
    }
    if (attempt.spec) {
      this.#useSpec(attempt.spec);
      this.board.show(attempt.position);
    }
    this.#showProgress();
    if (attempt.status !== before) this.#enter(attempt, Boolean(before));
  }

  /** @param {Message} attempt @param {boolean} wasWatching */
  #enter(attempt, wasWatching) {
    this.#secondsShown = 0;
    if (attempt.status === "countdown") {
      this.board.say("");
      byId("time").textContent = clock(0);
    } else if (attempt.status === "playing") {
      this.overlay();
      this.board.say(attempt.ranked || attempt.source === "event" ? "" : "Practice: this run is not ranked.");
      this.board.announce(`Go. ${attempt.spec.sentences[0]} ${this.board.sayPosition()}`);
      sound("go");
    } else {
      const { result } = attempt;
      if (result) byId("time").textContent = clock(result.time_ms);
      if (result && wasWatching) sound("win");
      this.overlay();
      this.board.say(
        result
          ? `Solved in ${result.moves} moves and ${clock(result.time_ms)}.`
          : `${ENDINGS[attempt.reason]}.`,
        result ? "good" : "",
      );
      this.onOver(attempt);
    }
    this.#tick();
  }

  #tick() {
    if (!this.attempt || !this.isUnderWay) return;
    const elapsed = (this.#stoppedAt || this.connection.now) - this.attempt.starts_at;
    const seconds = Math.max(Math.ceil(-elapsed / 1000), 1);
    if (this.attempt.status === "playing") {
      byId("time").textContent = clock(elapsed);
    } else if (seconds !== this.#secondsShown) {
      this.#secondsShown = seconds;
      this.overlay(html("p", { class: "countdown" }, seconds));
      this.board.announce(String(seconds));
      sound("tick");
    }
  }
}
