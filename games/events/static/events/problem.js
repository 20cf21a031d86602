/** A contest's problem: live play on the entrant's own start. */

import { ENDINGS, LiveGame } from "../play/live_game.js";
import { Connection } from "../realtime/connection.js";
import { byId, html, onKeys, pageData } from "../site/dom.js";
import { followEvent } from "./status.js";
import { isStale, loadAgain } from "./watch.js";

/** @import { Message } from "../realtime/connection.js" */

const { number, playable } = byId("game").dataset;
const spec = pageData("spec");
const connection = new Connection(
  `/ws/events/${byId("event").dataset.code}/problems/${number}/`,
  hear,
  (health) => game.showHealth(health),
);
const game = new LiveGame(connection, spec, showResult);
let [isOutOfDate, isStarting] = [false, false];

/** Null where there is no limit. */
function attemptsLeft() {
  const left = document.querySelector("[data-attempts-left]")?.getAttribute("data-attempts-left");
  return left ? Number(left) : null;
}

/** @param {Message} message */
function hear(message) {
  const isNew = message.type === "attempt" && message.id !== game.attempt?.id;
  if (message.type !== "pong") isStarting = false;
  game.hear(message);
  if (isNew && game.isUnderWay) showOwnResult();
  if (message.type === "idle" && game.isUnderWay) {
    game.rest(spec);
    game.board.say("That attempt ended while you were away.");
  }
  if (message.type === "idle") showOwnResult().then(() => offerStart("Start"));
  byId("restart").hidden = !game.isUnderWay || attemptsLeft() === 0;
}

function start() {
  if (!playable || isStarting || attemptsLeft() === 0) return;
  if (game.isUnderWay && attemptsLeft() && !confirm("Give up this attempt and spend another?")) return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  isStarting = connection.isOpen;
  connection.send({ type: "start" });
}

/** @param {string} label */
function offerStart(label) {
  if (game.isUnderWay) return;
  const button = html(
    "button",
    { class: "button primary large", click: start },
    label,
    html("kbd", { "aria-hidden": "true" }, "R"),
  );
  game.overlay(
    attemptsLeft() === 0 ? html("p", { class: "card" }, "You have used all your attempts.") : button,
  );
}

async function showOwnResult() {
  const response = await fetch(`${location.pathname}?card`).catch(() => null);
  if (!response?.ok || response.redirected) return;
  const card = new DOMParser().parseFromString(await response.text(), "text/html");
  byId("own-result").replaceChildren(...card.body.childNodes);
  byId("restart").hidden = !game.isUnderWay || attemptsLeft() === 0;
}

/** @param {Message} attempt */
async function showResult(attempt) {
  if (isOutOfDate) return loadAgain();
  await showOwnResult();
  offerStart(attempt.result ? "Play again" : `${ENDINGS[attempt.reason]}. Try again`);
}

followEvent("nothing", (event) => {
  // Neither a run nor a log that is being written is interrupted.
  const isBusy = game.isUnderWay || document.querySelector("textarea")?.value;
  isOutOfDate = isStale(event);
  if (isOutOfDate && !isBusy) loadAgain();
});
byId("restart").addEventListener("click", start);
onKeys({ r: start, " ": () => game.isUnderWay || start() });
if (playable) connection.open();
