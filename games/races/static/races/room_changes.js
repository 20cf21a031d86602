/** The lean form of the room's protocol: one whole `room`, and then each `change`. */

/** @import { Message } from "../realtime/connection.js" */

/** @param {Message[]} items @param {Message[]} patches @param {string} key */
function patched(items, patches, key) {
  const byKey = new Map(items.map((item) => [item[key], item]));
  for (const patch of patches) byKey.set(patch[key], { ...byKey.get(patch[key]), ...patch });
  return [...byKey.values()].sort((a, b) => a[key] - b[key]);
}

/** @param {Message} room @param {Message} change @returns {Message} The room as it now is, without progress. */
export function withChange(room, { room: fields, race, seats = [], members = [], gone = [], you }) {
  const next = { ...room, ...fields, you: you ?? room.you, progress: [] };
  next.members = patched(room.members, members, "id").filter(({ id }) => !gone.includes(id));
  if (next.race) next.race = { ...next.race, ...race, seats: patched(next.race.seats, seats, "seat") };
  return next;
}
