import { createBoard } from "../play/board.js";
import { byId, inputById, pageData } from "../site/dom.js";

/**
 * Sets up the lesson's board for the number of disks chosen, now and whenever that changes.
 * @param {(board: import("../play/board.js").Board, moves: import("../play/rules.js").Move[]) => void} begin
 * @param {Omit<Parameters<typeof createBoard>[1], "spec">} options
 * @returns {() => void} Starts over.
 */
export function onEachSize(begin, options = {}) {
  /** @type {import("../play/board.js").Board | undefined} */
  let board;
  const setUp = () => {
    const { spec, moves } = pageData("lesson").games[inputById("disks").value];
    board?.destroy();
    board = createBoard(byId("board"), { spec, ...options });
    byId("disks").blur();
    begin(board, moves);
  };
  byId("disks").addEventListener("change", setUp);
  setUp();
  return setUp;
}
