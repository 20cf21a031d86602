/** A race's page, for a runner, a host or a spectator. */

import { becomePlayer, Connection } from "../realtime/connection.js";
import { LiveGame } from "../play/live_game.js";
import { byId, clock, commas, inputById, onKeys } from "../site/dom.js";
import { showMembers, showResults } from "./room_tables.js";
import { Runners } from "./runners.js";

/** @import { Message } from "../realtime/connection.js" */

/** @type {Message} */
let room;
/** @type {LiveGame | undefined} */
let game;
/** What the page shows: each element with `data-when` appears while its flag is set. @type {Record<string, unknown>} */
let flags = {};
/** A join that waits for the socket to reopen with a new guest's cookie. @type {Message | null} */
let joining = null;
const runners = new Runners();

const connection = new Connection(`/ws/race/${byId("room").dataset.code}/`, hear, (health) => {
  game?.showHealth(health);
  if (health === "closed")
    for (const control of byId("room").querySelectorAll("button[data-when], section[data-when=canChoose]"))
      control.toggleAttribute("hidden", true);
  if (health === "online") showProblem("");
  else if (!flags.showsBoard && health === "reconnecting") showProblem("Reconnecting…");
  if (health === "online" && joining) connection.send(joining);
  if (health === "online") joining = null;
});

/** @param {string} text */
function showProblem(text) {
  byId("problem").textContent = text;
  byId("problem").hidden = !text;
}

/** @param {Message} message */
function ask(message) {
  showProblem("");
  connection.send(message);
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @param {Message} message */
function hear(message) {
  if (message.type === "room") return showRoom(message);
  if (message.type === "progress") return runners.advance(message.progress);
  if (message.type === "error" && !game?.isUnderWay && !["superseded", "signed_out"].includes(message.code))
    return showProblem(message.message);
  game?.hear(message);
}

/** @param {Message} next */
function showRoom(next) {
  const hasNewPuzzle = room && JSON.stringify(room.preview.config) !== JSON.stringify(next.preview.config);
  const hasNewRound = room && room.race?.round !== next.race?.round;
  if (room && room.status !== next.status && next.status !== "running") scrollTo(0, 0);
  room = next;
  const { race, you, status, kind } = room;
  const me = room.members.find((/** @type {Message} */ member) => member.id === you.member);
  const seat = race?.seats.find((/** @type {Message} */ each) => each.seat === you.seat);
  const isOn = status === "countdown" || status === "running";
  const isBetween = !isOn && !room.closed;
  const isProjector = byId("room").classList.contains("projector");
  flags = {
    raced: race?.par,
    running: status === "running",
    seated: seat,
    racing: isOn && seat && !seat.outcome,
    watching: race && !seat && (isOn || !isProjector),
    showsBoard: seat || (!race && !isProjector),
    isMember: me && !room.closed,
    inviting: kind === "private" && isBetween && (isProjector || me?.host),
    canJoin: kind === "private" && !room.closed && !me,
    canStart: isBetween && me?.host && !(room.starts_itself && me.playing),
    canReady: isBetween && me?.playing && (!me.host || room.starts_itself),
    canQueue: kind === "quick" && me && seat?.outcome,
    canChoose: isBetween && me?.host,
    canStop: isOn && me?.host,
    showsMembers: kind !== "practice" && (!isOn || (me?.host && !isProjector)),
    hasResults: status === "finished" || seat?.outcome,
    hasStandings: !isOn && room.standings.length > 1 && (kind === "private" || race.round > 1),
  };
  for (const element of document.querySelectorAll("[data-when]")) {
    element.toggleAttribute("hidden", !flags[element.getAttribute("data-when") ?? ""]);
  }
  byId("layout").classList.toggle("all-boards", isOn && !seat);
  byId("title").textContent = byId("current-puzzle").textContent = room.title;
  byId("rules").textContent = (isOn && race.spec ? race.spec : room.preview).sentences.join(" ");
  byId("par").textContent = race?.par ? commas(race.par) : "–";
  byId("start-label").textContent = race ? "Start the next round" : "Start the race";
  byId("ready-label").textContent = me?.ready ? "Not ready after all" : race ? "Rematch" : "I'm ready";
  byId("new-rival").setAttribute("href", `/races/#${room.pool}`);
  inputById("puzzle").value = "";
  inputById("watch-only").checked = me && !me.playing;
  showPhase();

  game ??= new LiveGame(connection, room.preview, () => {});
  if (hasNewPuzzle || (hasNewRound && status === "countdown" && !game.isUnderWay)) game.rest(room.preview);
  showMembers(room, me?.host ? (member) => ask({ type: "remove", member }) : null);
  showResults(room);
  runners.show(byId(seat ? "rivals" : "watched"), room);
  runners.advance(room.progress);
}

function showPhase() {
  const { race, status, you } = room;
  const seconds = race && Math.max(Math.ceil((race.starts_at - connection.now) / 1000), 1);
  const views = {
    late: " You see the boards late, so that nobody can copy.",
    none: " The boards are hidden from spectators.",
    numbers: " Rivals' boards show when you finish.",
    full: "",
  };
  const waiting = room.starts_itself
    ? "It starts when every seat is taken and ready."
    : flags.canStart
      ? "Start when everyone is here."
      : "Waiting for the host to start.";
  const phases = {
    lobby: waiting,
    countdown: you.seat ? "Get ready." : `Starting in ${seconds}.`,
    running: `Round ${race?.round}, ${race?.rated ? "rated" : "unrated"}.${views[/** @type {keyof views} */ (you.view)]}`,
    finished: race?.seats.some((/** @type {Message} */ seat) => seat.outcome === "changed")
      ? `A curator changed the challenge, so round ${race.round} does not count.`
      : `Round ${race?.round} is over.${room.closed ? " This room is closed." : ""}`,
    closed: "This room is closed.",
  };
  const text = phases[/** @type {keyof phases} */ (status)];
  if (byId("phase").textContent !== text) byId("phase").textContent = text;
  if (status === "running") byId("ends-in").textContent = clock(race.deadline - connection.now).slice(0, -3);
}

function toggleReady() {
  ask({
    type: "ready",
    ready: !room.members.find((/** @type {Message} */ member) => member.id === room.you.member).ready,
  });
}

byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  const message = {
    type: "join",
    nickname: byId("room").dataset.named ? undefined : inputById("nickname").value,
  };
  try {
    if (!(await becomePlayer())) return ask(message);
    joining = message;
    connection.open();
  } catch (error) {
    showProblem(/** @type {Error} */ (error).message);
  }
});
byId("choose-link").addEventListener("submit", (event) => {
  event.preventDefault();
  ask({ type: "choose", puzzle: inputById("puzzle-link").value.trim() });
});
byId("puzzle").addEventListener("change", () => ask({ type: "choose", puzzle: inputById("puzzle").value }));
byId("watch-only").addEventListener("change", () =>
  ask({ type: "join", playing: !inputById("watch-only").checked }),
);
byId("ready").addEventListener("click", toggleReady);
for (const type of ["start", "stop", "resign", "leave"])
  byId(type).addEventListener("click", () => ask({ type }));
onKeys({ r: () => (flags.canStart ? ask({ type: "start" }) : flags.canReady && toggleReady()) });
setInterval(() => room && showPhase(), 250);
connection.open();
