"""A program may open each move with its progress, as in "2/7 A -> B". One such line could be a move from 2 to 7."""

import re
from collections.abc import Callable
from itertools import islice, pairwise
from typing import NamedTuple

_PROGRESS = re.compile(
    r"""(?P<before> (?: ^ | (?P<joiner>[,;]\ ) ) [\ \t]*+ ) (?:[-*]\ )?
    (?P<word> (?: (?!(?i:dis[kc])) [^\W\d]{2,20}+ )? ) \ *+ \#?
    (?P<step>\d{1,7}+) \ ?/\ ? (?P<total>\d{1,7}+) [.,]? (?:\ -)? (?=[\ \t]++\S)""",
    re.VERBOSE | re.MULTILINE,
)
_MOST_TRIED, _STEPS_COMPARED = 60, 4


class Progress(NamedTuple):
    word: str  # For a step, if the log has one.
    least_total: int  # A smaller one may be a tower, or the number of disks.

    def as_steps(self, text: str) -> str:
        """The rest of the text keeps its place.

        >>> Progress("Zug", 4).as_steps("Zug 2/7 1 2")
        '2.      1 2'
        """
        return _PROGRESS.sub(self._as_a_step, text)

    def _as_a_step(self, found: re.Match[str]) -> str:
        if found["word"] != self.word or int(found["total"]) < self.least_total:
            return found[0]
        return f"{found['before']}{found['step']}.".ljust(len(found[0]))


def find_progress(
    lines: list[str], least_total: int, may_be_a_move: Callable[[str], bool]
) -> Progress | None:
    text = "\n".join(lines)
    openings = list(islice(_PROGRESS.finditer(text), _MOST_TRIED))
    ends = [*(opening.start() for opening in openings), len(text)][1:]
    rests = {one: text[one.end() : end].partition("\n")[0] for one, end in zip(openings, ends, strict=True)}
    steps = [one for one in openings if int(one["total"]) >= least_total and may_be_a_move(rests[one])]
    first = steps[:_STEPS_COMPARED]
    if len({rests[one] for one in first}) < 2:
        return None  # A judge prints "Case 1/5 AC" again and again.
    if first[0]["joiner"]:
        return None  # After a move on its line, "1/7" is that move's own.
    if sum(may_be_a_move(line) for line in lines if not _PROGRESS.search(line)) > len(steps):
        return None  # They are headings among the moves.
    steps_rise = all(int(one["step"]) < int(following["step"]) for one, following in pairwise(first))
    words = {one["word"] for one in first}
    return Progress(words.pop(), least_total) if steps_rise and len(words) == 1 else None
