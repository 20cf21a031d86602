"""How a log was understood, so that no guess is silent."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .statements import Statements

_MOST_RANGES = 20


@dataclass(frozen=True)
class ReadAs:
    line: int  # Of the first move, which the next two give.
    written: str
    understood: str
    towers: dict[str, int]  # The log's names for them.
    passed_over: list[tuple[int, int]]  # The first ranges of lines that hold no move.
    lines_passed_over: int

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "passed_over": [list(lines) for lines in self.passed_over],
            "summary": str(self),
        }

    def __str__(self) -> str:
        sentences = [f"Line {self.line:,}, “{self.written}”, was read as {self.understood}."]
        if renamed := [f"{name} is {number}" for name, number in self.towers.items() if name != str(number)]:
            sentences.append(f"Of the towers, {', '.join(renamed)}.")
        if self.passed_over:
            ranges = [f"{a}" if a == b else f"{a}–{b}" for a, b in self.passed_over]
            more = f" and more, {self.lines_passed_over:,} in all" * (len(ranges) == _MOST_RANGES)
            sentences.append(
                f"Passed over: line{'s' * (self.lines_passed_over > 1)} {', '.join(ranges)}{more}."
            )
        return " ".join(sentences)


def passed_over(log: Statements, moves: NDArray[np.intp]) -> tuple[list[tuple[int, int]], int]:
    """The first ranges of lines that hold something and no move, and how many such lines there are."""
    if len(moves) == len(log.order):
        return [], 0
    is_idle = np.zeros(int(log.lines[-1]) + 1, bool)
    is_idle[log.lines[np.array([not s.is_punctuation for s in log.distinct])[log.order]]] = True
    move_lines = log.lines[moves]
    is_idle[move_lines] = False
    lines = np.flatnonzero(is_idle).astype(np.uint32)
    ranges: list[tuple[int, int]] = []
    start = 0
    while start < len(lines) and len(ranges) < _MOST_RANGES:
        next_move = move_lines[move_lines.searchsorted(lines[start]) :][:1]
        end = int(lines.searchsorted(next_move[0])) if len(next_move) else len(lines)
        ranges.append((int(lines[start]), int(lines[end - 1])))
        start = end
    return ranges, len(lines)
