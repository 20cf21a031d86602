"""A game may print a line such as "Moves: 3/7" or "Score: 3  Level: 1" with each move. It counts, and moves do not."""

import re
from collections import defaultdict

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
        if all(one != other and max(one, other) <= dialect.tower_count for one, other in rows):
            continue
        before, between, after = map(re.escape, words)
        firsts, seconds = ([row[at] for row in rows] for at in (0, 1))
        if _rises(firsts) and len(set(seconds)) == 1:
            return re.compile(rf"\s*{before}\d+{between}0*{seconds[0]}{after}\s*")
        if _rises(seconds) and len(set(firsts)) == 1:
            return re.compile(rf"\s*{before}0*{firsts[0]}{between}\d+{after}\s*")
    return None


def _rises(numbers: list[int]) -> bool:
    """It may pause, as after a move that the game refused."""
    return numbers == sorted(numbers) and len(set(numbers)) >= FEWEST_LINES
