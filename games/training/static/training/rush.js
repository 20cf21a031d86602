/** Rush: one position after another, against one clock. */

import { Solo } from "../play/solo.js";
import { followChanges, refresh } from "../realtime/changes.js";
import { byId, pageData } from "../site/dom.js";
import { sound } from "../site/sound.js";

/** @import { Message } from "../realtime/connection.js" */

/** The latest `rush` message. @type {Message | null} */
let rush = null;

/** @type {Solo} */
const solo = new Solo("/ws/rush/", pageData("spec"), {
  countsDown: true,
  startLabel: () => "Start a Rush",
  restartWarning: () => (rush?.solved && !rush.is_over ? "End this Rush and start another?" : ""),
  onOver({ reason }) {
    if (reason === "time_limit") byId("time").textContent = "0:00.00";
    if (reason !== "astray" && reason !== "move_limit") return;
    solo.game.board.say("Missed: that move was not on the shortest way.", "bad");
    byId("misses").textContent = String(rush?.misses + 1);
    sound("refuse");
  },
  onMessage(message) {
    if (message.type === "attempt") byId("par").textContent = message.move_limit;
    // It ended while the connection was down.
    if (message.type === "idle" && rush && !rush.is_over) showEnd({ ...rush, is_over: true });
    if (message.type !== "rush") return;
    byId("solved").textContent = message.solved;
    byId("misses").textContent = message.misses;
    if (message.is_over) showEnd(message);
    else rush = message;
  },
});

/** @param {Message} ended */
function showEnd(ended) {
  rush = ended;
  solo.offerStart("Rush again");
  if (ended.solved) sound("win");
  solo.showCard(`/rush/${ended.id}/card/`, `${ended.solved} solved`);
  refresh();
}

solo.open();
followChanges("/ws/standings/?rush");
