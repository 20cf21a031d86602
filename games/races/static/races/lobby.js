/** Quick match, and the list of races to watch. */

import { byId, fill, html } from "../site/dom.js";
import { Queue } from "./queue.js";
import { showOwnRace } from "./under_way.js";

/** @import { Message } from "../realtime/connection.js" */

const buttons = [...document.querySelectorAll("button")].filter((button) => button.dataset.pool);
const isGuest = !byId("quick-match").dataset.named;
const queue = new Queue({ showQueue, showLobby, enterRace: (code) => location.assign(`/race/${code}/`) });

/** @param {string} pool @param {string} note */
function showQueue(pool, note) {
  byId("queueing").hidden = !pool;
  for (const button of buttons) button.setAttribute("aria-pressed", String(button.dataset.pool === pool));
  byId("lobby-note").textContent = note;
  byId("lobby-note").hidden = !note;
}

/** @param {Message} lobby */
function showLobby({ you, pools, races }) {
  showOwnRace(you.race);
  for (const { pool, waiting } of pools) byId(`waiting-${pool}`).textContent = whoWaits(waiting);
  const cards = races.map((/** @type {Message} */ { code, title, players }) =>
    html(
      "a",
      { class: "card stack", href: `/race/${code}/` },
      html("strong", {}, `Watch ${title}`),
      html("span", { class: "muted small" }, players.join(" v ")),
    ),
  );
  fill(byId("race-list"), ...cards);
  byId("public-races").hidden = !cards.length;
}

/** Guests are matched only with guests. @param {Message[]} waiting */
function whoWaits(waiting) {
  const rivals = waiting.filter(({ guest }) => Boolean(guest) === isGuest);
  const names = (/** @type {Message[]} */ players) =>
    players.map(({ name, rating, guest }) => (guest ? name : `${name} (${rating})`)).join(", ");
  if (rivals.length) return `Waiting: ${names(rivals)}`;
  return isGuest && waiting.length ? `Sign in to race ${names(waiting)}` : "Find a rival";
}

for (const button of buttons) {
  const pool = button.dataset.pool ?? "";
  button.addEventListener("click", ({ detail }) => {
    if (detail < 2) pool === queue.pool ? queue.leave() : queue.join(pool);
  });
}
byId("cancel").addEventListener("click", () => queue.leave());
const linked = buttons.find((button) => `#${button.dataset.pool}` === location.hash);
history.replaceState(null, "", location.pathname);
if (linked) queue.join(linked.dataset.pool ?? "");
else queue.connection.open();
