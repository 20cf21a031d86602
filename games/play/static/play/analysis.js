/** Where a run wasted moves and time. */

import { drawChart } from "../site/chart.js";
import { byId, commas, fill, html } from "../site/dom.js";
import { drawGraph } from "./graph.js";

/** @import { Move } from "./rules.js" */

const MOST_LISTED = 100;

/**
 * @param {number} id @param {import("./timeline.js").Timeline} timeline @param {(moves: number) => void} seek
 * @returns {Promise<(moves: number) => void>} Call it as the replay moves on.
 */
export async function showAnalysis(id, timeline, seek) {
  const found = await (
    await fetch(`/replay/${id}/analysis/`, { headers: { Accept: "application/json" } })
  ).json();
  /** @type {{pointAt: (moves: number) => void}[]} */
  const followers = [];
  /** @param {string} name */
  const reveal = (name) => {
    byId(`${name}-card`).hidden = false;
    return byId(name);
  };

  if (found.distances) {
    /** @type {{at: number, cost: number, played: Move, better: Move | null}[]} */
    const mistakes = found.mistakes;
    const marks = mistakes.slice(0, 500).map((mistake) => mistake.at);
    const chart = {
      title: "Moves left",
      values: found.distances,
      first: 0,
      fromZero: true,
      marks,
      onPick: seek,
    };
    followers.push(drawChart(reveal("distances"), chart));
    const wasted = mistakes.reduce((sum, mistake) => sum + mistake.cost, 0);
    const count = `${commas(mistakes.length)} ${mistakes.length > 1 ? "moves" : "move"}`;
    byId("verdict").textContent = wasted
      ? `${count} went astray, at a cost of ${commas(wasted)} over par.`
      : "Perfect: every move brought the goal one nearer.";
    const rows = mistakes
      .slice(0, MOST_LISTED)
      .map(({ at, cost, played, better }) =>
        html(
          "tr",
          {},
          html("td", {}, html("button", { class: "button small", click: () => seek(at - 1) }, `Move ${at}`)),
          html("td", {}, played.join(" → ")),
          html("td", { class: "good" }, better ? better.join(" → ") : "stop"),
          html("td", { class: "num bad" }, `+${cost}`),
        ),
      );
    if (rows.length) fill(reveal("mistakes"), ...rows);
    if (found.best) followers.push(drawGraph(reveal("graph"), timeline, found.best));
  } else {
    byId("verdict").textContent = found.unavailable ?? found.message;
  }
  if (timeline.times.length) {
    const values = timeline.times.map((ms, index) => (ms - timeline.timeAfter(index)) / 1000);
    followers.push(
      drawChart(reveal("thinking"), { title: "Seconds on each move", values, bars: true, onPick: seek }),
    );
  }
  return (moves) => followers.forEach((follower) => follower.pointAt(moves));
}
