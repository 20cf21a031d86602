/** Keeps the page's #live-board fresh as results land. */

import { Connection } from "../realtime/connection.js";
import { byId } from "../site/dom.js";

const holder = byId("live-board");
let [hasWatched, latest] = [false, 0];

export async function refreshBoard() {
  const asked = (latest += 1);
  const response = await fetch(holder.dataset.source ?? location.href).catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (asked !== latest) return;
  for (const part of fresh.querySelectorAll("[data-live]"))
    document.getElementById(part.id)?.replaceChildren(...part.childNodes);
}

new Connection(`/ws/boards/${holder.dataset.slug}/`, (message) => {
  if (message.type === "changed" || (message.type === "watching" && hasWatched)) refreshBoard();
  hasWatched = true;
}).open();
