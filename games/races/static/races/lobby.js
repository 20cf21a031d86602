/** Quick match, and the list of races to watch. */

import { becomePlayer, Connection } from "../realtime/connection.js";
import { byId, fill, html, inputById } from "../site/dom.js";

const buttons = [...document.querySelectorAll("button")].filter((button) => button.dataset.pool);
/** The pool that this page is queueing for. It is asked for again after a lost connection. */
let wanted = "";

const connection = new Connection("/ws/lobby/", hear, (health) => {
  note(health === "reconnecting" && wanted && "Reconnecting…");
  if (health === "online" && wanted) connection.send({ type: "seek", pool: wanted });
});

/** @param {import("../site/dom.js").Child} content */
function note(content) {
  fill(byId("lobby-note"), content || null);
  byId("lobby-note").hidden = !content;
}

/** @param {string} pool */
function want(pool) {
  wanted = inputById("seeking-pool").value = pool;
  byId("seeking").hidden = !pool;
  for (const button of buttons) button.setAttribute("aria-pressed", String(button.dataset.pool === pool));
}

/** @param {string} pool Empty, to cancel. */
async function seek(pool) {
  want(pool);
  try {
    if (pool && (await becomePlayer())) connection.open();
    else connection.send(pool ? { type: "seek", pool } : { type: "cancel" });
  } catch (error) {
    want("");
    note(/** @type {Error} */ (error).message);
  }
}

/** @param {import("../realtime/connection.js").Message} message */
function hear(message) {
  if (message.type === "error" && !["restarting", "not_waiting"].includes(message.code)) {
    want("");
    note(message.message);
  }
  if (message.type !== "lobby") return;
  if (message.you.race && wanted) location.assign(`/race/${message.you.race}/`);
  else if (message.you.race)
    note(html("a", { href: `/race/${message.you.race}/` }, "You are in a race. Go back to it."));
  for (const { pool, waiting } of message.pools) {
    const names = waiting.map((/** @type {any} */ { name, rating }) => `${name} (${rating})`);
    byId(`waiting-${pool}`).textContent = names.length ? `Waiting: ${names.join(", ")}` : "Find a rival";
  }
  const cards = message.races.map((/** @type {any} */ { code, title, players }) =>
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

for (const button of buttons)
  button.addEventListener("click", () =>
    seek(button.dataset.pool === wanted ? "" : (button.dataset.pool ?? "")),
  );
byId("cancel").addEventListener("click", () => seek(""));
if (buttons.some((button) => `#${button.dataset.pool}` === location.hash)) want(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
connection.open();
