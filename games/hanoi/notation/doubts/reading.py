"""One way to read a log, with all that a doubt about it needs."""

from typing import NamedTuple

from ...board import Board, IllegalMove
from ...puzzle import Puzzle
from ..lines.statements import Statements
from ..whole_log.layout import Layout

NO_CHANCE = 6  # So many moves are not legal by chance.


class Reading(NamedTuple):
    data: bytes
    puzzle: Puzzle
    layout: Layout
    moves: Statements
    towers: dict[int | str, int]
    tower_base: int
    packed: bytes
    sizes: bytes

    def is_legal(self, packed: bytes, sizes: bytes = b"", must_solve: bool = False) -> bool:
        """Whether these other moves would be."""
        board = Board(self.puzzle)
        try:
            board.replay(packed, sizes)
        except IllegalMove:
            return False
        return board.solved or not must_solve
