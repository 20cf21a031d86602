/** An event's own page. */

import { byId } from "../site/dom.js";
import { followEvent } from "./status.js";
import { isStale, loadAgain } from "./watch.js";

const isTyping = () =>
  [...document.querySelectorAll("input[name=nickname]")].some((box) => box.matches(":focus, :valid"));
// Someone who comes back here in mid-race is offered it, and not sent to it again.
const visited = () => sessionStorage.getItem("event race");
let isLeaving = false;

followEvent("table", (event) => {
  const race = event.you?.race;
  for (const row of document.querySelectorAll(`[data-entry="${event.you?.entry}"]`)) row.classList.add("me");
  byId("event-race").hidden = !race;
  byId("event-race").setAttribute("href", `/race/${race}/`);
  if (isLeaving) return;
  if (race && race !== visited()) {
    isLeaving = true;
    sessionStorage.setItem("event race", race);
    location.assign(`/race/${race}/`);
  } else if (isStale(event) && !isTyping()) {
    isLeaving = true;
    loadAgain();
  }
});
addEventListener("pageshow", () => (isLeaving = false));
