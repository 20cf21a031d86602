/** Keeps the page's #live-board fresh as results land. */

import { refresh } from "../realtime/changes.js";
import { Connection } from "../realtime/connection.js";
import { byId, redraw } from "../site/dom.js";
import { pageLinks, parParts, recordParts, tableParts } from "./rows.js";

/** @typedef {import("../realtime/connection.js").Message} Message */

const { slug = "", show = "top", board = "live", period = "all", page = "1" } = byId("live-board").dataset;
const layout = { slug, isShort: show === "top", isLive: board === "live", page: Number(page) };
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
  const par = latest.leaderboard?.par;
  if (par && message.par && message.par.par_text !== par.par_text) refresh("#hunt");
  latest[message.type] = message;
  const { leaderboard, you } = latest;
  if (!leaderboard || !you) return;
  const links = !layout.isShort && pageLinks(layout.page, leaderboard);
  redraw(byId("par"), ...parParts(leaderboard.par));
  redraw(byId("entries"), ...tableParts(leaderboard.entries, you, layout), links);
  if (leaderboard.records) redraw(byId("records"), ...recordParts(leaderboard.records, layout));
}

connection.open();
