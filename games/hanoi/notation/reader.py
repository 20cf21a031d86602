"""Reads a whole log: finds its moves, and turns their values into towers and disks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..board import NO_DISK
from ..moves import MAX_LOG_BYTES, MAX_MOVES
from ..puzzle import Puzzle
from .answers import find_answer, told_once
from .disks import named_disks
from .doubts import find_doubt
from .faults import check_counts, check_the_rest
from .layout import Layout
from .names import number_towers
from .read_as import ReadAs, first_written, in_words, names_on_board, passed_over
from .reading import Reading
from .slips import check_lines, check_lists
from .statements import MOST_STATEMENTS, Statements, read_statements
from .text import UnreadableLog, lines_at

_BACKWARDS = slice(None, None, -1)
# As in "#1 A -> C" and "## Zug 1". But "#1 3" is a move that was struck out.
_HASH_IN_A_MOVE = re.compile(r".#\d|^#\d+ +(?!\d+$)\S|^##+ \w+ \d")


@dataclass(frozen=True)
class MoveLog:
    packed: bytes
    sizes: bytes  # The disk that each move names, or NO_DISK.
    tower_base: int
    disk_base: int
    lines: NDArray[np.uint32]  # Of each move.
    read_as: ReadAs
    find_doubt: Callable[[int], UnreadableLog | None]  # For a log that turns out to be illegal.


def read_log(
    log: str | bytes,
    puzzle: Puzzle,
    tower_base: int | None = None,
    disk_base: int | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> MoveLog:
    """
    >>> list(read_log("[[1, 0, 2], [2, 0, 1]]", Puzzle.from_config({"disks": 3})).packed)
    [1, 3, 1, 2]
    """
    if len(log) <= MAX_LOG_BYTES and isinstance(log, str):
        log = log.encode(errors="replace")
    if isinstance(log, str) or len(log) > MAX_LOG_BYTES:
        raise UnreadableLog(f"The log is larger than the limit of {MAX_LOG_BYTES // 2**20} MiB.")
    statements, start, layout = _find_moves(log, puzzle.rules.tower_count, progress)
    places = told_once(layout) + start
    moves = statements.at(places)
    _check_limits(statements, moves)
    check_the_rest(layout)
    if layout.repeats and len(layout.rows) > 1:  # A slip has a shape of its own.
        check_lines(log, layout)
        check_lists(layout)
    if not layout.is_illustrated:  # There a drawing's lone disk would be taken for a count.
        before, after = statements.at(slice(start, places[0])), statements.at(slice(places[-1] + 1, None))
        check_counts(before.at(_BACKWARDS), (0, len(places)), puzzle.disks)  # A running count starts at 0.
        check_counts(after, (len(places),), puzzle.disks)

    written = layout.written(moves)
    routes = [written[code][:2] for code in (moves.order[0], *written, moves.order[-1])]
    if tower_base is None:
        tower_base = _tower_base(routes, puzzle)
    try:
        towers, is_guess = number_towers([tower for route in routes for tower in route], puzzle, tower_base)
    except UnreadableLog as error:
        raise moves.fault(0, str(error)) from None
    table = np.zeros((len(statements.distinct), 2), np.uint8)
    table[list(written)] = [(towers[source], towers[target]) for source, target, *_ in written.values()]
    packed = table.view(np.uint16)[:, 0].take(moves.order).tobytes()

    sizes = named_disks(layout, moves, written, puzzle.disks)
    if disk_base is None:
        disk_base = int(0 not in sizes)
    understood = in_words(packed[0], packed[1], sizes[0], puzzle)
    if disk_base == 0:
        sizes += sizes != NO_DISK

    read_as = ReadAs(
        int(moves.lines[0]),
        first_written(moves),
        understood,
        names_on_board(towers, puzzle),
        is_guess,
        statements.quote(start - 1) if start > 1 else None,
        *passed_over(statements, moves),
    )
    disks = sizes.tobytes()
    doubt = partial(find_doubt, Reading(log, puzzle, layout, moves, towers, tower_base, packed, disks))
    return MoveLog(packed, disks, tower_base, disk_base, moves.lines, read_as, doubt)


def _find_moves(
    log: bytes, tower_count: int, progress: Callable[[float], None]
) -> tuple[Statements, int, Layout]:
    """A # before a number starts a comment, unless the log would then have no moves."""
    statements = read_statements(log, tower_count, progress)
    start, layout = find_answer(statements, tower_count)
    first_lines = (text for _, text in lines_at(log, statements.lines[:60]))
    if not layout.roles and any(map(_HASH_IN_A_MOVE.search, first_lines)):
        statements = read_statements(log, tower_count, progress, hash_starts_a_move=True)
        start, layout = find_answer(statements, tower_count)
    return statements, start, layout


def _tower_base(routes: list[list[int | str]], puzzle: Puzzle) -> int:
    """A time such as 0:15 is on no board, however it counts."""
    most = puzzle.rules.tower_count
    possible = [
        route for route in routes if not any(isinstance(end, int) and end > 2 * most for end in route)
    ]
    return int(all(0 not in route for route in possible or routes))


def _check_limits(log: Statements, moves: Statements) -> None:
    for counted, most, what in ((moves, MAX_MOVES, "moves"), (log, MOST_STATEMENTS, "moves and remarks")):
        if len(counted.lines) > most:
            raise UnreadableLog(
                f"The log has more than the limit of {most:,} {what}.", int(counted.lines[most])
            )
