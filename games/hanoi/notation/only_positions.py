"""A log of positions with no moves. Its bare numbers look like moves, which would be called illegal."""

import re

import numpy as np

from ..puzzle import Puzzle
from .layout import Layout
from .positions import are_all_disks
from .statements import Statements
from .text import lines_at

_FEWEST_POSITIONS = 4  # A solution of two disks has as many.
_FIRST_LINES = np.arange(1, 120, dtype=np.uint32)


def has_rows_that_are_no_moves(layout: Layout) -> bool:
    """Bare rows that each hold every disk once, or of which over a quarter could be no move."""
    rows, roles = layout.rows[layout.main], layout.readable[layout.main]
    if layout.main.sketch.strip("9AS,;:.()") or len(layout.moves) < 6:
        return False
    if all(set(row[-3:]) == {1, 2, 3} for shape in layout.roles for row in layout.rows[shape]):
        return True
    is_a_pair_a_line = len(layout.main.slots) == 2 and len(set(layout.log.lines[layout.moves[:2]])) == 2
    still = sum(count for row, count in rows.items() if row[roles.source] == row[roles.target])
    return still > 1 and 4 * (rows.total() - roles.good) > rows.total() + 1 and not is_a_pair_a_line


def reads_as_positions(data: bytes, moves: Statements, puzzle: Puzzle) -> bool:
    """Whether the first lines give each tower's height, each disk's tower, or each tower's disks."""
    by_line = {line: row for line, text in lines_at(data, _FIRST_LINES) if (row := _bare_values(text))}
    rows, disks, width = list(by_line.values()), puzzle.disks, puzzle.rules.tower_count
    has_other_moves = any(line not in by_line for line in moves.lines if line <= _FIRST_LINES[-1])
    if has_other_moves or moves.lines[0] not in by_line or len(rows) < _FEWEST_POSITIONS or disks < 2:
        return False
    heights = [[int(value, 36) for value in row] for row in rows]
    are_heights = max(map(max, heights)) == disks and all(
        (len(row), sum(row)) == (width, disks) for row in heights
    )
    are_places = all(row == row[:1] * disks for row in (rows[0], rows[-1]))
    return are_heights or are_places or _list_all_disks_in_turn(rows, disks)


def _bare_values(line: str) -> list[str]:
    """The digits and capitals after any label, unless a word or an arrow is among them."""
    rest = line.split(":", 1)[-1]
    return [] if re.search(r"[^\W0-9A-Z_]|[<>→]", rest) else re.findall("[0-9A-Z]", rest)


def _list_all_disks_in_turn(rows: list[list[str]], disks: int) -> bool:
    """A position may take several rows, and have zeros for its empty places."""
    listed: list[str] = []
    positions = 0
    for row in rows:
        listed += [value for value in row if value != "0"]
        if len(listed) >= disks:
            if len(listed) > disks or not are_all_disks(listed):
                return False
            listed, positions = [], positions + 1
    return positions >= _FEWEST_POSITIONS
