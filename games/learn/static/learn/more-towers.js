import { createBoard } from "../play/board.js";
import { byId, inputById, pageData, sleep } from "../site/dom.js";

const { spec, moves, splits } = pageData("lesson");
const board = createBoard(byId("board"), { spec });
let showing = 0;

function showSplit() {
  const { parked, parking, rest, total } = splits[inputById("parked").valueAsNumber];
  const verdict = total === moves.length ? " No split does better." : "";
  byId("sum").textContent =
    `Park ${parked}: ${parking} to park + ${rest} for the rest + ${parking} to fetch them = ${total} moves.${verdict}`;
  showing += 1;
  board.show(
    [spec.start[0].slice(0, spec.disks - parked), spec.start[0].slice(spec.disks - parked), [], []],
    true,
  );
}

byId("parked").addEventListener("input", showSplit);
byId("watch").addEventListener("click", async () => {
  const mine = (showing += 1);
  board.show(spec.start);
  for (const [index, [from, to]] of moves.entries()) {
    await sleep(350);
    if (showing !== mine) return;
    board.play(from, to);
    byId("count").textContent = `Move ${index + 1} of ${moves.length}`;
  }
});
showSplit();
