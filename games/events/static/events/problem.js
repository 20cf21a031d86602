/** A contest's problem: live play on the entrant's own start. */

import { Solo } from "../play/solo.js";
import { byId, fetchPage, fill, pageData } from "../site/dom.js";
import { followEvent } from "./status.js";
import { isStale, loadAgain } from "./watch.js";

const { number, playable } = byId("game").dataset;
let isOutOfDate = false;

/** Null where there is no limit. */
function attemptsLeft() {
  const left = document.querySelector("[data-attempts-left]")?.getAttribute("data-attempts-left");
  return left ? Number(left) : null;
}

/** @type {Solo} */
const solo = new Solo(`/ws/events/${byId("event").dataset.code}/problems/${number}/`, pageData("spec"), {
  whyNotStart: () => (attemptsLeft() === 0 ? "You have used all your attempts." : ""),
  restartWarning: () => (attemptsLeft() && solo.isMidway ? "Give up this attempt and spend another?" : ""),
  onOver: (attempt) =>
    isOutOfDate ? loadAgain() : showOwnResult(attempt.result ? "Play again" : "Try again"),
  onMessage: ({ type, status }) => (type === "idle" || status === "countdown") && showOwnResult(),
});

/** @param {string} [label] Of the button that starts the next attempt. */
async function showOwnResult(label) {
  const card = await fetchPage(`${location.pathname}?card`);
  if (card) fill(byId("own-result"), ...card.body.childNodes);
  solo.showRestart();
  solo.offerStart(label);
}

followEvent("nothing", (event) => {
  // Neither a run nor a log that is being written is interrupted.
  const isBusy = solo.game.isUnderWay || document.querySelector("textarea")?.value;
  isOutOfDate = isStale(event);
  if (isOutOfDate && !isBusy) loadAgain();
});
if (playable) solo.open();
