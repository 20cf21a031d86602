/** The browser's copy of games/hanoi/rules.py. tests/cases/walks.jsonl tests both. Towers count from 1. */

/** @typedef {[size: number, stack: number, shade: number]} Disk */
/** @typedef {Disk[][]} Position Bottom disk first. */
/** @typedef {[from: number, to: number]} Move */
/**
 * @typedef {object} Spec A puzzle, as `spec_of` compiles it.
 * @property {Record<string, any>} config
 * @property {string} name
 * @property {string[]} sentences
 * @property {number} towers On the board.
 * @property {number} disks
 * @property {number} stacks
 * @property {number} shades
 * @property {number[][]} lanes
 * @property {Move[][]} routes
 * @property {string} restriction
 * @property {number[]} stars
 * @property {boolean} equal_sizes
 * @property {boolean} change
 * @property {number} shade_depth
 * @property {boolean} forbids_same_shade
 * @property {number | null} top_shade
 * @property {Position | null} start Null while it is hidden.
 * @property {Position} goal
 */

/** @param {Position} position @returns {Position} */
export const copyOf = (position) => position.map((tower) => [...tower]);

/** @param {Disk[]} tower @returns {Disk | undefined} */
export const topOf = (tower) => tower[tower.length - 1];

/** @param {Spec} spec @param {Disk} disk @param {number} turn @returns {Disk} */
const turned = (spec, disk, turn) =>
  spec.change ? [disk[0], disk[1], ((disk[2] - 1 + turn + spec.shades) % spec.shades) + 1] : disk;

/**
 * The first rule that a move breaks, or null.
 * @param {Spec} spec @param {Position} position @param {number} from @param {number} to
 * @returns {{code: string, message: string} | null}
 */
export function refusal(spec, position, from, to) {
  const no = (/** @type {string} */ code, /** @type {string} */ message) => ({ code, message });
  const [source, target] = [position[from - 1], position[to - 1]];
  if (!source || !target) return no("no_such_tower", `The board has ${spec.towers} towers.`);
  if (from === to) return no("same_tower", `The move starts and ends on tower ${from}.`);
  if (!source.length) return no("empty_tower", `Tower ${from} is empty.`);
  const [size, stack, shade] = turned(spec, source[source.length - 1], 1);
  if (!spec.lanes[stack - 1].includes(to)) return no("outside_lane", `Stack ${stack} can't use tower ${to}.`);
  const targets = spec.routes[stack - 1].filter((route) => route[0] === from).map((route) => route[1]);
  if (!targets.includes(to)) {
    const ways = `From tower ${from} this disk can only go to tower ${targets.join(" or ")}.`;
    return no("route", spec.stars.length ? "Every move must start or end on a star tower." : ways);
  }
  const top = topOf(target);
  if (top && top[0] < size)
    return no("larger_on_smaller", `Disk ${size} can't go on the smaller disk ${top[0]}.`);
  if (top && top[0] === size && !spec.equal_sizes)
    return no("equal_size", `Disk ${size} can't go on a disk of its own size.`);
  const seen = spec.shade_depth ? target.slice(-spec.shade_depth) : [];
  if (seen.some((other) => other[1] === stack && (other[2] === shade) === spec.forbids_same_shade)) {
    const [where, which] = [
      spec.shade_depth > 1 ? "on or just above" : "on",
      spec.forbids_same_shade ? "the same" : "another",
    ];
    return no("shade", `Disk ${size} would land in shade ${shade}, ${where} a disk of ${which} shade.`);
  }
  return null;
}

/**
 * Changes `position`, without checking.
 * @param {Spec} spec @param {Position} position @param {number} from @param {number} to
 * @param {number} turn -1 turns the shade back, to take a move back.
 */
export function applyMove(spec, position, from, to, turn = 1) {
  position[to - 1].push(turned(spec, /** @type {Disk} */ (position[from - 1].pop()), turn));
}

/** @param {Spec} spec @param {Position} position */
export const isSolved = (spec, position) =>
  spec.goal.every(
    (goal, index) =>
      goal.length === position[index].length &&
      position[index].every(
        ([size, stack], height) => size === goal[height][0] && stack === goal[height][1],
      ) &&
      !(spec.top_shade && goal.length && position[index][goal.length - 1][2] !== spec.top_shade),
  );

/** @param {Spec} spec @param {Position} position @returns {Move[]} */
export const legalMoves = (spec, position) =>
  position.flatMap((_, from) =>
    position.flatMap((_, to) =>
      refusal(spec, position, from + 1, to + 1) ? [] : [/** @type {Move} */ ([from + 1, to + 1])],
    ),
  );
