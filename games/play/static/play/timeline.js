/** A stored run that can be shown at any move, however long it is. */

import { applyMove, copyOf } from "./rules.js";

/** @import { Move, Position, Spec } from "./rules.js" */

const CHECKPOINT = 4096;
const UNTIMED_MS = 400;

export class Timeline {
  /** @type {Position[]} */
  #checkpoints = [];

  /** @param {Spec} spec @param {Uint8Array} packed @param {number[]} times Empty for an upload. */
  constructor(spec, packed, times) {
    this.spec = spec;
    this.packed = packed;
    this.times = times;
    this.length = packed.length / 2;
    const position = copyOf(spec.start ?? []);
    for (let done = 0; done <= this.length; done++) {
      if (done % CHECKPOINT === 0) this.#checkpoints.push(copyOf(position));
      if (done < this.length) applyMove(spec, position, packed[2 * done], packed[2 * done + 1]);
    }
  }

  /** @param {number} number From 1. @returns {Move} */
  move(number) {
    return [this.packed[2 * number - 2], this.packed[2 * number - 1]];
  }

  /** @param {number} moves */
  positionAfter(moves) {
    const position = copyOf(this.#checkpoints[Math.floor(moves / CHECKPOINT)]);
    for (let number = moves - (moves % CHECKPOINT) + 1; number <= moves; number++)
      applyMove(this.spec, position, ...this.move(number));
    return position;
  }

  /** @param {number} moves */
  timeAfter(moves) {
    return this.times.length && moves ? this.times[moves - 1] : moves * UNTIMED_MS;
  }

  /** @param {number} ms */
  movesBy(ms) {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.timeAfter(middle) <= ms) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
