/** The moves made, for undo, redo and export. Only the latest are kept, so that memory stays flat. */

/** @import { Move } from "../play/rules.js" */

const KEPT = 4_194_304;

export class History {
  count = 0;
  #end = 0;
  #ring = new Uint8Array(2 * KEPT);

  /** The moves before this many have been overwritten. */
  get forgotten() {
    return Math.max(this.#end - KEPT, 0);
  }

  get canUndo() {
    return this.count > this.forgotten;
  }

  get canRedo() {
    return this.count < this.#end;
  }

  clear() {
    this.count = this.#end = 0;
  }

  /** @param {number} from @param {number} to */
  add(from, to) {
    const at = 2 * (this.count % KEPT);
    this.#ring[at] = from;
    this.#ring[at + 1] = to;
    this.#end = this.count += 1;
  }

  undo() {
    return this.#at((this.count -= 1));
  }

  redo() {
    return this.#at(this.count++);
  }

  /** The latest moves, as `1-3`. @param {number} most */
  written(most = KEPT) {
    const first = Math.max(this.count - most, this.forgotten);
    return Array.from({ length: this.count - first }, (_, index) => this.#at(first + index).join("-"));
  }

  /** @param {number} index @returns {Move} */
  #at(index) {
    return [this.#ring[2 * (index % KEPT)], this.#ring[2 * (index % KEPT) + 1]];
  }
}
