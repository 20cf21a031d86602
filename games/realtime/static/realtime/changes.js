/** Keeps a page's `data-live` parts fresh, by fetching it again when a socket says that something has changed. */

import { fetchPage, redraw } from "../site/dom.js";
import { showLocalTimes } from "../site/times.js";
import { Connection } from "./connection.js";

export async function refresh(selector = "[data-live]") {
  const parts = document.querySelectorAll(selector);
  if (!parts.length) return;
  const fresh = await fetchPage(location.href);
  if (!fresh) return; // The next change, or the socket's return, brings another try.
  showLocalTimes(fresh);
  for (const part of parts) {
    const next = fresh.getElementById(part.id);
    if (next && !next.isEqualNode(part)) redraw(part, ...next.childNodes);
  }
}

/** @param {string} path */
export function followChanges(path) {
  let [hasWatched, isStale] = [false, false];
  /** A hidden tab waits until it is looked at. */
  function catchUp() {
    if (isStale && !document.hidden) refresh();
    isStale &&= document.hidden;
  }
  const connection = new Connection(path, ({ type, code }) => {
    // Someone who has signed up or signed out in another tab watches on, as whoever they are now.
    if (code === "signed_out") connection.open();
    isStale ||= type === "changed" || (type === "watching" && hasWatched);
    catchUp();
    hasWatched ||= type === "watching";
  });
  document.addEventListener("visibilitychange", catchUp);
  connection.open();
}
