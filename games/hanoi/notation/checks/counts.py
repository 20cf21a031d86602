"""A count beside the moves must be their number."""

import re

import numpy as np
from numpy.typing import NDArray

from ...moves import MAX_MOVES
from ..lines.statements import Statement, Statements
from ..whole_log.numbering import is_a_classic_par
from ..words.signs import Sign

# "2 disks: 3 moves" and "4 disks would take 15 moves" give an optimum.
_OF_A_PUZZLE = re.compile(
    r"(?i)(?:dis[kc]s|\bn ?= ?\d+)\W+(?:(?:\w+ ){,3}(?:take|need|require)s? )?[\d,]+ (?:move|step)"
)
_DISKS = re.compile(r"(?i)\b(\d\d?)[ -]dis[kc]")
_OF_THE_MOVES = re.compile(r"(?i)^(?!.*\b(?:max|remaining|per\b)).*(?:move|step)")


def check_counts(log: Statements, places: NDArray[np.intp], disks: int) -> None:
    """`places` are those of the moves."""
    before, after = log.at(slice(places[0])), log.at(slice(places[-1] + 1, None))
    are_lone_numbers = len(before) == 2 and all(line.is_lone_number for line in before)
    is_a_judges_input = are_lone_numbers and (before[0].total, before[1].total) == (1, disks)
    if is_a_judges_input and log[places[0]].shape.names_a_disk:
        before = before.at(slice(1, None))  # The 1 counts its tests.
    _check_side(before.at(slice(None, None, -1)), (0, len(places)), disks)  # A running count starts at 0.
    _check_side(after, (len(places),), disks)


def _check_side(around: Statements, counts: tuple[int, ...], disks: int) -> None:
    """`around` runs outwards from the moves, and the last of the right `counts` is their number.

    A lone number counts them only near them, and not in a drawn column.
    """
    is_drawn = len(around.where(lambda statement: statement.is_lone_number)) > 2
    is_labelled = any(shape.has(Sign.COUNT) for shape in around.at(slice(3)).shapes())
    for at in around.where(lambda statement: statement.total not in (None, *counts)):
        count = around[at]
        is_far = at > 1 or (0 < at < len(around) - 1 and not is_labelled)
        if _may_be_of_something_else(count, around.quote(at), disks):
            continue
        if not (count.is_lone_number and (is_drawn or is_far or count.total == disks)):
            raise around.fault(at, wrong_count(count.total or 0, counts[-1]))


def wrong_count(said: int, held: int) -> str:
    return f"The log says {said:,} move{'s' * (said != 1)}, but holds {held:,}."


def _may_be_of_something_else(count: Statement, quote: str, disks: int) -> bool:
    """If the log turns out illegal, `missing_moves` looks at such a figure again."""
    total, sketch = count.total or 0, count.shape.sketch
    if count.shape.is_a_row_of_pars or _OF_A_PUZZLE.search(quote):
        return is_a_classic_par(total) or total > MAX_MOVES
    if any(int(other) == total.bit_length() != disks for other in _DISKS.findall(quote)):
        return is_a_classic_par(total)  # Can you do 4 disks in 15 moves?
    # The "left" of "Moves left: 0" has become a "from".
    if not (count.shape.has(Sign.COUNT) and count.shape.has(Sign.UNKNOWN, Sign.FROM)):
        return False
    if total == 0 and sketch.endswith(":9"):
        return True  # Illegal moves: 0
    return not _OF_THE_MOVES.search(quote)  # Total calls: 15
