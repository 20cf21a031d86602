"""A log that breaks a rule may only have been misread. If another reading is legal, it is unreadable instead."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..board import NO_DISK
from .faults import MAY_BE_MORE, MAY_BE_PROSE, NO_MOVES
from .layout import Layout
from .names import number_towers
from .omissions import needless_moves
from .only_positions import reads_as_positions
from .other_readings import every_route, opens_with_a_row, other_orders, with_first_as_disk
from .reading import Reading
from .shapes import FEWEST_LINES
from .statements import Statements
from .text import UnreadableLog

_SAMPLE = 120  # Moves, which divide into threes.
_NO_CHANCE = 6  # So many moves are not legal by chance.
_FIRST_STATEMENTS = 1000
_MUCH_TEXT = 10  # Among so many statements, one or two may look like moves by chance.
_OF_ANOTHER_DISK = re.compile(r"[9A] [-(,:] .*\b([a-z]+s|for|T [a-z]+) D")  # frees, for, or to free disk 2
_ODD_ROW = "This row is not like the others of its table. Write it as they are, or remove it."
_MAY_BE_A_TOWER = "This may be a move, or a tower of a position. Leave the positions out, and give the moves."
_UNGROUPED = "It is not clear where this move ends. Write one a line, and each as the others are."
_NO_SOURCE = "The first number may be a disk or a step. Give the tower that each move starts from."
_ANOTHER_DISK = "This may name the disk that moves, or another. Write the move as disk 1 from A to C."
_ANOTHER_ORDER = "These values may be meant in another order. Write each move as disk 1 from A to C."


def find_doubt(reading: Reading, legal: int) -> UnreadableLog | None:
    """`legal` counts the moves before the illegal one."""
    doubts = (
        _only_positions,
        needless_moves,
        _odd_values,
        _another_order,
        _no_source,
        _missed_move,
        _disk_of_a_remark,
    )
    return next(filter(None, (doubt(reading, legal) for doubt in doubts)), None)


def _only_positions(reading: Reading, legal: int) -> UnreadableLog | None:
    if legal < 2 and reads_as_positions(reading.data, reading.moves.at(slice(_SAMPLE)), reading.puzzle):
        return UnreadableLog(NO_MOVES, 1)
    return None


def _disk_of_a_remark(reading: Reading, legal: int) -> UnreadableLog | None:
    """The disk in "A to C (frees disk 2)" may not be the one that moves."""
    moves, main = reading.moves, reading.layout.main
    remarked = moves.where(lambda move: "D" not in main.sketch and _OF_ANOTHER_DISK.search(move.shape.text))
    if legal not in remarked:
        return None
    sizes = np.frombuffer(reading.sizes, np.uint8).copy()
    sizes[remarked] = NO_DISK
    is_doubtful = reading.is_legal(reading.packed, sizes.tobytes())
    return moves.fault(legal, _ANOTHER_DISK) if is_doubtful else None


def _odd_values(reading: Reading, legal: int) -> UnreadableLog | None:
    layout, moves = reading.layout, reading.moves
    sample = moves.at(slice(_SAMPLE))
    for cause, places in (
        (_UNGROUPED, _run_together(sample)),
        (_ODD_ROW, _odd_rows(layout, sample)),
        (_MAY_BE_A_TOWER, _beside_an_empty_tower(layout, sample)),
    ):
        if (first := min(places, default=legal + 1)) <= legal:
            return moves.fault(first, cause)
    if layout.main.unknown_words and len(moves) < FEWEST_LINES and len(layout.log) > _MUCH_TEXT:
        return moves.fault(legal, MAY_BE_PROSE)
    return None


def _another_order(reading: Reading, legal: int) -> UnreadableLog | None:
    moves = reading.moves
    for other in other_orders(moves.at(slice(_SAMPLE)), reading.towers) if legal < _NO_CHANCE else ():
        is_a_short_solution = (
            ">" in reading.layout.main.sketch and len(other) > 4 and reading.is_legal(other, must_solve=True)
        )
        is_no_chance = len(other) >= 2 * _NO_CHANCE or is_a_short_solution or opens_with_a_row(moves)
        if is_no_chance and not reading.packed.startswith(other) and reading.is_legal(other):
            return moves.fault(0, _ANOTHER_ORDER)
    return None


def _run_together(moves: Statements) -> Iterator[int]:
    """Where only a space parts bare numbers from a move in another style, or they may be a step and a disk."""
    quotes = moves.quoted()
    first_line = " ".join(quotes[: moves.count_on(moves.lines[:1])[0]])
    may_have_rows = len(moves.shapes()) > 1 or re.match("1 1 1 [23]($|[,;])", first_line)
    for at, (one, other) in enumerate(pairwise(moves)):
        is_glued = moves.lines[at] == moves.lines[at + 1] and quotes[at][-1] not in ",;])}"
        styles = {move.shape.core.replace("9,9", "99") for move in (one, other)}
        is_a_row = (
            may_have_rows and one.shape.sketch == other.shape.sketch == "99" and one.values[0] == at + 1
        )
        if is_glued and (is_a_row or (len(styles) > 1 and styles & {"99", "999", "9:99"})):
            yield at


def _odd_rows(layout: Layout, moves: Statements) -> list[int]:
    """A table's rows have one shape, so one with another may be a header or a row of figures."""
    is_a_table = layout.repeats and any(quote.startswith("|-") for quote in moves.quotes)
    return list(moves.where(lambda move: is_a_table and move.shape != layout.main))


def _beside_an_empty_tower(layout: Layout, moves: Statements) -> list[int]:
    """The bare lists that may be the other towers of a position."""
    is_empty = np.array([bool(re.fullmatch(r"[^\[\]]*\[\]", quote)) for quote in moves.quotes])
    empty = layout.log.lines[is_empty[layout.log.order]][:_SAMPLE].astype(int)
    return [
        at
        for at in moves.where(lambda move: move.shape.is_plain).tolist()
        if "[" in moves.quote(at)
        and any(0 < gap < layout.tower_count for gap in abs(empty - moves.lines[at]))
    ]


def _no_source(reading: Reading, legal: int) -> UnreadableLog | None:
    """The first of two numbers counts the moves, or is the disk in a legal log."""
    main, puzzle, packed = reading.layout.main, reading.puzzle, reading.packed[: 2 * _SAMPLE]
    if not legal < _NO_CHANCE <= len(packed) // 2 or main.slots.strip("9S") or "F" in main.sketch:
        return None
    are_steps = all(after - before == 1 for before, after in pairwise(packed[: 2 * _NO_CHANCE : 2]))
    are_disks = len(set(packed[::2])) > 1 and reading.is_legal(with_first_as_disk(packed, puzzle))
    return reading.moves.fault(0, _NO_SOURCE) if are_steps or are_disks else None


def _missed_move(reading: Reading, legal: int) -> UnreadableLog | None:
    """Towers that were not played before the illegal move, if the log is legal with them."""
    layout, puzzle = reading.layout, reading.puzzle
    if layout.moves[legal] >= _FIRST_STATEMENTS:
        return None
    places, routes, were_played = zip(*every_route(layout, _FIRST_STATEMENTS), strict=True)
    if all(were_played) or (first := places[were_played.index(False)]) > layout.moves[legal]:
        return None
    names = [name for route in (routes[0], *routes, routes[-1]) for name in route]
    try:
        towers, _ = number_towers(names, puzzle, reading.tower_base)
    except UnreadableLog:
        return None
    packed = bytes(towers[name] for route in routes for name in route)
    return layout.log.fault(first, MAY_BE_MORE) if reading.is_legal(packed) else None
