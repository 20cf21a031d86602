/** Where a run wasted moves and time. */

import { drawChart } from "../site/chart.js";
import { byId, commas, fill, html } from "../site/dom.js";
import { drawGraph } from "./graph.js";

/** @import { Move } from "./rules.js" */
/** @typedef {{at: number, cost: number, played: Move, better: Move | null}} Mistake */

const MOST_LISTED = 100;

/**
 * @param {number} id @param {import("./timeline.js").Timeline} timeline @param {(moves: number) => void} seek
 * @returns {Promise<(moves: number) => void>} Call it as the replay moves on.
 */
export async function showAnalysis(id, timeline, seek) {
  const found = await fetch(`/replay/${id}/analysis/`, { headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => ({ unavailable: "The analysis could not be loaded. Reload the page to try again." }));
  /** @type {{pointAt: (moves: number) => void}[]} */
  const followers = [];
  /** @param {string} name */
  const reveal = (name) => {
    byId(`${name}-card`).hidden = false;
    return byId(name);
  };

  if (found.distances) {
    /** @type {Mistake[]} */
    const mistakes = found.mistakes;
    const marks = mistakes.map((mistake) => mistake.at);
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
    if (mistakes.length) listMistakes(reveal("mistakes"), mistakes, MOST_LISTED, id, seek);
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

/**
 * @param {HTMLElement} body @param {Mistake[]} mistakes @param {number} most
 * @param {number} id @param {(moves: number) => void} seek
 */
function listMistakes(body, mistakes, most, id, seek) {
  const rows = mistakes.slice(0, most).map(({ at, cost, played, better }) => {
    const again = {
      href: `/train/?replay=${id}&move=${at}`,
      "aria-label": `Try again from here, move ${at}`,
    };
    return html(
      "tr",
      {},
      html("td", {}, html("button", { class: "button small", click: () => seek(at - 1) }, commas(at))),
      html("td", { class: "num" }, played.join("→")),
      html("td", { class: "num good" }, better ? better.join("→") : "stop"),
      html("td", { class: "num bad" }, `+${cost}`),
      html("td", { class: "small" }, html("a", again, "Try again from here")),
    );
  });
  fill(body, ...rows);
  const showMore = () => listMistakes(body, mistakes, most + MOST_LISTED, id, seek);
  byId("more-mistakes").hidden = mistakes.length <= most;
  fill(
    byId("more-mistakes"),
    `These are the first ${commas(most)} of ${commas(mistakes.length)}.`,
    html("button", { class: "button small", click: showMore }, "Show more"),
  );
}
