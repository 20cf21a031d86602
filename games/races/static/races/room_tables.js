/** The lists on a race's page. */

import { ENDINGS } from "../play/live_game.js";
import { byId, clock, fill, html } from "../site/dom.js";
import { named, reviewBadge } from "./runners.js";

/** @import { Message } from "../realtime/connection.js" */

const MOST_SIDE_BY_SIDE = 8;

/** @param {Message} room @param {((member: number) => void) | null} remove For the host. */
export function showMembers(room, remove) {
  /** @type {Message[]} */
  const members = room.members;
  const stateOf = (/** @type {Message} */ { away, playing, ready }) =>
    away ? "away" : !playing ? "watching" : ready ? "ready" : "";
  const rows = members.map((member) =>
    html(
      "li",
      { class: "spread" },
      html(
        "span",
        {},
        named(member.name, member.kind),
        " ",
        member.host && html("span", { class: "badge" }, "host"),
      ),
      html(
        "span",
        { class: "row" },
        html("span", { class: member.ready ? "good small" : "muted small" }, stateOf(member)),
        remove &&
          !member.host &&
          html(
            "button",
            { class: "button small", "aria-label": `Remove ${member.name}`, click: () => remove(member.id) },
            "×",
          ),
      ),
    ),
  );
  byId("members-heading").textContent =
    `Players: ${members.filter((member) => member.playing).length} of ${room.seats}`;
  fill(byId("members"), ...rows);
}

/** @param {Message} room */
export function showResults({ race, you, standings, status }) {
  /** @type {Message[]} */
  const placed = (race?.seats ?? [])
    .filter((/** @type {Message} */ seat) => seat.place)
    .sort((/** @type {Message} */ a, /** @type {Message} */ b) => a.place - b.place);
  const rows = placed.map((seat) => {
    const excess = race.par && seat.moves - race.par;
    const moves = `${seat.moves}${!race.par ? "" : excess ? ` (+${excess})` : " (par)"}`;
    const change = seat.rating_change;
    return html(
      "tr",
      { class: seat.seat === you.seat && "me" },
      html("td", { class: "rank" }, seat.outcome === "changed" ? "–" : seat.place),
      html(
        "td",
        {},
        named(seat.player, seat.kind),
        change !== null &&
          html(
            "span",
            { class: `small ${change < 0 ? "bad" : "good"}`, "data-rating": true },
            `${seat.rating} (${change < 0 ? "−" : "+"}${Math.abs(change)})`,
          ),
        reviewBadge(seat),
      ),
      html(
        "td",
        { class: seat.time_ms === null ? "num wraps" : "num" },
        seat.time_ms === null ? ENDINGS[seat.outcome] : clock(seat.time_ms),
      ),
      html(
        "td",
        { class: "num" },
        seat.submission
          ? html("a", { href: `/replay/${seat.submission}/`, title: "Watch the replay" }, `${moves} ▸`)
          : seat.moves && moves,
      ),
    );
  });
  fill(byId("results"), ...rows);
  const ids = placed.flatMap((seat) => seat.submission ?? []).slice(0, MOST_SIDE_BY_SIDE);
  byId("compare").hidden = status !== "finished" || ids.length < 2;
  byId("compare").setAttribute("href", `/replay/compare/?ids=${ids}`);
  fill(
    byId("standings"),
    ...standings.map((/** @type {Message} */ { name, kind, points }) => {
      const rank = 1 + standings.findIndex((/** @type {Message} */ other) => other.points === points);
      return html(
        "tr",
        {},
        html("td", { class: "rank" }, rank),
        html("td", {}, named(name, kind)),
        html("td", { class: "num" }, points),
      );
    }),
  );
}
