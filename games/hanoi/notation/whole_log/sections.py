"""Lines that count 1, 2, 3 … above groups of moves are headings, in any language."""

import re
from collections import defaultdict

import numpy as np

from ..lines.shapes import ARTICLES, FEWEST_LINES
from ..lines.statements import Statement, Statements
from ..words.signs import Sign
from ..words.tokens import usual_number
from .layout import Layout
from .numbering import is_a_classic_par

HEADING = Statement(mark="section")
_LARGE_GROUP = 3  # Moves: those that carry two disks.
_SMALL_AVERAGE = 1.5  # Moves to a line. Such lines are labels or running counts.
_OPENING = re.compile(r"(\D*)(\d{1,3})(?!\d)")  # Of a line: its first number, and the words before that.
_WORD = re.compile(r"[^\W\d_]{2}")
_ORDER_FOR_ONE_DISK = re.compile("Mw*[DK](?![,w]*[9DP])")  # Not "Move disk 1 and disk 2"
_VALUE = re.compile("([FT]?)([9ADS])")  # With any "from" or "to".


def find_sections(layout: Layout) -> dict[int, Statement]:
    """What to read in each place of the first series that fits: a HEADING, or a move with its number as a step."""
    return next(filter(None, (_sections_of(series, layout) for series in _series(layout))), {})


def is_an_order(line: Statement) -> bool:
    """Such as "Move the largest disk", which may be half a move."""
    return bool(_ORDER_FOR_ONE_DISK.search(line.shape.sketch))


def announces(heading: Statement, move: Statement, layout: Layout) -> bool:
    """Whether the towers that it names are the move's, and so is the disk of an order. Disk 1 gets no heading."""
    route, disk, _ = layout.values_of(move)
    source, target = map(usual_number, route)
    slots = _VALUE.findall(heading.shape.sketch.rpartition(":")[2] or heading.shape.sketch)
    for (word, sign), value in zip(reversed(slots), reversed(heading.values), strict=False):
        if sign == Sign.DISK and is_an_order(heading):
            if value == 1 or (layout.main.names_a_disk and value != disk):
                return False
        elif word or (sign == Sign.NAME and value not in ARTICLES):
            ends = {"F": [source], "T": [target]}.get(word, [source, target])
            if value not in route and usual_number(value) == 0:
                continue  # A word that is no tower.
            if usual_number(value) not in ends:
                return False
    return True


def _series(layout: Layout) -> list[list[int]]:
    """Lines with words, that open alike and count on from the last 1 above the moves."""
    lines, quotes = layout.log.lines, layout.log.quoted()
    others = np.setdiff1d(lines, lines[layout.run])
    alike: dict[str, list[int]] = defaultdict(list)
    for line, at in zip(others.tolist(), lines.searchsorted(others), strict=True):
        if _WORD.search(quotes[at]) and (opening := _OPENING.match(quotes[at])):
            words, number = opening[1], int(opening[2])
            if number == 1 and at <= layout.moves[0]:
                alike[words] = [line]
            elif alike[words] and number == len(alike[words]) + 1:
                alike[words].append(line)
    return [series for series in alike.values() if len(series) >= FEWEST_LINES]


def _sections_of(series: list[int], layout: Layout) -> dict[int, Statement]:
    """A line with no move under it is left as it is, since it may be half a move."""
    log, moves = layout.log, set(layout.moves.tolist())
    _, *groups = np.split(layout.run, log.lines[layout.run].searchsorted(series))
    sizes = [len(group) for group in groups]
    if np.mean(sizes) <= _SMALL_AVERAGE or max(sizes) < _LARGE_GROUP:
        return {}
    found: dict[int, Statement] = {}
    for line, group in zip(series, map(log.at, groups), strict=True):
        places = log.on(np.array([line])).tolist()
        as_moves = moves.intersection(places)
        if not len(group):
            found |= {at: _with_a_step(log[at]) if at == places[0] else log[at] for at in as_moves}
        elif all((_sums_up if at in as_moves else _can_head)(log[at], group, layout) for at in places):
            found |= dict.fromkeys(places, HEADING)
        else:
            return {}
    return found if len(set(log.lines[list(found)])) >= FEWEST_LINES else {}


def _can_head(line: Statement, group: Statements, layout: Layout) -> bool:
    return announces(line, group[0], layout) if len(group) == 1 else not is_an_order(line)


def _sums_up(line: Statement, group: Statements, layout: Layout) -> bool:
    """It reads as a move, but has the whole group's route, or only figures as "Phase 2 - 1 move" has."""
    if not (line.shape.is_worded or Sign.NAME in line.shape.slots) and Sign.NAME in layout.main.slots:
        return line.shape.unknown_words > 0 and not line.shape.sketch.endswith(("99", "9-9"))
    if len(group) > 1 and layout.is_like_main(line.shape):
        return False  # The group's first move may stand beside its label.
    own, first, last = (layout.values_of(move).route for move in (line, group[0], group[-1]))
    route, whole = ([usual_number(name) for name in names] for names in (own, (first[0], last[1])))
    return all(route) and route == whole and is_a_classic_par(len(group))


def _with_a_step(move: Statement) -> Statement:
    """The 2 of "Phase 2: move it from A to C" is no disk."""
    shape = move.shape
    if len(shape.slots) < 3 or shape.slots[0] != Sign.NUMBER:
        return move
    sketch, text, slots = (
        signs.replace(Sign.NUMBER, Sign.STEP, 1) for signs in (shape.sketch, shape.text, shape.slots)
    )
    return move._replace(shape=shape._replace(sketch=sketch, text=text, slots=slots))
