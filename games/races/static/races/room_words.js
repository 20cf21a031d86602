/** What a room's page says about its state. */

/** @import { Message } from "../realtime/connection.js" */

/** @type {Record<string, string>} */
const UNRATED = {
  guest: "This race is unrated, because guests have no rating.",
  restart: "This race is unrated, because the server restarted while it was under way.",
};
/** @type {Record<string, string>} */
const SPECTATORS = {
  late: "You see the boards late, so that nobody can copy.",
  none: "The boards are hidden from spectators.",
  numbers: "The boards show when the race is over, so that nobody can copy.",
};

/** @param {Message} room @returns {Message | undefined} */
export const ownMember = (room) =>
  room.members.find((/** @type {Message} */ { id }) => id === room.you.member);

/** @param {Message} room @returns {Message | undefined} */
export const ownSeat = (room) =>
  room.race?.seats.find((/** @type {Message} */ { seat }) => seat === room.you.seat);

/** @param {Message} room @param {number} now */
export function phaseOf(room, now) {
  const { race, status, you } = room;
  if (status === "closed") return "This room is closed.";
  if (status === "countdown")
    return you.seat ? "Get ready." : `Starting in ${Math.max(Math.ceil((race.starts_at - now) / 1000), 1)}.`;
  if (status === "running") {
    const view = you.seat ? you.view === "numbers" && "Rivals' boards are hidden." : SPECTATORS[you.view];
    const isLate = !you.seat && you.view === "numbers" && (race.rated || room.kind === "event");
    return [
      race.unrated_because === "restart"
        ? "Unrated since the server restarted."
        : room.kind !== "event" && `Round ${race.round}, ${race.rated ? "rated" : "unrated"}.`,
      view,
      isLate && "You see their progress late.",
    ]
      .filter(Boolean)
      .join(" ");
  }
  if (room.kind === "event") return "This race is over.";
  if (room.closed) return `Round ${race.round} is over. This room is closed.`;
  if (race && !room.has_new_puzzle) return `Round ${race.round} is over.`;
  if (race) return `A new puzzle, for round ${race.round + 1}.`;
  if (room.starts_itself) return "It starts when every seat is taken and ready.";
  return ownMember(room)?.host ? "Start when everyone is here." : "Waiting for the host to start.";
}

export const WON = "You won";
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** How the viewer did, once they have finished. @param {Message} room */
export function outcomeOf(room) {
  const own = ownSeat(room);
  if (own?.outcome !== "finished" || !own.place) return "";
  if (own.review !== "accepted") return own.review === "held" ? "Held for review" : "Disqualified";
  /** @type {Message[]} */
  const rivals = room.race.seats.filter((/** @type {Message} */ seat) => seat !== own);
  if (!rivals.length) return "You finished";
  const place = `${own.place}${SUFFIXES[ORDINALS.select(own.place)]}`;
  if (rivals.some((rival) => rival.place === own.place)) return `You share ${place} place`;
  return own.place === 1 ? WON : `You came ${place}`;
}

/** What a result alone would not explain. @param {Message | null} race */
export function notesOn(race) {
  /** @type {Message[]} */
  const seats = race?.seats ?? [];
  const untimed = seats.filter((seat) => seat.untimed);
  const isShared = untimed.some((one) =>
    seats.some((other) => other !== one && other.time_ms && other.place === one.place),
  );
  return [
    seats.some((seat) => seat.outcome === "changed") &&
      "A curator changed the challenge, so this round does not count.",
    isShared &&
      "Some finished while the server was down, so their order can't be known and they share a place.",
    untimed.length > 0 && "A time marked ≤ is when the moves reached the server again.",
    UNRATED[race?.unrated_because],
  ].filter(Boolean);
}

/** Who else is waiting for a rematch, or that nobody is left. @param {Message} room */
export function rematchNews(room) {
  const me = ownMember(room);
  if (room.kind !== "quick" || room.status !== "finished" || !me) return null;
  /** @type {Message[]} */
  const rivals = room.members.filter((/** @type {Message} */ member) => member !== me && !member.away);
  const names = (/** @type {boolean} */ ready) =>
    rivals
      .filter((rival) => rival.ready === ready)
      .map(({ name }) => name)
      .join(" and ");
  if (!rivals.length) return { text: "Nobody is left here for a rematch.", isOffer: false, isAlone: true };
  if (me.ready) {
    const text = names(false) ? `Rematch offered. Waiting for ${names(false)}.` : "The rematch is on.";
    return { text, isOffer: false, isAlone: false };
  }
  return names(true) ? { text: `Rematch offered by ${names(true)}.`, isOffer: true, isAlone: false } : null;
}
