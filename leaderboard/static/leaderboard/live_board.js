/** Keeps the page's #live-board fresh as results land. */

import { Connection } from "../realtime/connection.js";
import { byId, fill } from "../site/dom.js";
import { pageLinks, parParts, recordParts, tableParts } from "./rows.js";

/** @typedef {import("../realtime/connection.js").Message} Message */

const { slug = "", show = "top", board = "live", period = "all", page = "1" } = byId("live-board").dataset;
const layout = { slug, isShort: show === "top", isLive: board === "live" };
/** The last message of each type. @type {Record<string, Message | undefined>} */
const latest = {};

const connection = new Connection(
  `/ws/boards/${slug}/?${new URLSearchParams({ show, board, period, page })}`,
  hear,
);

/** A guest's result is not announced, and the socket may date from before the visitor became a guest. */
export function showOwnResult() {
  if (!latest.you?.is_listed) connection.open();
}

/** @param {Message} message */
function hear(message) {
  // Someone who has signed up or signed out in another tab watches on, as whoever they are now.
  if (message.code === "signed_out") return connection.open();
  if (message.type !== "leaderboard" && message.type !== "you") return;
  latest[message.type] = message;
  const { leaderboard, you } = latest;
  if (!leaderboard || !you) return;
  const links = !layout.isShort && pageLinks(Number(page), leaderboard.has_next);
  redraw("par", parParts(leaderboard.par));
  redraw("entries", [...tableParts(leaderboard.entries, you, layout), links]);
  if (leaderboard.records) redraw("records", recordParts(leaderboard.records, layout));
}

/** Keeps a keyboard's place. @param {string} id @param {import("../site/dom.js").Child[]} parts */
function redraw(id, parts) {
  const holder = byId(id);
  const focused = holder.querySelector("a:focus")?.getAttribute("href");
  fill(holder, ...parts);
  const same = [...holder.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused);
  same?.focus({ preventScroll: true });
}

connection.open();
