"""Moves, and their packed form: two bytes each, source then target, counted from 1."""

from collections.abc import Iterable, Iterator
from itertools import chain

from .config import MAX_TOWERS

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


_LINES = {
    memoryview(bytes(move)).cast("H")[0]: write_log([move]).encode()
    for move in (
        (source, target) for source in range(1, MAX_TOWERS + 1) for target in range(1, MAX_TOWERS + 1)
    )
}


def write_packed(packed: bytes) -> bytes:
    """As `write_log`, but quick for millions of moves, and in pieces so that other threads get a turn.

    >>> write_packed(pack_moves([(1, 3), (12, 2)]))
    b'1-3\\n12-2\\n'
    """
    codes = memoryview(packed).cast("H")
    return b"".join(
        b"".join(map(_LINES.__getitem__, codes[i : i + 16_384])) for i in range(0, len(codes), 16_384)
    )
