/** The event form: times in the organiser's own zone, and a list of puzzles that grows. */

import { byId, inputById } from "../site/dom.js";

const MOST_PROBLEMS = 20;
const zone = inputById("id_zone");
const list = document.getElementById("problems");
/** @type {HTMLInputElement[]} */
const times = [...document.querySelectorAll("input")].filter((box) => box.type === "datetime-local");

/** As a `datetime-local` box spells it. @param {number} ms */
const spelt = (ms) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function useOwnZone() {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // From the markup, since a browser may have restored what was typed before a reload.
  const isUtc = zone.getAttribute("value") === "UTC";
  for (const box of isUtc ? times : []) {
    const isUntouched = box.value && box.value === box.defaultValue;
    if (isUntouched) box.value = spelt(Date.parse(`${box.value}Z`));
  }
  if (isUtc) zone.value = own;
  document.getElementById("zone-name")?.replaceChildren(zone.value.replaceAll("_", " "));
}

/** Moving the start moves the end with it. @param {HTMLInputElement} start @param {HTMLInputElement} end */
function keepLength(start, end) {
  let before = Date.parse(start.value);
  start.addEventListener("change", () => {
    const now = Date.parse(start.value);
    if (now && before && end.value) end.value = spelt(Date.parse(end.value) + now - before);
    before = now || before;
  });
}

/** @param {HTMLElement} list */
function tidy(list) {
  for (const row of list.children) {
    row.querySelector(".link")?.toggleAttribute("hidden", Boolean(row.querySelector("select")?.value));
    row.querySelector("button")?.toggleAttribute("disabled", list.children.length === 1);
  }
  byId("add-problem").hidden = list.children.length >= MOST_PROBLEMS;
}

useOwnZone();
if (times.length === 2) keepLength(times[0], times[1]);
if (list) {
  list.addEventListener("change", () => tidy(list));
  list.addEventListener("click", ({ target, detail }) => {
    if (target instanceof HTMLButtonElement && detail < 2) target.closest("li")?.remove();
    tidy(list);
  });
  byId("add-problem").addEventListener("click", () => {
    list.append(/** @type {Element} */ (list.lastElementChild).cloneNode(true));
    tidy(list);
    list.lastElementChild?.querySelector("select")?.focus();
  });
  tidy(list);
}
