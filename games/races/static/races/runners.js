/** A card for each runner in a race: their progress, and their board where it may be seen. */

import { createBoard } from "../play/board.js";
import { ENDINGS } from "../play/live_game.js";
import { clock, fill, html } from "../site/dom.js";

/** @import { Message } from "../realtime/connection.js" */

const FEW = 6;

/** A name, marked if it is not a signed-in person's. @param {string} name @param {string} kind */
export const named = (name, kind) =>
  html(
    "span",
    {},
    name,
    " ",
    kind !== "player" && name !== "Guest" && html("span", { class: "badge" }, kind),
  );

/** @type {Record<string, string>} */
const REVIEWS = { held: "held", disqualified: "disqualified" };

/** @param {Message} seat */
export function reviewBadge({ review, submission }) {
  if (!REVIEWS[review]) return null;
  const href = submission && `/results/${submission}/`;
  return html(
    href ? "a" : "span",
    { class: "badge warn", href, title: "It counts as last unless an admin approves it." },
    REVIEWS[review],
  );
}

export class Runners {
  /** @type {Map<number, {status: HTMLElement, bar: HTMLElement, board: import("../play/board.js").Board | null, isDone: boolean}>} */
  #cards = new Map();
  #builtFor = "";
  #par = 0;

  /** @param {HTMLElement} element @param {Message} room */
  show(element, { race, you }) {
    const seats = (race?.seats ?? []).filter((/** @type {Message} */ seat) => seat.seat !== you.seat);
    const spec = you.view === "numbers" ? null : race?.spec;
    const key = JSON.stringify([
      element.id,
      spec?.config,
      seats.map((/** @type {Message} */ seat) => [seat.seat, seat.player]),
    ]);
    this.#par = race?.par ?? 0;
    if (key !== this.#builtFor) this.#build(element, seats, spec, Boolean(you.seat) || seats.length > FEW);
    this.#builtFor = key;
    for (const seat of seats) {
      const card = this.#cards.get(seat.seat);
      if (!card || !seat.outcome) continue;
      card.isDone = true;
      const time =
        seat.outcome === "finished" ? `#${seat.place} · ${clock(seat.time_ms)}` : ENDINGS[seat.outcome];
      fill(card.status, reviewBadge(seat) ?? time);
    }
  }

  /** @param {Message[]} entries */
  advance(entries) {
    for (const { seat, moves, left, position } of entries) {
      const card = this.#cards.get(seat);
      if (!card) continue;
      if (!card.isDone) card.status.textContent = left === null ? `${moves} moves` : `${left} to go`;
      card.bar.setAttribute(
        "value",
        String(!this.#par ? 0 : left === null ? moves / this.#par : Math.max(1 - left / this.#par, 0)),
      );
      if (position) card.board?.show(position, true);
    }
  }

  /** @param {HTMLElement} element @param {Message[]} seats @param {any} spec @param {boolean} mini */
  #build(element, seats, spec, mini) {
    for (const { board } of this.#cards.values()) board?.destroy();
    this.#cards.clear();
    element.classList.toggle("many", seats.length > FEW);
    element.classList.toggle("some", seats.length > 2);
    fill(element);
    for (const { seat, player, kind } of seats) {
      const [status, picture] = [html("span", { class: "muted num small" }), html("div")];
      const bar = html("progress", { value: 0, "aria-label": `${player}'s progress` });
      element.append(
        html(
          "div",
          { class: "card stack", "data-seat": seat },
          html("p", { class: "spread" }, named(player, kind), status),
          bar,
          spec && picture,
        ),
      );
      this.#cards.set(seat, {
        status,
        bar,
        board: spec ? createBoard(picture, { spec, mini }) : null,
        isDone: false,
      });
    }
  }
}
