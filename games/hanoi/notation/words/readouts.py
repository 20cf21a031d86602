"""A program may print a clock or its settings with each move. On one line they could be a move, a plan or a position."""

import re

from .positions import TOWER_NOUNS

_FEWEST = 3  # Times or lines. Fewer show no habit.
_SHORT_TIME = re.compile(r"(?<!\d)(?<!\d:) (\d{1,3}+) : ([0-5]\d) (?!:?\d)", re.VERBOSE)
_PLURAL = rf"(?:dis[kc]|ring|{TOWER_NOUNS})s"
_SETTING = re.compile(rf"(?ix) \b{_PLURAL} \ ?[=:]\ ? \d++ | [(\[] \d++\ {_PLURAL} [)\]]")
_LABEL = re.compile(rf"(?ix) ^\ *(?:state|position|{_PLURAL}):\ (?=\W*\w\b\W+\w\W*$)")  # Pegs: 1 3


def find_readouts(lines: list[str], largest_value: int) -> re.Pattern[str] | None:
    """Their pattern. No tower and no disk has a number over `largest_value`.

    >>> find_readouts(["00:04 1 2", "00:09 1 3", "00:15 2 3"], 3).sub("", "01:02 2 3")
    ' 2 3'
    """
    lines = [line for line in lines if line.strip()]
    patterns = _on_most(_LABEL, lines) or [rf"{text}(?!\d)" for text in _on_most(_SETTING, lines)]
    times = [(int(first), int(second)) for first, second in _SHORT_TIME.findall("\n".join(lines))]
    if _are_times(times, largest_value):
        patterns.append(_SHORT_TIME.pattern)
    return re.compile("|".join(patterns), re.VERBOSE) if patterns else None


def _on_most(pattern: re.Pattern[str], lines: list[str]) -> list[str]:
    """Its matches that come unchanged on over two thirds of the lines. In a trace, the number of disks changes."""
    found = [set(pattern.findall(line)) for line in lines]
    uses = {text: sum(text in on_a_line for on_a_line in found) for text in set().union(*found)}
    return [
        re.escape(text)
        for text, count in sorted(uses.items())
        if count >= _FEWEST and 3 * count > 2 * len(lines)
    ]


def _are_times(times: list[tuple[int, int]], largest_value: int) -> bool:
    """Rather than two towers, as "01:03" may be, or a step and a disk."""
    if len(times) < _FEWEST:
        return False
    minutes = [minute for minute, _ in times]
    minutes_pass_slowly = minutes == sorted(minutes) and _FEWEST * len(set(minutes)) <= len(times)
    return minutes_pass_slowly or 2 * sum(second > largest_value for _, second in times) > len(times)
