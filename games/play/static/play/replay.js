/** The replay page: one run with its analysis, or several side by side on one clock. */

import { byId, clock, commas, inputById, pageData } from "../site/dom.js";
import { onKeys } from "../site/keys.js";
import { showAnalysis } from "./analysis.js";
import { createBoard } from "./board.js";
import { Timeline } from "./timeline.js";

/** @type {{id: number, spec: import("./rules.js").Spec, times: number[]}[]} */
const given = pageData("runs");
const runs = await Promise.all(
  given.map(async ({ id, spec, times }, index) => {
    const board = createBoard(byId(`board-${index}`), { spec });
    const packed = new Uint8Array(await (await fetch(`/replay/${id}/moves/`)).arrayBuffer());
    return { board, timeline: new Timeline(spec, packed, times), counter: byId(`count-${index}`), shown: -1 };
  }),
);
const [lead] = [...runs].sort(
  (a, b) => b.timeline.timeAfter(b.timeline.length) - a.timeline.timeAfter(a.timeline.length),
);
const slider = inputById("scrub");
let [now, isPlaying, lastFrame] = [0, false, 0];
/** @type {(moves: number) => void} */
let follow = () => {};

/** @param {number} ms @param {number} [leadMoves] Moves that share a moment are told apart by this. */
function show(ms, leadMoves) {
  now = ms;
  for (const run of runs) {
    const moves = run === lead && leadMoves !== undefined ? leadMoves : run.timeline.movesBy(ms);
    if (moves === run.shown) continue;
    run.board.show(run.timeline.positionAfter(moves), Math.abs(moves - run.shown) === 1);
    run.counter.textContent = `Move ${commas(moves)} of ${commas(run.timeline.length)}`;
    run.shown = moves;
  }
  slider.value = String(lead.shown);
  byId("replay-time").textContent = lead.timeline.times.length
    ? clock(Math.min(ms, lead.timeline.timeAfter(lead.timeline.length)))
    : "";
  follow(lead.shown);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  if (playing && lead.shown === lead.timeline.length) show(0, 0);
  isPlaying = playing;
  byId("play").textContent = playing ? "Pause" : "Play";
}

/** @param {number} moves */
function seek(moves) {
  const within = Math.min(Math.max(moves, 0), lead.timeline.length);
  setPlaying(false);
  show(lead.timeline.timeAfter(within), within);
}

/** From the analysis, which on a phone is far below the board. @param {number} moves */
function jumpTo(moves) {
  seek(moves);
  byId("board-0").parentElement?.scrollIntoView({ block: "nearest" });
}

/** @param {number} frameTime */
function advance(frameTime) {
  if (isPlaying) show(now + Math.min(frameTime - lastFrame, 100) * Number(inputById("speed").value));
  if (isPlaying && lead.shown === lead.timeline.length) setPlaying(false);
  lastFrame = frameTime;
  requestAnimationFrame(advance);
}

const actions = {
  play: () => setPlaying(!isPlaying),
  back: () => seek(lead.shown - 1),
  forward: () => seek(lead.shown + 1),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
onKeys({ " ": actions.play, arrowleft: actions.back, arrowright: actions.forward });
slider.max = String(lead.timeline.length);
slider.addEventListener("input", () => seek(Number(slider.value)));
show(0, 0);
requestAnimationFrame(advance);
if (runs.length === 1) follow = await showAnalysis(given[0].id, lead.timeline, jumpTo);
