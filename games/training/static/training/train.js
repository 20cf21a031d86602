/** The trainer: a fresh start each time, with splits against the player's best. */

import { Solo } from "../play/solo.js";
import { drawChart } from "../site/chart.js";
import { byId, clock, commas, fetchPage, fill, html, once, pageData } from "../site/dom.js";
import { onKeys } from "../site/keys.js";
import { isOneKey, showKeySettings } from "./key_settings.js";

/** @import { Message } from "../realtime/connection.js" */
/** @import { Position, Spec } from "../play/rules.js" */

const { query, inspection, scrambled } = byId("game").dataset;
/** @type {Spec} */
const spec = pageData("spec");
const againLabel = scrambled ? "Next scramble" : "Go again";
/** The sizes whose splits are still to come in this run. @type {number[]} */
let waiting = [];
let waitingAttempt = 0;
/** In ms, by size. @type {Record<number, number>} */
let bestSplits = {};

/** @type {Solo} */
const solo = new Solo(`/ws/train/?${query}`, spec, {
  takesPairs: isOneKey,
  onTower: endInspection,
  onCountdown: () =>
    Number(inspection) > 0 && html("button", { class: "button", click: once(endInspection) }, "Start now"),
  onProgress: showSplit,
  onOver: showResult,
  onMessage({ type, par }) {
    if (type === "drill") byId("par").textContent = par ? commas(par) : "–";
  },
});

/** Whether there was one to end. */
function endInspection() {
  const isInspecting = Number(inspection) > 0 && solo.game.attempt?.status === "countdown";
  if (isInspecting) solo.connection.send({ type: "go" });
  return isInspecting;
}

/** As `is_in_place` in splits.py. @param {Position} position @param {number} size */
const isInPlace = (position, size) =>
  spec.goal.every((goal, tower) =>
    goal.every(([length, stack], height) => {
      const disk = position[tower][height];
      return length < size || (disk?.[0] === length && disk[1] === stack);
    }),
  );

function showSplit() {
  const { game } = solo;
  if (game.attempt?.id !== waitingAttempt) waiting = pageData("split-sizes");
  waitingAttempt = game.attempt?.id;
  while (waiting.length && isInPlace(game.board.position, waiting[0])) {
    const size = waiting.shift() ?? 0;
    if (!game.hasMoved) continue; // It was put in place before a reload.
    const gap = (game.elapsed - bestSplits[size]) / 1000;
    const sign = gap < 0 ? "−" : "+";
    const against =
      !Number.isNaN(gap) &&
      html("strong", { class: gap < 0 ? "good" : "bad" }, sign, Math.abs(gap).toFixed(2));
    game.prompt(html("p", {}, `Disk ${size}: ${clock(game.elapsed)} `, against));
  }
}

function drawHistory() {
  if (!document.getElementById("history-data")) return;
  const { seconds, first, best_splits } = pageData("history-data");
  bestSplits = best_splits;
  if (seconds.length > 1) drawChart(byId("chart"), { title: "Seconds for each run", values: seconds, first });
}

/** @param {Message} attempt */
async function showResult(attempt) {
  solo.offerStart(againLabel);
  if (!attempt.result) return;
  solo.showResult(attempt);
  const history = document.getElementById("history");
  const part = history && (await fetchPage(`/train/?${query}&history`));
  if (!part) return;
  fill(history, ...part.body.childNodes);
  drawHistory();
}

// Each set of rules has its own good size.
document.querySelector("[name=preset]")?.addEventListener("change", ({ target }) => {
  const select = /** @type {HTMLSelectElement} */ (target);
  if (select.form) select.form.disks.value = select.selectedOptions[0].dataset.disks;
});
onKeys({ " ": () => endInspection() || document.getElementById("start-run")?.click() });
history.replaceState(null, "", `?${query}`);
showKeySettings(spec.towers);
drawHistory();
solo.open();
