/** The notice, on every page, that this player's race is under way somewhere else. */

import { Connection } from "../realtime/connection.js";
import { byId } from "../site/dom.js";

const notice = byId("own-race");

/** @param {string | null} code */
export function showOwnRace(code) {
  const address = `/race/${code}/`;
  notice.hidden = !code || location.pathname.toUpperCase() === address.toUpperCase();
  if (code) notice.querySelector("a")?.setAttribute("href", address);
}

// A race may start or end while the page is open. Only someone who is in a room needs to listen for that.
if (notice.dataset.listen) {
  const hear = (/** @type {import("../realtime/connection.js").Message} */ message) => {
    if (message.type === "lobby") showOwnRace(message.you.race);
  };
  new Connection("/ws/lobby/", hear).open();
}
