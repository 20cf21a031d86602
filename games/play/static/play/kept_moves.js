/** Moves that the server has not stored yet, kept in the browser so that a reload can't lose them. */

/** @import { Move } from "./rules.js" */
/** @typedef {{n: number, move: Move, ms: number, after: string}} KeptMove `after` is the position that it leads to. */

const PREFIX = "moves ";
const KEPT_MS = 24 * 3600 * 1000;

/** @param {number} attempt @param {KeptMove[]} moves */
export function keepMoves(attempt, moves) {
  try {
    if (moves.length) localStorage.setItem(PREFIX + attempt, JSON.stringify({ at: Date.now(), moves }));
    else localStorage.removeItem(PREFIX + attempt);
  } catch (error) {
    console.warn("Moves can't be kept through a reload.", error); // Storage is full, or switched off.
  }
}

/** It also forgets those of attempts that were never taken up again. @param {number} attempt @returns {KeptMove[]} */
export function keptMoves(attempt) {
  try {
    const read = (/** @type {string} */ key) => JSON.parse(localStorage.getItem(key) ?? "null");
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX) && Date.now() - read(key).at > KEPT_MS) localStorage.removeItem(key);
    return read(PREFIX + attempt)?.moves ?? [];
  } catch (error) {
    console.warn("Moves from before the reload can't be read.", error);
    return [];
  }
}
