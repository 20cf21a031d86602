"""A position on one line, such as "Torre A: 3 2  Torre B:  Torre C: 1". Its labels are known by holding each disk once."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .positions import WORD_FOR_EMPTY, are_all_disks, disk_pattern

_LABEL = r"""(?<!\w) (?![Dd]is[kc]:)
    (?: [^\W\d]{3,20}\ \w | [^\W\d]\w{0,20} | \d(?=:) ) \ ?[:=](?!>)   # "Peg 1:", "A =" or "1:"
    """
_EMPTY = r"(?i:empty|none|nil)\b"
_DISKS = rf"""(?:{WORD_FOR_EMPTY})?
    (?> \d(?!:) | [\ \t\v,.;|_·∅()\[\]{{}}] | [-–—](?![-–—]*>) | [a-z]{{1,9}}(?=\(\[) | {_EMPTY} ){{0,400}}+"""
_TOWER = re.compile(rf"(?P<label>{_LABEL}) (?P<disks>{_DISKS})", re.VERBOSE)
_OPENING = r"""(?: (?:[-=]>|[-–—→:,]) \ {0,9}                              # A sign joins it to the move,
    | (?:^|(?<=\ \ |\|\ )|(?<=[\t(])) [^\W\d]{3,20}: \ {0,9} )?   # or it has a label such as "State:".
    """
_LONGEST_LINE = 1000
_MOST_LINES = 0.8

Labels = tuple[str, ...]


class Drawing(NamedTuple):
    pattern: re.Pattern[str]  # Each tower's disks are a group.
    disks: int

    def blanked_in(self, text: str) -> str:
        return self.pattern.sub(self._blanked, text)

    def _blanked(self, position: re.Match[str]) -> str:
        """A move or its step may follow the last tower's disks."""
        towers = position.groups()
        if not (on_each := _disks_on_each(towers, self.disks)):
            return position[0]
        return towers[-1][_end_of_the_last(towers, on_each[-1], self.disks) :].rjust(len(position[0]))


def find_drawing(lines: list[str], disks: int, tower_count: int) -> Drawing | None:
    """It takes two positions, and a tower of several disks. The fields of a move have one value each."""
    found: dict[Labels, list[list[int]]] = defaultdict(list)
    for line in lines:
        for labels, towers in _rows_of_towers(line[:_LONGEST_LINE], tower_count):
            found[labels].append(list(map(len, _disks_on_each(towers, disks))))
    # Of two rows that overlap, the earlier may start with a label such as "State:".
    labels = max(reversed(found), key=lambda labels: sum(map(bool, found[labels])), default=())
    whole = list(filter(None, found[labels]))
    if len(whole) < max(2, _MOST_LINES * len(found[labels])):  # "step=13 from=0 to=2" is whole by chance.
        return None
    if not any(max(heights) > 1 and 0 in heights for heights in whole):
        return None
    if not labels[0]:
        return Drawing(_unlabelled(labels[1], tower_count), disks)
    each = "".join(f"{re.escape(label)} ({_DISKS})" for label in labels)
    return Drawing(re.compile(rf"{_OPENING} (?<!\w) {each}", re.VERBOSE), disks)


def _unlabelled(divider: str, tower_count: int) -> re.Pattern[str]:
    """Such as "3 2 | | 1", alone or after a gap at the end of a line."""
    towers = re.escape(divider).join([r"([-\d\ ,.]{0,400}+)"] * tower_count)
    return re.compile(rf"(?: ^ | (?<=\S\ \ ) | (?<=\t) ) {towers} $", re.VERBOSE)


def _rows_of_towers(line: str, tower_count: int) -> Iterator[tuple[Labels, list[str]]]:
    for divider in filter(line.__contains__, "|/"):
        if position := _unlabelled(divider, tower_count).search(line):
            yield ("", divider), list(position.groups())
    towers = list(_TOWER.finditer(line))
    for at in range(len(towers) - tower_count + 1):
        row = towers[at : at + tower_count]
        labels = tuple(tower["label"] for tower in row)
        has_no_gap = sum(len(tower[0]) for tower in row) == row[-1].end() - row[0].start()
        if has_no_gap and len(set(labels)) == tower_count:
            yield labels, [tower["disks"] for tower in row]


def _disks_on_each(towers: Sequence[str], disks: int) -> list[list[re.Match[str]]]:
    """Empty, unless each disk comes once. The last tower takes those that are left."""
    *others, last = (list(re.finditer(disk_pattern(disks), tower)) for tower in towers)
    on_each = [*others, last[: max(disks - sum(map(len, others)), 0)]]
    sizes = [disk[0] for tower in on_each for disk in tower]
    return on_each if len(sizes) == disks and are_all_disks(sizes) else []


def _end_of_the_last(towers: Sequence[str], own: list[re.Match[str]], disks: int) -> int:
    """After its own disks, its empty places and its bracket."""
    zeros = disks - len(own) if re.search(r"\b0", "".join(towers[:-1])) else 0
    ending = rf"""(?:^{WORD_FOR_EMPTY})? (?: \ *[a-z]*[(\[{{]+ (?=[\ ,0]*[)\]}}]) )? (?:[\ ,]*0){{0,{zeros}}}
        (?: [\ ,]*[-–—._·∅] | \ *{_EMPTY} )* (?:[\ ,]*[)\]}}])*"""
    end = re.compile(ending, re.VERBOSE).match(towers[-1], own[-1].end() if own else 0)
    return end.end() if end else 0
