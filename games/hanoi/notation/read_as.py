"""How a log was understood, so that no guess is silent."""

import re
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..board import NO_DISK
from ..puzzle import Puzzle
from .lines.shapes import BIG
from .lines.statements import Statements
from .text import in_quotes

_MOST_RANGES = 20
_BRACKET_OF_THE_LIST = re.compile(r"^\[ ?(?=[\[({])")


@dataclass(frozen=True)
class ReadAs:
    line: int  # Of the first move, which the next two give.
    written: str
    understood: str
    towers: dict[str, int]  # The log's names for them.
    are_towers_guessed: bool  # Their names have no order.
    answer_mark: str | None  # What a longer reply has before its answer.
    passed_over: list[tuple[int, int]]  # The first ranges of lines that hold no move.
    lines_passed_over: int
    json_key: str | None = None  # Of the string that holds the log, in a JSON document.

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "passed_over": [list(lines) for lines in self.passed_over],
            "summary": str(self),
        }

    def __str__(self) -> str:
        first = f"Line {self.line:,}, {in_quotes(self.written)}, was read as {self.understood}."
        mark = self.answer_mark and f"The answer was taken from after “{self.answer_mark}”."
        string = None if self.json_key is None else taken_from(self.json_key)
        return " ".join(filter(None, (string, mark, first, self._of_towers(), self._of_lines())))

    def _of_towers(self) -> str:
        names = ", ".join(f"{name} is tower {number}" for name, number in self.towers.items())
        if self.are_towers_guessed:
            return f"The names have no order, so this is a guess from where the log starts and ends: {names}."
        if self.towers.get("0") == 1:
            return "The log counts its towers from 0."
        is_usual = all(name.upper() in (str(at), chr(ord("A") + at - 1)) for name, at in self.towers.items())
        return "" if is_usual else f"In this log, {names}."

    def _of_lines(self) -> str:
        ranges = ", ".join(f"{a}" if a == b else f"{a}–{b}" for a, b in self.passed_over)
        if self.lines_passed_over > 1:
            is_cut = len(self.passed_over) == _MOST_RANGES
            count = f"{self.lines_passed_over:,} lines, among them" if is_cut else "lines"
            return f"Passed over: {count} {ranges}."
        return ranges and f"Passed over: line {ranges}."


def taken_from(json_key: str) -> str:
    """A document that is only a string has no key."""
    string = f"the JSON field “{json_key}”" if json_key else "between the quotes"
    return f"The log was taken from {string}, and line numbers count the \\n in it."


def first_written(moves: Statements) -> str:
    return _BRACKET_OF_THE_LIST.sub("", moves.quote(0).strip(",."))


def names_on_board(towers: dict[int | str, int], puzzle: Puzzle) -> dict[str, int]:
    in_order = sorted(towers.items(), key=lambda tower: tower[1])
    return {str(name): at for name, at in in_order if 1 <= at <= puzzle.rules.tower_count}


def in_words(source: int, target: int, disk: int, puzzle: Puzzle) -> str:
    towers = range(1, puzzle.rules.tower_count + 1)
    ends = (f"tower {at}" if at in towers else "a tower that is not on the board" for at in (source, target))
    what = {NO_DISK: "a move", BIG: "a disk that is not in the puzzle"}.get(disk, f"disk {disk}")
    return f"{what} from {' to '.join(ends)}"


def passed_over(log: Statements, moves: Statements) -> tuple[list[tuple[int, int]], int]:
    """The first ranges of lines that hold something and no move, and how many such lines there are."""
    if len(moves) == len(log):
        return [], 0
    is_idle = np.zeros(int(log.lines[-1]) + 1, bool)
    is_idle[log.lines[np.array([not s.is_punctuation for s in log.distinct])[log.order]]] = True
    is_idle[moves.lines] = False
    idle = np.flatnonzero(is_idle).astype(np.uint32)
    ranges: list[tuple[int, int]] = []
    rest = idle
    while len(rest) and len(ranges) < _MOST_RANGES:
        next_move = moves.lines[moves.lines.searchsorted(rest[0]) :][:1]
        end = rest.searchsorted(next_move[0]) if len(next_move) else len(rest)
        ranges.append((int(rest[0]), int(rest[end - 1])))
        rest = rest[end:]
    return ranges, len(idle)
