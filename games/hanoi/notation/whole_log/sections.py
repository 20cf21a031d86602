"""Headings that count 1, 2, 3 … above groups of moves are no moves, whatever they say."""

import re
from collections import defaultdict

import numpy as np

from ..lines.shapes import FEWEST_LINES, Shape
from .layout import Layout

_OPENING = re.compile(r"(\D*)(\d{1,3})(?!\d)")  # Of a line: its first number, and the words before that.
_WORD = re.compile(r"[^\W\d_]{2}")
_ORDER_FOR_ONE_DISK = re.compile("Mw*[DK](?![,w]*[9DP])")  # Not "Move disk 1 and disk 2"


def numbered_headings(layout: Layout) -> set[int]:
    """The places on their lines."""
    for series in _series(layout):
        if headings := _headings_among(series, layout):
            return set(layout.log.on(np.array(headings)).tolist())
    return set()


def is_an_order(shape: Shape) -> bool:
    """Such as "Move the largest disk", which can head one move and no more."""
    return bool(_ORDER_FOR_ONE_DISK.search(shape.sketch))


def _series(layout: Layout) -> list[list[int]]:
    """Lines with words, that open alike and count on from the last 1 above the moves."""
    lines, quotes = layout.log.lines, layout.log.quoted()
    others = np.setdiff1d(lines, lines[layout.run])
    alike: dict[str, list[int]] = defaultdict(list)
    for line, at in zip(others.tolist(), lines.searchsorted(others), strict=True):
        if _WORD.search(quotes[at]) and (opening := _OPENING.match(quotes[at])):
            words, number = opening[1], int(opening[2])
            if number == 1 and at < layout.moves[0]:
                alike[words] = [line]
            elif alike[words] and number == len(alike[words]) + 1:
                alike[words].append(line)
    return [series for series in alike.values() if len(series) >= FEWEST_LINES]


def _headings_among(series: list[int], layout: Layout) -> list[int]:
    """A line with no move under it is none, since it may be half a move. Nor is a label on nearly every move."""
    log = layout.log
    groups = np.diff(log.lines[layout.run].searchsorted(series), append=len(layout.run))
    moves_under = dict(zip(series, groups.tolist(), strict=True))
    are_moves = set(series) & set(log.lines[layout.moves].tolist())
    headings = [line for line in series if moves_under[line] and line not in are_moves]
    orders = log.lines[log.where(lambda statement: is_an_order(statement.shape))]
    has_enough = len(headings) + len(are_moves) >= FEWEST_LINES
    are_groups = groups.sum() > 1.5 * len(series) and groups.max() >= FEWEST_LINES
    orders_fit = all(moves_under[line] == 1 for line in headings if line in orders)
    return headings if has_enough and are_groups and orders_fit else []
