/** What races/seeking.html offers while nobody else is in the queue. */

import { byId, clock, inputById } from "../site/dom.js";

const PATIENCE_MS = 1500; // By then, anyone who was waiting has been matched.
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} pool Empty once the queue is left. */
export function offerStandIns(pool) {
  inputById("seeking-pool").value = pool;
  byId("recorded-rival").hidden = true;
  if (timer) clearTimeout(timer);
  if (pool) timer = setTimeout(() => offerRecordedRun(pool), PATIENCE_MS);
}

/** @param {string} pool */
async function offerRecordedRun(pool) {
  if (!byId("seeking").offsetParent) return;
  const response = await fetch(`/races/recorded/?pool=${pool}`).catch(() => null);
  const run = response?.ok && (await response.json()).run;
  if (!run || inputById("seeking-pool").value !== pool) return;
  const button = byId("recorded-rival");
  button.textContent = `Race a recorded run by ${run.player} (${clock(run.time_ms)})`;
  button.setAttribute("formaction", run.url);
  button.hidden = false;
}
