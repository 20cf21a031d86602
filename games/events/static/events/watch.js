/** An event's socket, with its clock, its notice and its table. */

import { Connection } from "../realtime/connection.js";
import { byId, html, redraw } from "../site/dom.js";

/** @import { Message } from "../realtime/connection.js" */

const NEAR_MS = 15 * 60_000;

/** @param {number} ms */
function countdown(ms) {
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  if (hours >= 48) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  return hours ? `${hours}:${two(minutes)}:${two(seconds % 60)}` : `${minutes}:${two(seconds % 60)}`;
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Keeps the keyboard's place and what is scrolled. @param {string} markup Drawn by the server. */
function showTable(markup) {
  const table = byId("table");
  const scrollers = () => [...table.querySelectorAll(".scrolls, .bracket")];
  const offsets = scrollers().map((each) => each.scrollLeft);
  redraw(table, ...new DOMParser().parseFromString(markup, "text/html").body.childNodes);
  scrollers().forEach((each, index) => (each.scrollLeft = offsets[index] ?? 0));
}

/** In place of the whole page, whose clock and invitation would be untrue. @param {string} text */
function showGone(text) {
  const title = document.querySelector("h1")?.textContent ?? "";
  const card = html(
    "div",
    { class: "card stack gone" },
    html("h1", {}, title),
    html("p", { role: "alert" }, text),
    html("p", {}, html("a", { class: "button", href: "/events/" }, "Other events")),
  );
  byId("main").classList.add("is-gone");
  byId("main").append(card);
}

/**
 * @param {"table" | "projector" | "nothing"} show
 * @param {(event: Message) => void} onChange Also after the table is drawn again.
 * @param {(text: string) => void} onProblem
 */
export function watchEvent(show, onChange, onProblem) {
  const { code, kind, page = "1" } = byId("event").dataset;
  /** @type {Message | undefined} */
  let event;
  const hear = (/** @type {Message} */ message) => {
    if (message.code === "no_such_event") return showGone(message.message);
    if (message.type === "error") return onProblem(message.message);
    if (message.type === "table") showTable(message.html);
    else if (message.type === "event") event = message;
    else return;
    if (!event) return;
    setText("event-notice", event.notice);
    byId("event-notice").hidden = !event.notice;
    showClock();
    onChange(event);
  };
  const connection = new Connection(`/ws/events/${code}/?show=${show}&page=${page}`, hear, (health) => {
    if (health !== "closed") onProblem(health === "online" ? "" : "Reconnecting…");
  });

  function showClock() {
    if (!event) return;
    const left = (event.state === "coming" ? event.starts_at : event.ends_at) - connection.now;
    const isOver = event.state === "over";
    // Someone's extra time, or the last races, can keep it on past its end.
    const isUp = event.state === "on" && left <= 0;
    const label = event.state === "coming" ? "Starts in" : isUp ? "Time is" : "Ends in";
    setText("event-clock-label", isOver ? "This event is" : label);
    setText("event-clock", isOver ? "Over" : isUp ? "Up" : countdown(left));
    // A knockout ends with its final, so its own end matters only when that is near.
    const isFar = kind === "knockout" && event.state === "on" && left > NEAR_MS;
    byId("event-clock").parentElement?.toggleAttribute("hidden", isFar);
  }

  setInterval(showClock, 250);
  connection.open();
  return connection;
}

/** Whether the page was made before something that it shows changed. @param {Message} event */
export const isStale = (event) => String(event.stamp) !== byId("event").dataset.stamp;

/** By address, so that a form is not sent again. */
export const loadAgain = () => location.replace(location.pathname + location.search);
