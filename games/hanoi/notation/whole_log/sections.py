"""Lines that count 1, 2, 3 … above groups of moves are headings, in any language."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import log2

import numpy as np

from ..lines.shapes import ARTICLES, FEWEST_LINES, VALUE
from ..lines.statements import Statement, Statements
from ..words.grammar import JOINED
from ..words.signs import Sign
from ..words.tokens import usual_number, usual_route
from .layout import Layout, Route
from .numbering import is_a_classic_par

HEADING = Statement(mark="section")
_LARGE_GROUP = 3  # Moves: those that carry two disks.
_SMALL_AVERAGE = 1.5  # Moves to a line. Such lines are labels or running counts.
_OPENING = re.compile(r"(\D*)(\d{1,3})(?!\d)")  # Of a line: its first number, and the words before that.
_WORD = re.compile(r"[^\W\d_]{2}|\bn ?= ?\d")
_MOVES_ONE_DISK = re.compile(
    r"""Mw*[DK] (?! [,w]*[9DP] | w*H )   # Move the largest disk; not "disk 1 and disk 2" or "the disk stack"
    | [:.)-]D[FT>O]                    # Disk 1 to C
    | [:.)-]D[:,(][9A][T>][9A]         # Disk 1: A -> C
    | [9A][T>][9A]\(D                  # A -> C (disk 1)""",
    re.VERBOSE,
)
_NO_HEADING = re.compile(
    r"""^(?!w+99$) w*[9S][-,:.)(]* [9A][9A,()]*$   # Group 3: 2 1; not "stage 1/3"
    | [9A][T>]$                                  # B ->""",
    re.VERBOSE,
)
_TWO_NAMES = re.compile(r"(?<![A,])A[w,]{0,3}A(?!A)")  # von A nach B
_VALUE = re.compile("([FT]?)([9ADS])")  # With any "from" or "to".


def find_sections(layout: Layout) -> dict[int, Statement]:
    """What to read in each place of the first series that fits: a HEADING, or a move with its number as a step."""
    found = next(filter(None, (_sections_of(series, layout) for series in _series(layout))), {})
    if not found:
        return {}
    headings = {layout.log[at] for at in found if found[at] == HEADING}
    repeats, lines = layout.log.where(headings.__contains__), layout.log.lines
    in_a_summary = repeats[lines[repeats] > lines[layout.run[-1]] + 1].tolist()
    return found | dict.fromkeys(in_a_summary, HEADING)


def moves_one_disk(line: Statement) -> bool:
    """So it may be a move, or half of one."""
    return bool(_MOVES_ONE_DISK.search(line.shape.sketch))


def announces(heading: Statement, move: Statement, layout: Layout) -> bool:
    """Whether the towers and the disk that it names are the move's. Disk 1 gets no heading."""
    route, disk, _ = layout.values_of(move)
    source, target = map(usual_number, route)
    if not layout.main.names_a_disk:
        # The largest, even if the log has a move too many or too few.
        disk = round(log2(len(layout.run) + 1))
    slots = _VALUE.findall(heading.shape.sketch)
    for (word, sign), value in zip(reversed(slots), reversed(heading.values), strict=False):
        if sign == Sign.DISK and moves_one_disk(heading):
            if value == 1 or value != disk:
                return False
        elif word or (sign == Sign.NAME and value not in ARTICLES):
            ends = {"F": [source], "T": [target]}.get(word, [source, target])
            if value not in route and usual_number(value) == 0:
                continue  # A word that is no tower.
            if usual_number(value) not in ends:
                return False
    return not _NO_HEADING.search(heading.shape.sketch)


def _series(layout: Layout) -> list[list[int]]:
    """Lines with words, that open alike and count on from the last 1 above the moves.

    Lines that differ only in numbers over 100 share one quote, so a series ends there.
    """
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
    log, moves = layout.log, set(layout.moves.tolist())
    _, *groups = np.split(layout.run, log.lines[layout.run].searchsorted(series))
    sizes = [len(group) for group in groups]
    if np.mean(sizes) <= _SMALL_AVERAGE or max(sizes) < _LARGE_GROUP:
        return {}
    found: dict[int, Statement] = {}
    for line, group in zip(series, map(log.at, groups), strict=True):
        places = log.on(np.array([line])).tolist()
        as_moves = moves.intersection(places)
        if len(group):
            for at in places:
                is_a_heading = _is_only_a_heading if at in as_moves else _can_head
                if not is_a_heading(log[at], group, layout):
                    return {}
                found[at] = HEADING
        elif as_moves:
            found |= {at: _with_a_step(log[at]) if at == places[0] else log[at] for at in as_moves}
        elif any(moves_one_disk(log[at]) for at in places):
            return {}
    return found if len(set(log.lines[list(found)])) >= FEWEST_LINES else {}


def _can_head(line: Statement, group: Statements, layout: Layout) -> bool:
    """Any route in it must be the whole group's, or it may be the group's first move."""
    if _NO_HEADING.search(line.shape.sketch) or _is_another_move(line, group, layout):
        return False
    if not all(_is_the_way_of(group, route, layout) for route in _routes_in(line, layout)):
        return False
    return announces(line, group[0], layout) if len(group) == 1 else not moves_one_disk(line)


def _is_another_move(line: Statement, group: Statements, layout: Layout) -> bool:
    """It has the moves' own unknown words, perhaps cut short, and does not just repeat the one move under it."""
    words, values = layout.main.words_after_bullet[:-1], group[0].values_after_bullet
    is_repeated = len(group) == 1 and line.values[-len(values) :] == values
    return layout.main.unknown_words > 1 and " ".join(words) in line.shape.text and not is_repeated


def _is_only_a_heading(line: Statement, group: Statements, layout: Layout) -> bool:
    """It reads as a move, but has the whole group's route, or no tower as "Phase 2 - 1 move" has."""
    if not (line.shape.is_worded or Sign.NAME in line.shape.slots) and Sign.NAME in layout.main.slots:
        return line.shape.unknown_words > 0 and not line.shape.sketch.endswith(("99", "9-9"))
    if len(group) > 1 and layout.is_like_main(line.shape):
        return False  # The group's first move may stand beside its label.
    return _is_the_way_of(group, layout.values_of(line).route, layout) and _can_head(line, group, layout)


def _is_the_way_of(group: Statements, route: Route, layout: Layout) -> bool:
    """From where its 1, 3, 7 … moves start to where they end."""
    ends = layout.values_of(group[0]).route[0], layout.values_of(group[-1]).route[1]
    return usual_route(route) == usual_route(ends) and is_a_classic_par(len(group))


def _routes_in(line: Statement, layout: Layout) -> Iterator[Route]:
    """Numbers are no route among towers with letters, nor in "moves 1-3" or "disks 1-2"."""
    sketch = line.shape.sketch
    # From the end, since a statement keeps only its last values.
    slots = list(zip(reversed(list(VALUE.finditer(sketch))), reversed(line.values), strict=False))
    for pair in (*JOINED.finditer(sketch), *_TWO_NAMES.finditer(sketch)):
        is_of_names = Sign.NAME in pair[0]
        is_a_range = sketch[: pair.start()].endswith((Sign.COUNT, Sign.PLURAL))
        if is_of_names or not (is_a_range or Sign.NAME in layout.main.slots):
            towers = [
                value for slot, value in slots if slot[0] in "9A" and slot.start() in range(*pair.span())
            ]
            yield tuple(towers if pair[0].startswith(Sign.TO) else reversed(towers))


def _with_a_step(move: Statement) -> Statement:
    """The 2 of "Phase 2: move it from A to C" is no disk."""
    shape = move.shape
    if len(shape.slots) < 3 or shape.slots[0] != Sign.NUMBER:
        return move
    sketch, text, slots = (
        signs.replace(Sign.NUMBER, Sign.STEP, 1) for signs in (shape.sketch, shape.text, shape.slots)
    )
    return move._replace(shape=shape._replace(sketch=sketch, text=text, slots=slots))
