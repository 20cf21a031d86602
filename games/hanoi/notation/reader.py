"""Reads a whole log: finds its moves, and turns their values into towers and disks."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..board import NO_DISK
from ..moves import MAX_LOG_BYTES, MAX_MOVES
from ..puzzle import Puzzle
from .checks.counts import check_counts
from .checks.faults import check_the_rest
from .checks.slips import check_lines, check_lists
from .doubts import find_doubt
from .doubts.reading import Reading
from .drafts import without_drafts
from .folded import find_form, unfolded
from .lines.coding import MOST_STATEMENTS, read_statements
from .lines.habits import FIRST_LINES
from .lines.shapes import FEWEST_LINES
from .lines.statements import Statements
from .margins import without_margin
from .read_as import ReadAs, first_written, in_words, names_on_board, passed_over
from .text import UnreadableLog, lines_at
from .upright import without_drawings
from .whole_log.answers import find_answer, told_once
from .whole_log.disks import named_disks
from .whole_log.layout import Layout
from .whole_log.towers import counts_from, number_towers
from .words.tidying import HASH_IN_A_MOVE


@dataclass(frozen=True)
class MoveLog:
    packed: bytes
    sizes: bytes  # The disk that each move names, or NO_DISK.
    tower_base: int
    disk_base: int
    lines: NDArray[np.uint32]  # Of each move.
    read_as: ReadAs
    find_doubt: Callable[[int], UnreadableLog | None]  # For a log that turns out to be no solution.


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
    if b"\r" in log:  # On Windows, a program that writes CRLF to a text file gets one more CR.
        log = log.replace(b"\r\r\n", b"\n")
    log = without_margin(log)
    progress = _never_back(progress)
    read = partial(_read, puzzle=puzzle, tower_base=tower_base, disk_base=disk_base, progress=progress)
    answer = without_drafts(log, puzzle)
    undrawn = without_drawings(answer, puzzle.rules.tower_count)
    try:
        return _as_it_stands_or_unfolded(undrawn, read, puzzle)
    except UnreadableLog:
        # What was set aside may show what the rest does not, such as the towers' names.
        for tried, fuller in pairwise((undrawn, answer, log)):
            if fuller != tried:
                with suppress(UnreadableLog):
                    return _as_it_stands_or_unfolded(fuller, read, puzzle)
        raise


def _as_it_stands_or_unfolded(log: bytes, read: Callable[[bytes], MoveLog], puzzle: Puzzle) -> MoveLog:
    try:
        found = read(log)
    except UnreadableLog:
        if not (form := find_form(log, puzzle.rules.tower_count)):
            raise
    else:
        # One or two routes may be only a title or a prompt's choices, where each move takes several lines.
        routes = set(memoryview(found.packed).cast("H")[:FIRST_LINES])
        is_the_answer = len(routes) >= FEWEST_LINES or found.read_as.answer_mark
        if is_the_answer or not (form := find_form(log, puzzle.rules.tower_count)):
            return found
        del found  # Two readings of the largest log would not fit in memory.
    return read(unfolded(log, form))


def _never_back(progress: Callable[[float], None]) -> Callable[[float], None]:
    """A log may be read a second time."""
    reached = 0.0

    def report(share: float) -> None:
        nonlocal reached
        reached = max(reached, share)
        progress(reached)

    return report


def _read(
    log: bytes,
    puzzle: Puzzle,
    tower_base: int | None,
    disk_base: int | None,
    progress: Callable[[float], None],
) -> MoveLog:
    statements, start, layout = _find_moves(log, puzzle, progress)
    places = told_once(layout)
    moves = layout.log.at(places)
    _check_limits(statements, moves)
    check_the_rest(layout)
    if layout.repeats and len(layout.rows) > 1:  # A slip has a shape of its own.
        check_lines(log, layout)
        check_lists(layout)
    if not layout.is_illustrated:  # There a drawing's lone disk would be taken for a count.
        check_counts(statements.at(slice(start, None)), places, puzzle.disks)

    written = layout.written(moves)
    routes = [written[code].route for code in (moves.order[0], *written, moves.order[-1])]
    if tower_base is None:
        tower_base = counts_from(routes, puzzle)
    try:
        towers, is_guess = number_towers(routes, puzzle, tower_base)
    except UnreadableLog as error:
        raise moves.fault(0, str(error)) from None
    table = np.zeros((len(moves.distinct), 2), np.uint8)
    table[list(written)] = [[towers[end] for end in move.route] for move in written.values()]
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
    log: bytes, puzzle: Puzzle, progress: Callable[[float], None]
) -> tuple[Statements, int, Layout]:
    """A # before a number starts a comment, unless the log would then have no moves."""
    tower_count = puzzle.rules.tower_count
    statements = read_statements(log, puzzle, progress)
    start, layout = find_answer(statements, tower_count)
    first_lines = (text for _, text in lines_at(log, statements.lines[:FIRST_LINES]))
    if not layout.roles and any(map(HASH_IN_A_MOVE.search, first_lines)):
        statements = read_statements(log, puzzle, progress, hash_starts_a_move=True)
        start, layout = find_answer(statements, tower_count)
    return statements, start, layout


def _check_limits(log: Statements, moves: Statements) -> None:
    for counted, most, what in ((moves, MAX_MOVES, "moves"), (log, MOST_STATEMENTS, "moves and remarks")):
        if len(counted.lines) > most:
            raise UnreadableLog(
                f"The log has more than the limit of {most:,} {what}.", int(counted.lines[most])
            )
