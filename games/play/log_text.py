"""A stored log as text, without ever holding all of it."""

import zlib
from collections.abc import Iterator

from games.hanoi.moves import write_packed

_PIECE = 64 * 1024  # Of packed moves, which are two bytes each.


def log_pieces(stored: bytes) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    while not inflater.eof:
        packed = inflater.decompress(stored, _PIECE)
        if len(packed) < _PIECE and not inflater.eof:
            raise zlib.error("The stored log is cut short.")
        stored = inflater.unconsumed_tail
        yield write_packed(packed)
