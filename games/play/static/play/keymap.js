/** Which key presses which tower, or plays between which two. It is kept in this browser. */

import { preference } from "../site/dom.js";

/** @typedef {{code: string, label: string}} Key By its place on the keyboard, with what is printed on it. */
/** @typedef {Record<string, Key | null>} Keymap By a tower, as "2", or by a pair, as "1-3". */

const PAIRS = { "1-2": "A", "1-3": "S", "2-3": "D", "1-4": "Z", "2-4": "X", "3-4": "C" };
/** @type {Keymap} */
const USUAL = Object.fromEntries(
  Object.entries(PAIRS).map(([pair, label]) => [pair, { code: `Key${label}`, label }]),
);
let keymap = stored();

/** @returns {Keymap} */
function stored() {
  return { ...USUAL, ...JSON.parse(preference("keymap") || "{}") };
}

/** @param {string} action */
export const keyFor = (action) => keymap[action] ?? null;

/** The towers that a key names: one, a pair, or none. @param {KeyboardEvent} event */
export function towersFor({ code, key }) {
  const action = Object.keys(keymap).find((each) => keymap[each]?.code === code);
  if (action) return action.split("-").map(Number);
  // By the key's place, for layouts that put digits behind Shift.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  return digit ? [Number(digit) || 10] : [];
}

/** Whatever had that key loses it. @param {string} action @param {Key} key */
export function bind(action, key) {
  for (const other of Object.keys(keymap)) if (keymap[other]?.code === key.code) keymap[other] = null;
  keymap[action] = key;
  preference("keymap", JSON.stringify(keymap));
}

export function resetKeys() {
  preference("keymap", "");
  keymap = stored();
}
