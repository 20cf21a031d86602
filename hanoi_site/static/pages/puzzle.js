/** A puzzle's page: live solo play. */

import { becomePlayer, Connection } from "../realtime/connection.js";
import { ENDINGS, LiveGame } from "../play/live_game.js";
import { byId, html, onKeys, pageData } from "../site/dom.js";
import { showOwnResult } from "../leaderboard/live_board.js";

const { slug, sealed, puzzle } = byId("game").dataset;
const spec = pageData("spec");
// A link may start the game, but never one that would spend a limited attempt.
let wantsToStart = location.hash === "#play" && !sealed;
let isConnecting = false;

const connection = new Connection(`/ws/play/${slug}/`, hear, (health) => {
  game.showHealth(health);
  if (health === "closed") byId("restart").hidden = true;
});
const game = new LiveGame(connection, spec, showResult);

/** @param {import("../realtime/connection.js").Message} message */
function hear(message) {
  // The challenge has been edited since this page was made. The attempt goes on after the reload.
  if (message.status === "countdown" && String(message.puzzle) !== puzzle) return location.reload();
  game.hear(message);
  if (message.type === "idle" && game.isUnderWay) {
    game.rest(spec);
    game.board.say("That attempt ended while you were away.");
    offerStart();
  }
  if (message.type === "idle" && wantsToStart) connection.send({ type: "start" });
  if (message.type === "idle" || message.type === "attempt") wantsToStart = false;
  byId("restart").hidden = !game.isUnderWay;
  if (game.isUnderWay) byId("result").hidden = true;
}

function connect() {
  if (!isConnecting) connection.open();
  isConnecting = true;
}

async function start() {
  const wouldWaste = sealed && game.isUnderWay && game.attempt?.ranked;
  if (wouldWaste && !confirm("Give up this ranked attempt and start another?")) return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (connection.isOpen) return connection.send({ type: "start" });
  wantsToStart = true;
  try {
    await becomePlayer();
    connect();
  } catch (error) {
    game.board.say(/** @type {Error} */ (error).message, "bad");
  }
}

/** @param {string} label @param {string} key */
const startButton = (label, key) =>
  html(
    "button",
    { class: "button primary large", click: start },
    label,
    html("kbd", { "aria-hidden": "true" }, key),
  );

function offerStart() {
  game.overlay(startButton(sealed && !spec.start ? "Reveal and start" : "Start", "Space"));
}

/** @param {import("../realtime/connection.js").Message} attempt */
async function showResult(attempt) {
  if (attempt.reason === "changed") return showChange();
  if (!attempt.result)
    return game.overlay(
      html(
        "div",
        { class: "card stack" },
        html("h2", {}, ENDINGS[attempt.reason]),
        startButton("Try again", "R"),
      ),
    );
  const response = await fetch(`/results/${attempt.result.submission}/?card`).catch(() => null);
  const page = new DOMParser().parseFromString(response?.ok ? await response.text() : "", "text/html");
  if (game.attempt?.id !== attempt.id) return;
  game.overlay(startButton("Play again", "R"));
  byId("result").replaceChildren(...page.body.childNodes);
  byId("result").hidden = false;
  const facts = [...byId("result").querySelectorAll("h2, dl > div, .notice")];
  game.board.announce(facts.map((fact) => /** @type {HTMLElement} */ (fact).innerText).join(". "));
  showOwnResult();
}

async function showChange() {
  const isWithdrawn = (await fetch(`/api/v1/puzzles/${slug}`).catch(() => null))?.status === 404;
  const [what, onward] = isWithdrawn
    ? [
        "A curator has withdrawn this challenge.",
        html("a", { class: "button primary", href: "/puzzles/" }, "All puzzles"),
      ]
    : [
        "A curator has edited this challenge.",
        html("button", { class: "button primary", click: () => location.reload() }, "See the new version"),
      ];
  game.overlay(
    html(
      "div",
      { class: "card stack" },
      html("h2", {}, what),
      html("p", {}, "Your attempt has ended, and does not count."),
      onward,
    ),
  );
}

byId("restart").addEventListener("click", start);
onKeys({ r: start, " ": () => game.isUnderWay || start() });
history.replaceState(null, "", location.pathname + location.search);
offerStart();
if (wantsToStart) start();
else if (document.body.dataset.player) connect();
