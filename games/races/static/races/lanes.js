/** The projector's list: a lane for each name, as large as the screen allows. */

import { ENDINGS } from "../play/live_game.js";
import { fill, html } from "../site/dom.js";
import { timeOf } from "./runners.js";

/** @import { Message } from "../realtime/connection.js" */
/** @typedef {{place: number | "", name: string, figure: string, share?: number, isFinished?: boolean}} Lane */

const LANE_EMS = 13; // Wide enough for a place, a first name and a figure.
const GAP = 4;

/** Finishers, then those still racing by how far they have to go, then those who are out. @param {Message} race @param {Map<number, Message>} progress @returns {Lane[]} */
export function raceLanes(race, progress) {
  const rows = race.seats.map((/** @type {Message} */ seat) => {
    const { moves = 0, left = null } = progress.get(seat.seat) ?? {};
    const isFinished = seat.outcome === "finished" && !seat.held;
    const share = !race.par ? 0 : left === null ? moves / race.par : 1 - left / race.par;
    const soFar = !progress.has(seat.seat) ? "" : left === null ? `${moves} moves` : `${left} to go`;
    const ending = seat.held ? seat.review : ENDINGS[seat.outcome];
    return {
      order: isFinished ? [0, seat.place] : seat.outcome ? [2, 0] : [1, left ?? -moves],
      place: isFinished ? seat.place : "",
      name: seat.player,
      figure: isFinished ? timeOf(seat) : seat.outcome ? ending : soFar,
      share: isFinished ? 1 : seat.outcome ? 0 : share,
      isFinished,
    };
  });
  return rows.sort(
    (/** @type {Message} */ a, /** @type {Message} */ b) =>
      a.order[0] - b.order[0] || a.order[1] - b.order[1],
  );
}

/** @param {Message[]} standings @returns {Lane[]} */
export const standingLanes = (standings) =>
  standings.map(({ name, points }) => ({
    place: 1 + standings.findIndex((other) => other.points === points),
    name,
    figure: `${points} pts`,
    share: points / (standings[0].points || 1),
  }));

/** @param {Message[]} members @returns {Lane[]} */
export const memberLanes = (members) =>
  members.map(({ name, away, ready }) => ({ place: "", name, figure: away ? "away" : ready ? "ready" : "" }));

/** @param {HTMLElement} list @param {Lane[]} lanes */
export function showLanes(list, lanes) {
  const { columns, rows, laneHeight, fontSize } = bestFit(lanes.length, list.clientWidth, list.clientHeight);
  list.style.gridTemplate = `repeat(${rows}, ${laneHeight}px) / repeat(${columns}, minmax(0, 1fr))`;
  list.style.fontSize = `${fontSize}px`;
  const items = lanes.map(({ place, name, figure, share = 0, isFinished }) => {
    const item = html(
      "li",
      { class: isFinished ? "lane finished" : "lane" },
      html("span", { class: "place" }, place),
      html("span", { class: "name" }, name),
      html("span", { class: "figure" }, figure),
    );
    item.style.setProperty("--share", `${Math.min(Math.max(share, 0), 1) * 100}%`);
    return item;
  });
  fill(list, ...items);
}

/** The number of columns that gives the largest letters. @param {number} count @param {number} width @param {number} height */
function bestFit(count, width, height) {
  const fits = [1, 2, 3, 4, 5, 6].map((columns) => {
    const rows = Math.max(Math.ceil(count / columns), 1);
    const laneHeight = Math.floor(Math.min((height + GAP) / rows - GAP, height / 5));
    return { columns, rows, laneHeight, fontSize: Math.min(laneHeight * 0.62, width / columns / LANE_EMS) };
  });
  return fits.reduce((best, fit) => (fit.fontSize > best.fontSize ? fit : best));
}
