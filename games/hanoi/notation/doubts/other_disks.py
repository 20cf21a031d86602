"""The routes may be right, and the disks meant in another way."""

import re
from itertools import count, pairwise
from operator import ne

import numpy as np
from numpy.typing import NDArray

from ...board import NO_DISK
from ..lines.shapes import FEWEST_LINES
from ..text import UnreadableLog
from .reading import NO_CHANCE, Reading

_OF_ANOTHER_DISK = re.compile(  # frees, for, or to free disk 2; disk 2 goes to the spare peg
    r"[9A] [-(,:] (.*\b([a-z]+s|for|T [a-z]+) D|D O$)"
)
_LABEL_OR_QUANTITY = re.compile("[-S.:)]*9[:w]")
_ANOTHER_DISK = "This may name the disk that moves, or another. Write the move as disk 1 from A to C."
_STEP_OR_DISK = "The first number may be a step or a disk. Write this move as the others are."
_NEVER_CHANGES = (
    "Every move has this same number, so it may be no disk. Leave it out, or give each move's disk."
)
_OTHER_NUMBERS = "The disks seem to have other numbers than 1, 2, 3 … Number them so, or leave them out."
_FROM_THE_LARGEST = (
    "The disks seem to count from the largest. Call the smallest disk 1, or leave the disks out."
)


def disk_of_a_remark(reading: Reading, legal: int) -> UnreadableLog | None:
    """The disk in "A to C (frees disk 2)" may not be the one that moves."""
    moves, main = reading.moves, reading.layout.main
    remarked = moves.where(lambda move: not main.names_a_disk and _OF_ANOTHER_DISK.search(move.shape.text))
    is_doubtful = legal in remarked and _is_legal_without_disks(reading, remarked)
    return moves.fault(legal, _ANOTHER_DISK) if is_doubtful else None


def steps_for_disks(reading: Reading, legal: int) -> UnreadableLog | None:
    """After moves in another style, two lines that start with 1 and 2 may be steps."""
    layout, moves = reading.layout, reading.moves
    shape = moves[legal].shape
    if shape == layout.main:
        return None
    places = moves.where(lambda move: move.shape == shape)
    if [layout.values_of(moves[at]).lead for at in places[:3]] != [1, 2]:
        return None
    return moves.fault(legal, _STEP_OR_DISK) if _is_legal_without_disks(reading, places) else None


def one_number_throughout(reading: Reading, legal: int) -> UnreadableLog | None:
    """If every move has it, the 1 of "1: A to C" may be a player's, and that of "1 disco de A a C" a quantity."""
    sizes, main = reading.sizes, reading.layout.main
    is_a_label = _LABEL_OR_QUANTITY.match(main.sketch) and not main.names_a_disk and sizes[0] != NO_DISK
    if is_a_label and sizes.count(sizes[0]) == len(sizes) >= NO_CHANCE and reading.is_legal(reading.packed):
        return reading.moves.fault(0, _NEVER_CHANGES)
    return None


def _is_legal_without_disks(reading: Reading, places: NDArray[np.intp]) -> bool:
    sizes = np.frombuffer(reading.sizes, np.uint8).copy()
    sizes[places] = NO_DISK
    return reading.is_legal(reading.packed, sizes.tobytes())


def disks_from_the_largest(reading: Reading, legal: int) -> UnreadableLog | None:
    """One or two wrong disks may fit that by chance."""
    if legal or len(reading.sizes) < FEWEST_LINES or NO_DISK in reading.sizes[:FEWEST_LINES]:
        return None
    named = bytes(range(reading.puzzle.disks, 0, -1))
    return reading.moves.fault(0, _FROM_THE_LARGEST) if _is_legal_renumbered(reading, named) else None


def disks_by_their_width(reading: Reading, legal: int) -> UnreadableLog | None:
    """Such as 1, 3 and 5, or 10, 20 and 30. One number that is out of place is only a wrong disk."""
    named = bytes(sorted(set(reading.sizes) - {NO_DISK}))
    has_gaps = all(larger - smaller > 1 for smaller, larger in pairwise(named))
    if len(named) != reading.puzzle.disks or not has_gaps or sum(map(ne, named, count(1))) < 2:
        return None
    return reading.moves.fault(legal, _OTHER_NUMBERS) if _is_legal_renumbered(reading, named) else None


def _is_legal_renumbered(reading: Reading, named: bytes) -> bool:
    """`named` has the log's number for each disk, from the smallest up."""
    sizes = reading.sizes.translate(bytes.maketrans(named, bytes(range(1, len(named) + 1))))
    return reading.is_legal(reading.packed, sizes)
