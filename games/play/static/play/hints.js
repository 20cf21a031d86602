/** Help that needs no solver. */

import { isSolved, topOf } from "./rules.js";

/** @import { Move, Position, Spec } from "./rules.js" */

/** For a position that looks finished and is not; otherwise "". @param {Spec} spec @param {Position} position */
export function nearMiss(spec, position) {
  const holdsAll = (/** @type {Position[number]} */ tower) => tower.length === spec.disks * spec.stacks;
  const [built, goal] = [position.findIndex(holdsAll), spec.goal.findIndex(holdsAll)];
  if (built < 0 || goal < 0 || isSolved(spec, position)) return "";
  if (built === goal)
    return spec.top_shade && topOf(position[built])?.[2] !== spec.top_shade
      ? `Nearly: the top disk must end in shade ${spec.top_shade}.`
      : "";
  // Along a line, the shortest way leads through a whole tower in the middle.
  if (spec.restriction === "linear" || built === spec.start?.findIndex(holdsAll)) return "";
  return `Wrong peg: it has to end on tower ${goal + 1}.`;
}

/**
 * The best move on three plain towers, with the disk that it makes way for.
 * @param {Spec} spec @param {Position} position
 * @returns {{move: Move, disk: number, largest: number} | null}
 */
export function bestMove(spec, position) {
  let target = 1 + spec.goal.findIndex((tower) => tower.length);
  let best = null;
  let largest = 0;
  for (let disk = spec.disks; disk > 0; disk--) {
    const tower = 1 + position.findIndex((disks) => disks.some(([size]) => size === disk));
    if (tower === target) continue;
    largest ||= disk;
    best = { move: /** @type {Move} */ ([tower, target]), disk, largest };
    target = 6 - tower - target;
  }
  return best;
}
