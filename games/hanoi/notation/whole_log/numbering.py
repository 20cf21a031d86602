"""Steps that are numbered 1, 2, 3 … say where the moves are, unless the writer left some moves out of the numbering."""

import re

import numpy as np
from numpy.typing import NDArray

from ..lines.roles import Roles
from ..lines.shapes import BIG, Shape
from ..lines.statements import Statements
from ..words.tokens import usual_number

_MORE_THAN_A_MOVE = re.compile("w(?!:9)|[VPHCG$]|:$")  # A record's field, such as "time": 120, is not.
_POSITIONS = ((2, 1), (3, 2, 1), (1, 2, 3))


def is_a_classic_par(moves: int) -> bool:
    """2^n - 1, for any n."""
    return (moves + 1).bit_count() == 1


def counts_from_one(run: Statements) -> bool:
    """Numbers that no word calls steps could be disks if they are few, or end the move before on one line."""
    steps = [move.values[0] for move in run.at(slice(BIG))]
    is_one_a_line = run.lines[0] < run.lines[1]
    could_be_steps = run[0].shape.slots[0] == "S" or (len(steps) > 6 and bool(is_one_a_line))
    return could_be_steps and steps == list(range(1, len(steps) + 1))


def leaves_moves_out(
    log: Statements, steps: NDArray[np.intp], readable: dict[Shape, Roles], tower_count: int
) -> bool:
    """Whether lines that are only a move stand between the steps or above them, and are no headings."""

    def route(at: int) -> tuple[int, int]:
        roles, values = readable[log[at].shape], log[at].values
        return usual_number(values[roles.source]), usual_number(values[roles.target])

    def may_be_a_heading(at: int) -> bool:
        """It stands alone, and gives the step beside it, or above the steps the task or the start."""
        if at - 1 in others or at + 1 in others:
            return False
        if at > first:
            following = steps.searchsorted(at)
            return route(at) in (route(steps[following - 1]), route(steps[following]))
        tasks = (1, tower_count), (route(first)[0], route(last)[1])
        return route(at) in (route(first), *tasks) or log[at].values in _POSITIONS

    towers, first, last = set(range(1, tower_count + 1)), steps[0], steps[-1]
    shapes = {shape for shape in readable if not _MORE_THAN_A_MOVE.search(shape.sketch)} - {log[first].shape}
    others = [
        at
        for at in log.where(lambda line: line.shape in shapes)[:BIG].tolist()
        if log.count_on(log.lines[[at]])[0] == 1 and len(towers.intersection(route(at))) == 2
    ]
    if not others or others[0] > last or not all(towers.issuperset(route(at)) for at in steps):
        return False
    if is_a_classic_par(len(steps) + len(others)) and not is_a_classic_par(len(steps)):
        return True
    near = [at for at in others if first < at < last]
    if first - 1 in others and log.lines[first - 1] + 1 == log.lines[first]:
        near = near or [first - 1]
    return bool(near) and not any(map(may_be_a_heading, near))
