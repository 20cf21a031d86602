"""Other ways to read the values of a log that broke a rule."""

import re
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from ..puzzle import Puzzle
from .grammar import is_one_move
from .layout import Layout
from .shapes import Shape, Statement
from .statements import Statements

Route = tuple[int | str, ...]  # A source and a target, as the log names them.


def other_orders(moves: Statements, towers: dict[int | str, int]) -> list[bytes]:
    """Any two slots as the towers, where no word or arrow fixes them. A flat list may be of longer rows."""
    shape, *others = moves.shapes()
    if re.search("[FT<]", shape.sketch) or any(other.slots != shape.slots for other in others):
        return []
    values = [value for move in moves for value in move.values]
    numbers = np.array([towers.get(value, 0) for value in values], np.uint8)
    if ">" in shape.sketch:  # It may only point from the disk: "1: 2 -> 3".
        orders = [(3, 0, 2)] if shape.slots == "999" else []
    elif (width := len(shape.slots)) > 2 or shape.needs_inference:
        orders = [(width, *slots) for slots in permutations(range(width), 2)]
    else:
        is_flat = len(set(moves.lines[:2])) == 1
        rows = [(3, 1, 2)]  # Each is a width, and the places of the source and the target.
        if opens_with_a_row(moves):
            rows += [(4, 2, 3), (4, 1, 2)] if len(values) > 4 else [(4, 2, 3)]
        orders = [row for row in rows if is_flat and len(numbers) % row[0] == 0]
    return [np.reshape(numbers, (-1, width))[:, slots].tobytes() for width, *slots in orders]


def with_first_as_disk(packed: bytes, puzzle: Puzzle) -> bytes:
    """The moves if each source is really a disk, counted from the one that moves first."""
    places = {disk.size: at for at, tower in enumerate(puzzle.start, 1) for disk in tower}
    moves = bytearray()
    for first, target in zip(packed[::2], packed[1::2], strict=True):
        disk = first - packed[0] + 1
        moves += bytes((places.get(disk, 0), target))
        places[disk] = target
    return bytes(moves)


def opens_with_a_row(moves: Statements) -> bool:
    """No move is "1 1", but a row with a step or a disk starts so."""
    return moves.quote(0) == "1 1"


def every_route(layout: Layout, most: int) -> Iterator[tuple[int, Route, bool]]:
    """The moves, with all else that may be one. Each has its place, and whether it was played."""
    written = layout.written(layout.log.at(layout.moves[:most]))
    played = set(layout.moves[:most].tolist())
    for at, code in enumerate(layout.log.order[:most].tolist()):
        statement = layout.log.distinct[code]
        as_read = [tuple(written[code][:2])] if at in played else []
        may_hold_more = (
            _has_spare_towers(statement.shape) if as_read else _may_be_a_move(layout, statement.shape)
        )
        routes = _values_in_pairs(statement, layout.tower_count) if may_hold_more else []
        for route in routes or as_read:
            yield at, route, routes in ([], as_read)


def _has_spare_towers(shape: Shape) -> bool:
    """As two moves that were not cut apart have, or "2 - 1, 3" if its dash is taken for the move."""
    has_two_pairs = len(re.findall("[9A]", shape.slots)) > 3 and not is_one_move(shape.sketch)
    return has_two_pairs or bool(re.search("9-9[,:]9", shape.sketch))


def _may_be_a_move(layout: Layout, shape: Shape) -> bool:
    """It is no heading, and repeats or has its values together, unlike "Lab 1, task 3"."""
    # "Task: A -> C", whose label `noise` has made a "to:", may be a prompt and the first move.
    if shape.sketch == "T:" + layout.main.sketch.lstrip("MF"):
        return True
    is_heading = shape.is_title or shape.is_of_several or re.match("[^D]*(V[^D]*|:)$", shape.sketch)
    are_together = re.search("[9AD][-,>]?[9A]|DF[9A]T[9A]", shape.sketch)
    is_like_a_move = (
        layout.main.needs_inference and layout.main.core in shape.sketch and not layout.is_numbered
    )
    return not is_heading and bool(are_together or is_like_a_move or not layout.is_odd(shape))


def _values_in_pairs(statement: Statement, tower_count: int) -> list[Route]:
    """From the end. A disk's number counts as a tower if one is lacking."""
    slots = list(zip(statement.shape.slots, statement.values, strict=False))
    values = [value for slot, value in slots if slot in "9A"]
    if len(values) < 2:
        values = [value for slot, value in slots if slot != "S"][-2:]
    values = values[len(values) % 2 :]
    if any(isinstance(value, int) and value > tower_count for value in values):
        return []
    return list(zip(values[::2], values[1::2], strict=True))
