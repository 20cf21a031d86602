/** The bar of events/bar.html: how the viewer stands, and what happens to them next. */

import { byId, fill, html } from "../site/dom.js";
import { setText, watchEvent } from "./watch.js";

/** @import { Message } from "../realtime/connection.js" */

const SETTLING_MS = 3000; // By then, a contest that is over has said so.
const { kind } = byId("event").dataset;

/** @param {Message} heat */
function scoreOf({ round, score }) {
  const wins = score.map((/** @type {Message} */ { name, wins }) => `${name} ${wins}`);
  return wins.length > 1 ? `${round}: ${wins.join(", ")}` : round;
}

/** @param {Message} event @param {number} now */
function statusOf({ state, you, ends_at }, now) {
  if (!you && kind === "contest" && state === "on" && ends_at + SETTLING_MS <= now)
    return "Some entrants have extra time.";
  if (!you) return "";
  if (you.status !== "entered") return `The organiser has ${you.status} you.`;
  if (state === "over") return you.rank === 1 && you.points ? "You won." : "";
  if (state === "coming")
    return kind === "contest" ? "You have joined." : "You have joined. Keep this page open.";
  if (kind === "contest") return ends_at <= now ? "Your time is over." : "";
  if (you.race) return you.heat ? scoreOf(you.heat) : "";
  if (ends_at <= now) return "The last races are finishing.";
  if (kind === "arena") return you.paused ? "You are paused." : "Finding your next race…";
  if (you.is_out) return "You are out. Stay and watch the bracket.";
  return you.paused ? "You have withdrawn, and forfeit your next heat." : "Waiting for your next race…";
}

/** @param {string} id @param {string | false} text */
function showFigure(id, text) {
  byId(id).hidden = !text;
  byId(id).lastElementChild?.replaceChildren(text || "");
}

/** @param {Message} event */
function showSequel({ sequel }) {
  byId("event-sequel").hidden = !sequel;
  if (!sequel || byId("event-sequel").dataset.code === sequel.code) return;
  byId("event-sequel").dataset.code = sequel.code;
  fill(
    byId("event-sequel"),
    sequel.qualified ? "You are through to the knockout. " : "A knockout follows. ",
    html("a", { href: `/events/${sequel.code}/` }, sequel.qualified ? "Go to it" : "Watch it"),
  );
}

/** @param {"table" | "nothing"} show @param {(event: Message) => void} onChange */
export function followEvent(show, onChange) {
  /** @type {Message | undefined} */
  let latest;
  let problem = "";

  function draw() {
    setText("event-status", problem || (latest ? statusOf(latest, connection.now) : ""));
    if (!latest) return;
    const { you, state } = latest;
    const isIn = you?.status === "entered" && state !== "coming";
    showFigure(
      "event-rank",
      isIn && you.rank && (state === "over" || (kind !== "knockout" && you.points > 0)) && `#${you.rank}`,
    );
    showFigure(
      "event-points",
      isIn && kind !== "knockout" && String(Math.floor(you.points * 100 + 1e-6) / 100),
    );
    byId("event-pause").hidden = !isIn || kind === "contest" || state !== "on" || you.is_out;
    const labels = kind === "arena" ? ["Pause", "Resume"] : ["Withdraw", "Stay in after all"];
    setText("event-pause", labels[you?.paused ? 1 : 0]);
    showSequel(latest);
    const bar = byId("event-bar");
    bar.hidden = false;
    bar.hidden = !bar.innerText.trim();
  }

  /** @param {Message} event */
  function hear(event) {
    const hasJustQualified = latest && !latest.sequel && event.sequel?.qualified;
    latest = event;
    draw();
    if (hasJustQualified) location.assign(`/events/${event.sequel.code}/`);
    else onChange(event);
  }

  const connection = watchEvent(show, hear, (text) => {
    problem = text;
    draw();
  });
  byId("event-pause").addEventListener("click", ({ detail }) => {
    if (detail < 2) connection.send({ type: "pause", paused: !latest?.you.paused });
  });
  setInterval(draw, 1000);
}
