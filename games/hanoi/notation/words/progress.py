"""A program may open each move with its progress, as in "2/7 A -> B". One such line could be a move from 2 to 7."""

import re
from itertools import pairwise

_PROGRESS = r"""
    (?P<before> (?:^|[,;]\ ) \ *+ ) (?:[-*]\ )? (?P<word>{word}) \ *+ \#?
    (?P<step>\d{{1,7}}+) \ ?/\ ? (?P<total>{total}) [.,]? (?:\ -)? (?= [\ \t]++ (?P<after>\S.{{,80}}) )"""
_STEPS_COMPARED = 4  # Disks, as in "Disk 1/7", do not rise for so long.


def _pattern(word: str, total: str) -> re.Pattern[str]:
    return re.compile(_PROGRESS.format(word=word, total=total), re.VERBOSE | re.MULTILINE)


_ANY_PROGRESS = _pattern(word=r"(?:[^\W\d]{2,20}+)?", total=r"\d{1,7}+")


def find_progress(lines: list[str], tower_count: int) -> re.Pattern[str] | None:
    """From a line's start, the steps rise towards one total that is no tower, and the text after them varies."""
    found = list(_ANY_PROGRESS.finditer("\n".join(lines)))[:_STEPS_COMPARED]
    forms = {one.group("word", "total") for one in found}
    if len(forms) != 1 or len({one["after"] for one in found}) < 2 or found[0]["before"].strip():
        return None
    word, total = forms.pop()
    steps_rise = all(int(one["step"]) < int(following["step"]) for one, following in pairwise(found))
    return _pattern(word, total) if steps_rise and int(total) > tower_count else None


def as_plain_steps(text: str, progress: re.Pattern[str]) -> str:
    """
    >>> as_plain_steps("Zug 2/7 1 2", find_progress(["Zug 1/7 1 3", "Zug 2/7 1 2"], 3))
    '2.      1 2'
    """
    return progress.sub(lambda found: f"{found['before']}{found['step']}.".ljust(len(found[0])), text)
