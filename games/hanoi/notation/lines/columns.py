"""A table whose header is not understood, as Markdown or as copied from a page with tabs.

A column belongs to the move if its cells have values alike.
"""

import re
from collections import Counter
from itertools import compress, pairwise
from typing import NamedTuple

from ..words.grammar import JOINED
from ..words.positions import are_all_disks, disk_pattern, names_each_tower
from ..words.signs import Sign, has_any
from ..words.sketch import Dialect
from .shapes import FEWEST_LINES, LONGEST_LINE, VALUE, Shape, shape_of_text
from .tables import BROKEN_ROW

_FEWEST_BARE_ROWS = 5  # In fewer, any two columns of small numbers may look like moves.
_MOST_ROWS = 0.7  # The row of the start has no move.
_KIND_OF_A_MOVE = re.compile("[9ADS]{2,}|.*>.*")  # Several values, or an arrow.
_DISK_THAT_MOVES = re.compile("(?<![OT])D|K.?9")  # Not "sits on disk 2".
_WORD = re.compile(r"\w")
_TABBED_HEADER = re.compile(r"(?:[^\W\d]{2}[^\d\t>→]*+(?:\t|$)){2}")  # Its first two cells are words.


class Columns(NamedTuple):
    are_kept: list[bool]
    sources: list[int]  # Each has its targets in the next column.
    dialect: Dialect

    def move_in(self, line: str) -> str | None:
        """The row with its remarks and its position blanked. None for a line that is to be judged whole."""
        cells = _cells(line)
        if len(cells) != len(self.are_kept):
            return None
        if any(sum(bool(_WORD.search(cell)) for cell in cells[at : at + 2]) == 1 for at in self.sources):
            return BROKEN_ROW
        columns = list(zip(cells, self.are_kept, strict=True))
        if any(
            _may_hold_a_move(shape_of_text(cell, self.dialect)) for cell, is_kept in columns if not is_kept
        ):
            return None
        return "|".join(cell if is_kept else " " * len(cell) for cell, is_kept in columns)


def find_columns(lines: list[str], tower_count: int) -> Columns | None:
    header, *rows = _table(lines) or [[]]
    if len(rows) < FEWEST_LINES:
        return None
    texts = [[cell.strip(" *`") for cell in column] for column in zip(*rows, strict=True)]
    columns = [[shape_of_text(cell, Dialect(tower_count)) for cell in column] for column in texts]
    drawn = _towers_columns(header, tower_count)
    pairs = [
        at for at, pair in enumerate(pairwise(texts)) if at not in drawn and _are_ends(*pair, tower_count)
    ]
    kinds = ["" if at in drawn else _usual_kind(column) for at, column in enumerate(columns)]
    are_kept = [bool(kind) or at in pairs or at - 1 in pairs for at, kind in enumerate(kinds)]

    dropped = {at: column for at, column in enumerate(columns) if not are_kept[at]}
    has_the_move = pairs or any(map(_KIND_OF_A_MOVE.fullmatch, kinds))
    is_sure = len(rows) >= _FEWEST_BARE_ROWS or has_any("".join(kinds), Sign.NAME, Sign.ARROW)
    drops_something = any(cell.sketch for column in dropped.values() for cell in column)
    if not (has_the_move and is_sure and drops_something):
        return None
    has_more_moves = any(len(JOINED.findall(cell.sketch)) > 1 for column in columns for cell in column)
    values = sum(max(len(VALUE.findall(kind)), 1) for kind in compress(kinds, are_kept))
    has_the_disk = values > 3 or any("D" in kind for kind in kinds)
    remarks = [column for at, column in dropped.items() if at not in drawn]
    if has_more_moves or (not has_the_disk and any(map(_may_name_the_disks, remarks))):
        return None
    return Columns(are_kept, pairs, Dialect(tower_count))


def find_table_top(lines: list[str], disks: int, tower_count: int) -> set[str]:
    """Where a table has a column for each tower: its header, and any first row that only shows the start."""
    header, *rows = _table(lines) or [[]]
    drawn = _towers_columns(header, tower_count)
    has_other_columns = len(header[1:-1]) > tower_count
    if not (rows and drawn and has_other_columns and names_each_tower("|".join(header), tower_count)):
        return set()
    first = rows[0]
    start, *others = (re.findall(disk_pattern(disks), first[at]) for at in drawn)
    is_the_start = len(start) == disks and are_all_disks(start) and not any(others)
    beside = (
        "|".join(cell for at, cell in enumerate(first) if at not in drawn).lstrip("| *").removeprefix("0")
    )
    has_no_move = shape_of_text(beside, Dialect(tower_count)).slots in ("", "A")  # "Start" may name a tower.
    top = [header, first] if is_the_start and has_no_move else [header]
    return {line for line in lines if _cells(line) in top}


def _may_hold_a_move(cell: Shape) -> bool:
    return cell.slots.count("A") > 1 or bool(JOINED.search(cell.sketch))


def _may_name_the_disks(column: list[Shape]) -> bool:
    with_a_number = sum(cell.slots == "9" for cell in column)
    names_one = any(_DISK_THAT_MOVES.search(cell.sketch) for cell in column)
    return with_a_number >= _MOST_ROWS * len(column) or names_one


def _table(lines: list[str]) -> list[list[str]]:
    """The header whose width most rows have, and those rows. A table may be split into several."""
    rules = {at for at, line in enumerate(lines) if at and _cells(line) and not line.strip("|:- ")}
    tops = {at - 1 for at in rules} | {at for at, line in enumerate(lines) if _TABBED_HEADER.match(line)}
    rows = [cells for at, line in enumerate(lines) if at not in rules | tops and (cells := _cells(line))]
    widths = Counter(map(len, rows))
    headers = [_cells(lines[at]) for at in sorted(tops)]
    header = max(headers, key=lambda cells: widths[len(cells)], default=None)
    return [header, *(cells for cells in rows if len(cells) == len(header))] if header else []


def _towers_columns(header: list[str], tower_count: int) -> range:
    """Those of a position, which are headed "A | B | C" or "Torre 1 | Torre 2 | Torre 3"."""
    slots = (shape_of_text(cell, Dialect(tower_count)).slots for cell in header)
    signs = "".join("T" if slot in ("9", "A") else " " for slot in slots)
    towers = re.search(f"T{{{tower_count}}}(?!T)", signs)  # "Source | Target" may stand before them.
    return range(*towers.span()) if towers else range(0)


def _are_ends(sources: list[str], targets: list[str], tower_count: int) -> bool:
    """Whether they go from one tower to another, in any words."""
    towers = dict(Counter(filter(None, sources + targets)).most_common(tower_count))
    moves = sum(len(towers.keys() & route) == 2 for route in zip(sources, targets, strict=True))
    return moves >= _MOST_ROWS * len(sources) and not set(sources).isdisjoint(targets)


def _usual_kind(column: list[Shape]) -> str:
    """The slots or the sketch of most of its cells. One value among words that vary is a word of a remark."""
    with_values = (cell for cell in column if cell.slots or ">" in cell.sketch)
    kinds = Counter(cell.slots if len(cell.slots) > 1 else cell.sketch for cell in with_values)
    return next((kind for kind, count in kinds.items() if count >= _MOST_ROWS * len(column)), "")


def _cells(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        return []
    if line.lstrip().startswith("|"):
        return line.split("|")
    return ["", *line.split("\t"), ""] if "\t" in line.strip() else []
