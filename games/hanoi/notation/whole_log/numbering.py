"""Steps that are numbered 1, 2, 3 … say where the moves are, unless the writer left some moves out of the numbering."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..lines.roles import Roles, Rows
from ..lines.shapes import BIG, Shape
from ..lines.statements import Statement, Statements
from ..words.signs import Sign
from ..words.tokens import usual_number

LONGEST_REPLY = 2500  # Moves and remarks: ten disks, with a remark for each move.
_KNOWN_STEPS = 100  # A larger number is BIG.
MORE_THAN_A_MOVE = re.compile("w(?!:9)|[VPHCG$#]|:$")  # A record's field, such as "time": 120, is not.
_HEADING = re.compile(r"(?![-*+•] |[(\[{\"'`])[\W_]")  # Any sign but a bullet, a bracket or a quote.


def is_a_classic_par(moves: int) -> bool:
    """2^n - 1, for any n."""
    return (moves + 1).bit_count() == 1


def starts_as_the_classic(routes: Sequence[Sequence[int | str]]) -> bool:
    """Whether these are the classic solution's first moves, under any names for the three towers."""
    # The binary rule: move m goes from tower (m & m - 1) mod 3 to tower ((m | m - 1) + 1) mod 3.
    usual = [((m & m - 1) % 3, ((m | m - 1) + 1) % 3) for m in range(1, len(routes) + 1)]
    names = set(zip(chain(*usual), chain(*routes), strict=True))
    return len(names) == len({name for _, name in names}) == 3


def lists_the_pars(rows: Rows) -> bool:
    """A table of the fewest moves for each number of disks."""
    return {(1, 1), (2, 3), (3, 7)} <= rows.keys()


def has_steps(log: Statements, run: NDArray[np.intp]) -> bool:
    """A long list's later steps are only known to be large. So it must follow a gap, and hide nothing like a move."""
    if len(run) > LONGEST_REPLY or not _counts_from_one(log.at(run)):
        return False
    if len(run) <= _KNOWN_STEPS:
        return True
    follows_a_gap = run[0] > 0 and log.lines[run[0] - 1] + 1 < log.lines[run[0]]
    suspects = log.at(slice(run[0], run[-1] + 1)).where(lambda line: line.is_suspect or line.is_broken)
    above = (shape for shape in log.at(slice(run[0])).shapes() if len(shape.slots) > 1)
    are_headings = all(shape.has(Sign.COUNT, Sign.PLURAL, Sign.PUZZLE) for shape in above)
    return bool(follows_a_gap) and are_headings and len(suspects) == len(run)


def step_after(count: int) -> int:
    """As a statement has it."""
    return count + 1 if count < _KNOWN_STEPS else BIG


def _counts_from_one(run: Statements) -> bool:
    """Numbers that no word calls steps could be disks if they are few, or end the move before on one line."""
    steps = [move.values[0] for move in run.at(slice(_KNOWN_STEPS))]
    is_one_a_line = run.lines[0] < run.lines[1]
    could_be_steps = run[0].shape.slots[0] == "S" or (len(steps) > 6 and bool(is_one_a_line))
    return could_be_steps and steps == list(range(1, len(steps) + 1))


def leaves_moves_out(
    log: Statements, steps: NDArray[np.intp], readable: dict[Shape, Roles], tower_count: int
) -> bool:
    """Whether lines that are only a move stand between the steps or above them, and are no headings."""
    towers, first, last = set(range(1, tower_count + 1)), steps[0], steps[-1]
    shapes = {shape for shape in readable if not MORE_THAN_A_MOVE.search(shape.sketch)} - {log[first].shape}
    places = log.where(lambda line: line.shape in shapes)[:BIG].tolist()
    routes = {at: _usual_route(log[at], readable) for at in (*steps, *places)}
    others = [at for at in places if len(towers & set(routes[at])) == 2 and log.is_a_whole_line(at)]
    if not others or others[0] > last or not all(towers.issuperset(routes[at]) for at in steps):
        return False

    def repeats_a_step(at: int) -> bool:
        is_alone = at - 1 not in others and at + 1 not in others
        following = steps.searchsorted(at)
        return is_alone and routes[at] in map(routes.get, steps[max(following - 1, 0) : following + 1])

    if tower_count == 3 and is_a_classic_par(len(steps) + len(others)):
        is_alone_above = len(others) == 1 and others[0] < first
        may_be_the_task = (
            is_alone_above and routes[others[0]] == (1, 3) and not _names_disk_one(log[others[0]], readable)
        )
        steps_are_complete = is_a_classic_par(len(steps)) and routes[first][0] == 1
        if not (may_be_the_task or steps_are_complete) or _lead_into_the_steps(log, others, steps, routes):
            return True
    if between := [at for at in others if first < at < last]:
        return not any(map(repeats_a_step, between))
    above = first - 1
    if above not in others or repeats_a_step(above):
        return False
    is_apart = log.lines[above] + 1 < log.lines[first]
    may_be_the_input = not log[above].shape.is_worded
    may_end_an_overview = len(others) > 1
    may_be_a_heading = routes[above][0] == routes[first][0] or routes[above] == (1, tower_count)
    has_another_meaning = is_apart or may_be_the_input or may_end_an_overview or may_be_a_heading
    return _names_disk_one(log[above], readable) or not has_another_meaning


def _lead_into_the_steps(
    log: Statements, others: list[int], steps: NDArray[np.intp], routes: dict[int, tuple[int, int]]
) -> bool:
    """They stand above step 1 with no gap, and open as the classic solution does."""
    has_no_gap = others[-1] < steps[0] and log.lines[others[0]] + len(others) == log.lines[steps[0]]
    disks = (len(others) + len(steps)).bit_length()
    opening = [routes[at] for at in (*others, *steps)[:3]]
    opens_well = opening[0] == (1, 3 if disks % 2 else 2) and starts_as_the_classic(opening)
    return bool(has_no_gap) and opens_well and not _looks_like_the_task(log, others[0])


def _looks_like_the_task(log: Statements, at: int) -> bool:
    """It says "from" and speaks of no disk, or is set off as a heading is."""
    shape = log[at].shape
    has_no_disk = len(shape.slots) == 2 and not shape.has(Sign.DISK_NOUN)
    return (shape.has(Sign.FROM) and has_no_disk) or bool(_HEADING.match(log.quote(at)))


def _usual_route(move: Statement, readable: dict[Shape, Roles]) -> tuple[int, int]:
    source, target = readable[move.shape].route_in(move.values)
    return usual_number(source), usual_number(target)


def _names_disk_one(move: Statement, readable: dict[Shape, Roles]) -> bool:
    disk = readable[move.shape].disk
    return disk is not None and move.values[disk] == 1
