"""A program may print a clock or its settings with each move. On one line they could be a move, a plan or a position."""

import re
from collections import Counter

from .positions import TOWER_NOUNS

_FEWEST = 3  # Times or lines. Fewer show no habit.
_TIMES_A_MINUTE = 3
_SHORT_TIME = re.compile(r"(?<!\d)(?<!\d:) (\d{1,3}+) : ([0-5]\d) (?!:?\d)", re.VERBOSE)
_NUMBER = re.compile(r"\d+")
_PLURAL = rf"(?:dis[kc]|ring|{TOWER_NOUNS})s"
_READOUT = re.compile(
    rf"""(?P<label> ^\ * (?:state|position|{_PLURAL}): ) (?=\W*+0?\w\W++0?\w\W*$)   # Pegs: 1 3
    | (?<!\w\() \b{_PLURAL} \ ?[=:]\ ? \d++                                  # disks=3, but not in a call
    | [(\[] \d++\ {_PLURAL} [)\]]                                            # (3 disks)""",
    re.IGNORECASE | re.VERBOSE,
)


def find_readouts(lines: list[str], largest_value: int) -> re.Pattern[str] | None:
    """A pattern for those that this log has. No tower and no disk has a number over `largest_value`.

    >>> find_readouts(["00:04 1 2", "00:09 1 3", "00:15 2 3"], 3).sub("", "01:02 2 3")
    ' 2 3'
    """
    patterns = _unchanging_readouts([line for line in lines if line.strip()])
    times = [(int(minute), int(second)) for minute, second in _SHORT_TIME.findall("\n".join(lines))]
    if _are_a_clock(times, largest_value):
        patterns.append(_SHORT_TIME.pattern)
    return re.compile("|".join(patterns), re.VERBOSE) if patterns else None


def _unchanging_readouts(lines: list[str]) -> list[str]:
    """The patterns of those that over two thirds of the lines have. In a trace or a position, the number changes."""
    uses = Counter(pattern for line in lines for pattern in set(map(_pattern_of, _READOUT.finditer(line))))
    wordings = [_NUMBER.sub("", pattern) for pattern in uses]
    usual = (pattern for pattern, count in uses.items() if count >= _FEWEST and 3 * count > 2 * len(lines))
    return sorted(pattern for pattern in usual if wordings.count(_NUMBER.sub("", pattern)) == 1)


def _pattern_of(readout: re.Match[str]) -> str:
    """A move may follow a label at once, but "disks=3" is not the start of "disks=30"."""
    return re.escape(readout[0]) + ("" if readout["label"] else r"(?!\d)")


def _are_a_clock(times: list[tuple[int, int]], largest_value: int) -> bool:
    """Otherwise "01:03" may be two towers, or a step and a disk in either order."""
    if len(times) < _FEWEST:
        return False
    minutes, seconds = map(list, zip(*times, strict=True))
    minutes_pass_slowly = minutes == sorted(minutes) and _TIMES_A_MINUTE * len(set(minutes)) <= len(times)
    are_too_large = 2 * sum(second > largest_value for second in seconds) > len(times)
    return minutes_pass_slowly or (are_too_large and seconds != list(range(1, len(times) + 1)))
