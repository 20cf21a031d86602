/** A puzzle's page: live solo play. */

import { showOwnResult } from "../leaderboard/live_board.js";
import { bestMove } from "../play/hints.js";
import { Solo } from "../play/solo.js";
import { byId, fetchPage, fill, html, pageData } from "../site/dom.js";
import { onKeys } from "../site/keys.js";

/** @import { Message } from "../realtime/connection.js" */

const { slug, sealed, puzzle, guided } = byId("game").dataset;
const spec = pageData("spec");
let isGuided = Boolean(guided);

/** @type {Solo} */
const solo = new Solo(`/ws/play/${slug}/`, spec, {
  startLabel: () => (sealed && !spec.start ? "Reveal and start" : "Start"),
  restartWarning: () =>
    sealed && solo.isMidway && solo.game.attempt?.ranked
      ? "Give up this ranked attempt and start another?"
      : "",
  onProgress: () => isGuided && guide(),
  onOver: showResult,
  onMessage({ type, status, puzzle: played }) {
    // The challenge has been edited since this page was made. The attempt goes on after the reload.
    if (status === "countdown" && String(played) !== puzzle) location.reload();
    else if (sealed && ["attempt", "idle"].includes(type) && status !== "playing") showAttempts();
  },
});

/** Points out a newcomer's next move, and says what it is for. */
function guide() {
  const { board } = solo.game;
  const best = bestMove(board.spec, board.position);
  if (!best) return solo.game.prompt();
  const { move, disk, largest } = best;
  const why = disk === largest ? "The way is clear." : `Make way for disk ${largest}.`;
  const how = `Tap tower ${move[0]} to lift disk ${disk}, then tower ${move[1]} to drop it.`;
  const text = solo.game.moveCount ? `${why} Move disk ${disk} to tower ${move[1]}.` : how;
  board.point(...move);
  solo.game.prompt(html("p", { class: "guidance", role: "status" }, text));
}

let asked = 0;
async function showAttempts() {
  const turn = ++asked;
  const part = await fetchPage(`${location.pathname}?attempts`);
  if (part && turn === asked) fill(byId("attempts"), ...part.body.childNodes);
}

/** @param {Message} attempt */
async function showResult(attempt) {
  if (attempt.reason === "changed") return showChange();
  solo.offerStart(attempt.result ? "Play again" : "Try again");
  if (!attempt.result) return;
  isGuided = false;
  byId("prompt").querySelector("button")?.classList.remove("primary", "large"); // Next puzzle leads.
  await solo.showResult(attempt);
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
  solo.game.prompt(
    html("p", { role: "alert" }, what, " Your attempt has ended, and does not count."),
    onward,
  );
}

onKeys({ n: () => byId("result").hidden || document.getElementById("next")?.click() });
// A link may start the game, but never one that would spend a limited attempt.
solo.open(location.hash === "#play" && !sealed);
history.replaceState(null, "", location.pathname + location.search);
