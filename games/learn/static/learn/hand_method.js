import { legalMoves, topOf } from "../play/rules.js";

/** @import { Move, Position, Spec } from "../play/rules.js" */

/**
 * The next move by the two rules of the lesson.
 * @param {Spec} spec @param {Position} position @param {number} done How many moves have been made.
 * @returns {Move}
 */
export function handMove(spec, position, done) {
  const smallest = 1 + position.findIndex((tower) => topOf(tower)?.[0] === 1);
  if (done % 2) return legalMoves(spec, position).filter(([from]) => from !== smallest)[0];
  return [smallest, ((smallest - 1 + (spec.disks % 2 ? 2 : 1)) % 3) + 1];
}
