"""The values of each line may be meant in another order."""

from itertools import pairwise, permutations

import numpy as np

from ...puzzle import Puzzle
from ..lines.shapes import SAMPLE
from ..lines.statements import Statements
from ..text import UnreadableLog
from ..words.signs import Sign
from .reading import NO_CHANCE, Reading

_NO_SOURCE = "The first number may be a disk or a step. Give the tower that each move starts from."
_SIDE_BY_SIDE = "The steps seem to run down each column. Write the moves in one column, in their order."
_ANOTHER_ORDER = "These values may be meant in another order. Write each move as disk 1 from A to C."


def another_order(reading: Reading, legal: int) -> UnreadableLog | None:
    moves = reading.moves
    for other in _other_orders(moves.at(slice(SAMPLE)), reading.towers) if legal < NO_CHANCE else ():
        is_a_short_solution = (
            ">" in reading.layout.main.sketch and len(other) > 4 and reading.is_legal(other, must_solve=True)
        )
        is_no_chance = len(other) >= 2 * NO_CHANCE or is_a_short_solution or _opens_with_a_row(moves)
        if is_no_chance and not reading.packed.startswith(other) and reading.is_legal(other):
            return moves.fault(0, _ANOTHER_ORDER)
    return None


def no_source(reading: Reading, legal: int) -> UnreadableLog | None:
    """The first of two numbers counts the moves, or is the disk in a legal log."""
    main, puzzle, packed = reading.layout.main, reading.puzzle, reading.packed[: 2 * SAMPLE]
    if not legal < NO_CHANCE <= len(packed) // 2 or main.slots.strip("9S") or main.has(Sign.FROM):
        return None
    are_steps = all(after - before == 1 for before, after in pairwise(packed[: 2 * NO_CHANCE : 2]))
    are_disks = len(set(packed[::2])) > 1 and reading.is_legal(_with_first_as_disk(packed, puzzle))
    return reading.moves.fault(0, _NO_SOURCE) if are_steps or are_disks else None


def side_by_side(reading: Reading, legal: int) -> UnreadableLog | None:
    """Numbered moves in columns: step 2 is under step 1, and a later one beside it."""
    moves = reading.moves.at(slice(SAMPLE))
    width = int(moves.count_on(moves.lines[:1])[0])
    if not 1 < width < len(moves) - 1 or any(len(move.values) < 3 for move in moves):
        return None
    first, beside, second, beside_that = (moves[at].values[0] for at in (0, 1, width, width + 1))
    is_in_columns = (first, second) == (1, 2) and isinstance(beside, int) and 3 < beside + 1 == beside_that
    return moves.fault(1, _SIDE_BY_SIDE) if is_in_columns else None


def _other_orders(moves: Statements, towers: dict[int | str, int]) -> list[bytes]:
    """Any two slots as the towers, where no word or arrow fixes them. A flat list may be of longer rows."""
    shape, shapes = moves[0].shape, moves.shapes()
    if shape.has(Sign.FROM, Sign.TO, Sign.BACK_ARROW) or any(other.slots != shape.slots for other in shapes):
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
        if _opens_with_a_row(moves):
            rows += [(4, 2, 3), (4, 1, 2)] if len(values) > 4 else [(4, 2, 3)]
        orders = [row for row in rows if is_flat and len(numbers) % row[0] == 0]
    return [np.reshape(numbers, (-1, width))[:, slots].tobytes() for width, *slots in orders]


def _with_first_as_disk(packed: bytes, puzzle: Puzzle) -> bytes:
    """The moves if each source is really a disk, counted from the one that moves first."""
    places = {disk.size: at for at, tower in enumerate(puzzle.start, 1) for disk in tower}
    moves = bytearray()
    for first, target in zip(packed[::2], packed[1::2], strict=True):
        disk = first - packed[0] + 1
        moves += bytes((places.get(disk, 0), target))
        places[disk] = target
    return bytes(moves)


def _opens_with_a_row(moves: Statements) -> bool:
    """No move is "1 1", but a row with a step or a disk starts so."""
    return moves.quote(0) == "1 1"
