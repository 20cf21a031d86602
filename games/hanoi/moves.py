"""Moves, and their packed form: two bytes each, source then target, counted from 1."""

from collections.abc import Iterable, Iterator
from itertools import chain

Move = tuple[int, int]

MAX_MOVES = 4_194_304
MAX_LOG_BYTES = 64 * 1024 * 1024


def pack_moves(moves: Iterable[Move]) -> bytes:
    return bytes(chain.from_iterable(moves))


def unpack_moves(packed: bytes) -> Iterator[Move]:
    """
    >>> list(unpack_moves(pack_moves([(1, 3), (1, 2)])))
    [(1, 3), (1, 2)]
    """
    return zip(packed[::2], packed[1::2], strict=True)


def write_log(moves: Iterable[Move]) -> str:
    return "".join(f"{source}-{target}\n" for source, target in moves)
