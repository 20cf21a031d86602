"""A log may give only positions, figures or the idea. What looks like a move in it is then none."""

import re

import numpy as np

from ..checks.faults import NO_MOVES
from ..lines.shapes import SAMPLE
from ..text import UnreadableLog, lines_at
from ..whole_log.numbering import lists_the_pars
from ..words.positions import are_all_disks
from .reading import Reading

_FEWEST_POSITIONS = 4  # A solution of two disks has as many.
_ONLY_THE_IDEA = "This gives the idea, and not the moves. Write each move of one disk on a line of its own."
_WORD_OR_ARROW = re.compile(r"[^\W0-9A-Z_]|[<>→]")
_FIRST_LINES = np.arange(1, 120, dtype=np.uint32)


def only_figures(reading: Reading, legal: int) -> UnreadableLog | None:
    if legal > 1:
        return None
    are_pars = lists_the_pars(reading.layout.rows[reading.layout.main])
    return UnreadableLog(NO_MOVES, 1) if are_pars or _reads_as_positions(reading) else None


def only_the_idea(reading: Reading) -> UnreadableLog | None:
    """The largest disk's move, between two plans that are not carried out."""
    if len(reading.moves) != 1:
        return None
    layout = reading.layout
    plans = layout.log.where(lambda line: line.shape.is_of_several and line.is_suspect)
    is_the_idea = len(plans) and plans[0] < layout.moves[0] < plans[-1]
    return layout.log.fault(plans[0], _ONLY_THE_IDEA) if is_the_idea else None


def _reads_as_positions(reading: Reading) -> bool:
    """Whether the first lines give each tower's height, each disk's tower, or each tower's disks."""
    moves, puzzle = reading.moves.at(slice(SAMPLE)), reading.puzzle
    by_line = {
        line: row for line, text in lines_at(reading.data, _FIRST_LINES) if (row := _bare_values(text))
    }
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
    return [] if _WORD_OR_ARROW.search(rest) else re.findall("[0-9A-Z]", rest)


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
