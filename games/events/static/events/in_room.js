/** On the page of an event's race: it leads on to the next race, and back to the event afterwards. */

import { enterRoom } from "../races/room.js";
import { byId } from "../site/dom.js";
import { followEvent } from "./status.js";

const RESULT_MS = 4000; // How long the last result stays up.
let current = byId("room").dataset.code;
let hasRaced = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let leaving;

followEvent("nothing", ({ state, you }) => {
  const home = `/events/${byId("event").dataset.code}/`;
  hasRaced ||= Boolean(you?.race);
  if (you?.race && you.race !== current) {
    current = you.race;
    sessionStorage.setItem("event race", you.race);
    history.replaceState(null, "", `/race/${you.race}/`);
    enterRoom(you.race);
  }
  if (hasRaced && !you?.race && (state === "over" || you?.is_out || you?.status !== "entered"))
    leaving ??= setTimeout(() => location.assign(home), RESULT_MS);
});
