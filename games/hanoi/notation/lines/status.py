"""A game may print a line such as "Moves: 3/7" or "Score: 3  Level: 1" with each move. It counts, and moves do not."""

import re
from collections import defaultdict
from itertools import pairwise

from ..words.sketch import Dialect
from .shapes import FEWEST_LINES, shape_of_text

_TWO_FIGURES = re.compile(
    r"([^\w\n]{,20} [^\W\d]{2} \D{,40}) (\d{1,9}) (\ ?/\ ? | \W{1,20} [^\W\d]{2} \D{,40}) (\d{1,9}) (\D{,40})",
    re.VERBOSE,
)


def find_status_lines(lines: list[str], dialect: Dialect) -> re.Pattern[str] | None:
    """Their pattern. One number rises and the other stays, and they are not always two towers."""
    alike = defaultdict(list)
    for line in filter(None, map(_TWO_FIGURES.fullmatch, map(str.strip, lines))):
        shape = shape_of_text(line[0], dialect)
        if not shape.is_worded and "A" not in shape.slots:
            alike[line.group(1, 3, 5)].append((int(line[2]), int(line[4])))
    for words, rows in alike.items():
        may_be_routes = all(one != other and max(one, other) <= dialect.tower_count for one, other in rows)
        figures = [_pattern_of(column) for column in zip(*rows, strict=True)]
        if len(rows) >= FEWEST_LINES and not may_be_routes and all(figures) and figures.count(r"\d+") == 1:
            before, between, after = map(re.escape, words)
            return re.compile(rf"\s*{before}{figures[0]}{between}{figures[1]}{after}\s*")
    return None


def _pattern_of(column: tuple[int, ...]) -> str:
    """Empty, unless it stays or rises."""
    if len(set(column)) == 1:
        return f"0*{column[0]}"
    return r"\d+" if all(one < following for one, following in pairwise(column)) else ""
