import { byId, commas, inputById, sleep } from "../site/dom.js";
import { onEachSize } from "./sized.js";

/** @type {[string, number][]} */
const UNITS = [
  ["seconds", 1],
  ["minutes", 60],
  ["hours", 3600],
  ["days", 86_400],
  ["years", 365.25 * 86_400],
];

/** @type {{board: import("../play/board.js").Board, moves: import("../play/rules.js").Move[]}} */
let game;

/** @param {number} done */
function showSum(done) {
  const half = (game.moves.length - 1) / 2;
  const [aside, largest, back] = [Math.min(done, half), Number(done > half), Math.max(done - half - 1, 0)];
  byId("sum").textContent =
    `${aside} to move the smaller stack aside + ${largest} for the largest + ${back} to bring it back = ${done}`;
}

const startOver = onEachSize((board, moves) => {
  game = { board, moves };
  showSum(moves.length);
});

byId("watch").addEventListener("click", async () => {
  startOver();
  const watched = game;
  for (const [index, move] of watched.moves.entries()) {
    await sleep(Math.min(500, 9000 / watched.moves.length));
    if (game !== watched) return;
    watched.board.play(...move);
    showSum(index + 1);
  }
});

function calculate() {
  const [disks, pace] = [inputById("many").valueAsNumber, inputById("pace").valueAsNumber];
  if (!(Number.isInteger(disks) && disks >= 1 && disks <= 100 && pace > 0)) {
    byId("answer").textContent = "Choose 1 to 100 disks, and a pace above zero.";
    return;
  }
  const moves = 2n ** BigInt(disks) - 1n;
  const seconds = Number(moves) / pace;
  const [unit, length] = UNITS.filter(([, each]) => seconds >= 2 * each).pop() ?? UNITS[0];
  const amount = new Intl.NumberFormat("en", {
    notation: "compact",
    compactDisplay: "long",
    maximumSignificantDigits: 3,
    useGrouping: true,
  });
  byId("answer").textContent = `${commas(moves)} moves: about ${amount.format(seconds / length)} ${unit}.`;
}

for (const id of ["many", "pace"]) byId(id).addEventListener("input", calculate);
calculate();
