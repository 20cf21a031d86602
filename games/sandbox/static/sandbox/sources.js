/** Where watched moves come from: the server's solver, a piece at a time, or an imported log. */

import { post, sleep } from "../site/dom.js";

/** @import { Move } from "../play/rules.js" */
/**
 * @typedef {object} Source
 * @property {() => Move | undefined} take The next move, if it is at hand.
 * @property {() => Promise<boolean>} refill False when there are no more.
 */

const PIECE = 8192;

/**
 * Asks until the server has an answer.
 * @param {object} puzzle @param {bigint} offset @param {number} limit @param {() => boolean} isWanted
 */
export async function solve(puzzle, offset, limit, isWanted) {
  for (;;) {
    const answer = await post("/api/v1/solve", JSON.stringify({ puzzle, offset: String(offset), limit }));
    // A plan that a search may yet replace can't be fetched in pieces.
    const isUsable = answer.status !== "pending" && !(answer.pending && answer.par > limit && limit > 1);
    if (isUsable || !isWanted()) return answer;
    await sleep(1000);
  }
}

/** @param {Record<string, any>} answer @param {string} where */
export const whyNone = (answer, where) =>
  answer.status === "unsolvable"
    ? `There is no solution from ${where}.`
    : `No solution from ${where} was found within the server's budget.`;

/** @param {object} puzzle @param {() => boolean} isWanted @returns {Source} */
export function solutionSource(puzzle, isWanted) {
  /** @type {Move[]} */
  let piece = [];
  let [offset, next] = [0n, 0];
  return {
    take: () => (next < piece.length ? piece[next++] : undefined),
    async refill() {
      const answer = await solve(puzzle, offset, PIECE, isWanted);
      if (answer.status !== "solved") throw new Error(whyNone(answer, "here"));
      [piece, next] = [answer.moves, 0];
      offset += BigInt(piece.length);
      return piece.length > 0;
    },
  };
}

/** @param {string} packed Two characters a move. @returns {Source} */
export function importedSource(packed) {
  let at = 0;
  return {
    take: () => (at < packed.length ? [packed.charCodeAt(at++), packed.charCodeAt(at++)] : undefined),
    refill: async () => false,
  };
}
