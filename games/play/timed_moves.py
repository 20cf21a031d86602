"""A live run's moves, each with its time, and the text that they are stored as."""

from collections.abc import Iterable
from typing import NamedTuple

from games.hanoi.moves import pack_moves


class TimedMove(NamedTuple):
    source: int
    target: int
    ms: int  # Since the start, by the server's clock.


def write_timed(moves: Iterable[TimedMove]) -> str:
    return "".join(f"{source}-{target}@{ms} " for source, target, ms in moves)


def read_timed(text: str) -> list[TimedMove]:
    numbers = list(map(int, text.replace("-", " ").replace("@", " ").split()))
    return list(map(TimedMove, numbers[::3], numbers[1::3], numbers[2::3]))


def packed_of(moves: Iterable[TimedMove]) -> bytes:
    return pack_moves(move[:2] for move in moves)
