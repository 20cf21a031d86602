/** The front page's board plays itself. */

import { createBoard } from "../play/board.js";
import { byId, pageData, sleep } from "../site/dom.js";

const { spec, moves } = pageData("demo");
const board = createBoard(byId("demo-board"), { spec });

while (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
  await sleep(1200);
  for (const [from, to] of moves) {
    board.play(from, to);
    await sleep(520);
  }
  await sleep(2000);
  board.show(spec.start);
}
