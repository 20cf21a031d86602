/** The lists on a race's page. */

import { ENDINGS } from "../play/live_game.js";
import { byId, fill, html } from "../site/dom.js";
import { named, namedSeat, reviewBadge, timeOf } from "./runners.js";

/** @import { Message } from "../realtime/connection.js" */

const MOST_SIDE_BY_SIDE = 8;

/** By member. @type {Map<number, {element: Element, label: Element, buttonsFor: string}>} */
const memberRows = new Map();

/** @typedef {(type: "remove" | "bench" | "admit", member: number) => void} Order */

/** A removed player keeps their row on the host's page, so no other slides under the pointer. @param {Message} room @param {Order | null} order For the host. */
export function showMembers(room, order) {
  const removed = order
    ? room.removed.map((/** @type {Message} */ member) => ({ ...member, removed: true }))
    : [];
  /** @type {Message[]} */
  const members = [...room.members, ...removed].sort((a, b) => a.id - b.id);
  byId("members-heading").textContent =
    `Players: ${members.filter((member) => member.playing).length} of ${room.seats}`;
  for (const [id, row] of memberRows) {
    if (members.some((member) => member.id === id)) continue;
    row.element.remove();
    memberRows.delete(id);
  }
  const list = byId("members");
  members.forEach((member, index) => {
    const element = memberRow(member, member.host || member.owner ? null : order);
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
  });
}

/** Its buttons are kept while they mean the same: one replaced between a press and its release loses the click. @param {Message} member @param {Order | null} order */
function memberRow(member, order) {
  const row = memberRows.get(member.id) ?? {
    element: html("li"),
    label: html("span", { class: "grow" }),
    buttonsFor: "",
  };
  memberRows.set(member.id, row);
  row.element.className = member.removed ? "member muted" : "member";
  fill(
    row.label,
    named(member.name, member.kind),
    " ",
    member.host && html("span", { class: "badge" }, "host"),
    " ",
    html("span", { class: member.ready ? "good small" : "muted small" }, stateOf(member)),
  );
  const buttonsFor = JSON.stringify([Boolean(order), member.name, member.removed, member.benched]);
  if (buttonsFor !== row.buttonsFor)
    fill(row.element, row.label, ...(order ? hostButtons(member, order) : []));
  row.buttonsFor = buttonsFor;
  return row.element;
}

/** @param {Message} member */
function stateOf({ removed, away, benched, playing, ready }) {
  if (removed) return "removed";
  if (benched) return "benched";
  if (away) return "away";
  return !playing ? "watching" : ready ? "ready" : "";
}

/** @param {Message} member @param {Order} order */
function hostButtons({ id, name, removed, benched }, order) {
  /** @param {"remove" | "bench" | "admit"} type @param {string} text @param {string} label */
  const button = (type, text, label) => {
    const click = (/** @type {MouseEvent} */ { detail }) => detail < 2 && order(type, id);
    return html("button", { class: "button small", "aria-label": label, click }, text);
  };
  if (removed) return [button("admit", "Let back in", `Let back in: ${name}`)];
  return [
    benched ? button("admit", "Let play", `Let play: ${name}`) : button("bench", "Bench", `Bench ${name}`),
    button("remove", "×", `Remove ${name}`),
  ];
}

/** @param {Message} room */
export function showResults({ race, you, standings }) {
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
        namedSeat(seat),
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
        seat.time_ms === null ? ENDINGS[seat.outcome] : timeOf(seat),
      ),
      html(
        "td",
        { class: "num" },
        seat.submission
          ? html("a", { href: `/replay/${seat.submission}/`, title: "Watch the replay" }, `${moves}\u00a0▸`)
          : seat.moves && moves,
      ),
    );
  });
  fill(byId("results"), ...rows);
  const ids = placed.flatMap((seat) => seat.submission ?? []).slice(0, MOST_SIDE_BY_SIDE);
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
