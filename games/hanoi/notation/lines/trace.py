"""A trace of the recursion shows each call for one disk before its move: "hanoi(1, A, C, B) → A to C"."""

import re

from ..text import blank
from .shapes import FEWEST_LINES

_CALL = re.compile(
    r"""\b(?:[^\W\d]{3,20}\ )? `? (?!(?i:move))\b\w{1,40}+ \(1(?:,\ ?["']?\w+["']?){3}\)  # Call `hanoi(1, A, C, B)`
    [`$\ ]* (?:[:→]|-+>|\\rightarrow) (?=(?:.{,80}?(?<![A-Za-z])[A-Z\d](?![A-Za-z])){2})""",
    re.VERBOSE,
)


def is_a_trace(lines: list[str]) -> bool:
    """One such line alone may only explain the base case."""
    return sum(bool(_CALL.search(line)) for line in lines) >= FEWEST_LINES


def without_its_call(line: str) -> str | None:
    call = _CALL.search(line)
    return call and line[: call.start()] + blank(call) + line[call.end() :]
