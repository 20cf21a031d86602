/** A room on a big screen: who has joined, the race in order of progress, and the standings between rounds. */

import { Connection } from "../realtime/connection.js";
import { byId, clock } from "../site/dom.js";
import { onKeys } from "../site/keys.js";
import { offerFullScreen } from "./full_screen.js";
import { memberLanes, raceLanes, showLanes, standingLanes } from "./lanes.js";
import { withChange } from "./room_changes.js";
import { notesOn, ownMember, phaseOf } from "./room_words.js";

/** @import { Message } from "../realtime/connection.js" */

const RESULTS_MS = 8000; // How long a round's results stay up before the standings.
const MANY = 25; // Their names need the space that the QR code takes.

/** @type {Message} */
let room;
/** By seat. @type {Map<number, Message>} */
const progress = new Map();
let [isStale, hasStoodDown, showsResults] = [false, false, false];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let resultsTimer;

const connection = new Connection(`/ws/race/${byId("room").dataset.code}/?lean&watch`, hear, (health) => {
  if (health !== "closed") byId("problem").textContent = health === "online" ? "" : "Reconnecting…";
});

/** @param {Message} message */
function hear(message) {
  if (message.type === "error") byId("problem").textContent = message.message;
  if (message.type === "room" || message.type === "change")
    follow(message.type === "room" ? message : withChange(room, message));
  for (const entry of message.progress ?? []) progress.set(entry.seat, entry);
  isStale = true;
}

/** @param {Message} next */
function follow(next) {
  if (room?.race?.round !== next.race?.round) progress.clear();
  if (room?.status === "running" && next.status === "finished") {
    showResults(true);
    resultsTimer = setTimeout(() => showResults(false), RESULTS_MS);
  }
  room = next;
  // Whoever runs the screen is not racing.
  const me = ownMember(room);
  if (me?.host && !hasStoodDown && !room.closed) {
    hasStoodDown = true;
    if (me.playing) connection.send({ type: "join", playing: false });
  }
}

/** @param {boolean} shows */
function showResults(shows) {
  clearTimeout(resultsTimer);
  [showsResults, isStale] = [shows, true];
}

function draw() {
  const { race, status, standings } = room;
  const isOn = status === "countdown" || status === "running";
  const phase = status === "running" ? `Round ${race.round}` : phaseOf(room, connection.now);
  const notes = isOn || showsResults ? notesOn(race) : [];
  const text = [phase, ...notes].join(" ");
  if (byId("phase").textContent !== text) byId("phase").textContent = text;
  byId("ends-in").textContent =
    status === "running" ? clock(race.deadline - connection.now).slice(0, -3) : "";
  if (!isStale) return;
  isStale = false;
  const isHost = Boolean(ownMember(room)?.host) && !room.closed;
  const players = room.members.filter((/** @type {Message} */ member) => member.playing);
  const showsRace = isOn || (race && showsResults);
  byId("title").textContent = showsRace ? race.title : room.title;
  byId("start").hidden = isOn || !isHost;
  byId("stop").hidden = !isOn || !isHost;
  byId("switch").hidden = isOn || !race;
  byId("switch").textContent = showsResults ? "Show the standings" : "Show the last round";
  byId("start-label").textContent = race ? "Start the next round" : "Start the race";
  const isOpen = !room.closed && room.kind === "private";
  byId("join").hidden = !isOpen;
  byId("invite").hidden = !isOpen || showsRace || standings.length >= MANY;
  byId("invite").classList.toggle("large", !race && players.length < MANY);
  byId("heading").hidden = isOn;
  if (showsRace) {
    byId("heading").textContent = `Round ${race.round}: results`;
    showLanes(byId("lanes"), raceLanes(race, progress));
  } else if (race) {
    byId("heading").textContent = `Standings after round ${race.round} · ${players.length} playing next`;
    showLanes(byId("lanes"), standingLanes(standings));
  } else {
    byId("heading").textContent = players.length ? `Players: ${players.length}` : "Nobody has joined yet";
    showLanes(byId("lanes"), memberLanes(players));
  }
}

/** @param {string} type */
function ask(type) {
  byId("problem").textContent = "";
  if (!byId(type).hidden) connection.send({ type });
}

for (const type of ["start", "stop"])
  byId(type).addEventListener("click", ({ detail }) => detail < 2 && ask(type));
byId("switch").addEventListener("click", () => showResults(!showsResults));
offerFullScreen(byId("full-screen"));
onKeys({ r: () => ask("start") });
new ResizeObserver(() => {
  isStale = true;
  if (room) draw();
}).observe(byId("lanes"));
setInterval(() => room && draw(), 250);
connection.open();
