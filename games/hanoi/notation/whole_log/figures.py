"""A judge prints scores and other figures round the moves. Their values show that they are no move, in any language."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..lines.shapes import FEWEST_LINES, SAMPLE
from ..lines.statements import Statement, Statements
from ..words.signs import Sign
from .layout import Layout
from .towers import is_far_off

_FIGURES = Statement(is_suspect=True, mark="figures")  # A stop, which no check takes for a slip.
_WORDS = (Sign.UNKNOWN, Sign.COUNT, Sign.OPTIMUM)
_OF_A_MOVE = (Sign.NAME, Sign.STEP, Sign.VERB, Sign.DISK_NOUN, Sign.MISSING)


class _Routes(NamedTuple):
    towers: set[int | str]
    have_a_slash: bool


def without_figures(layout: Layout) -> Layout:
    if not layout.repeats or len(layout.rows) == 1:
        return layout
    log, near = layout.log, layout.log.at(layout.reach)
    edges = np.union1d(near.lines[:SAMPLE], near.lines[-SAMPLE:])
    routes = _usual_routes(layout)
    lines = [line for line in edges if _has_only_figures(log.line(line), layout, routes)]
    if not lines:
        return layout
    run = log.lines[layout.run]
    run = run[~np.isin(run, lines)]  # Among bare moves, "Score: 7/7" has their shape.
    if len(run) < FEWEST_LINES:
        return layout
    usual = _words_of(log.line(run[0])) | _words_of(log.line(run[-1]))
    outside = [
        line for line in lines if not run[0] < line < run[-1] and _stands_out(log.line(line), usual, layout)
    ]
    if not outside:
        return layout
    order = log.order.copy()
    order[log.on(np.array(outside))] = len(log.distinct)
    rest = replace(log, distinct=[*log.distinct, _FIGURES], quotes=[*log.quotes, ""], order=order)
    return Layout(rest, layout.tower_count)


def _has_only_figures(line: Statements, layout: Layout, routes: _Routes) -> bool:
    """Two numbers or more that are no route, and nothing else that a move may have."""
    if len(line) > SAMPLE or any(part.shape.is_worded or part.shape.has(*_OF_A_MOVE) for part in line):
        return False
    with_values = [part for part in line if part.values]
    if not with_values or _may_open_with_a_move(with_values[0], layout):
        return False
    if not layout.main.is_plain and any(layout.is_like_main(part.shape) for part in with_values):
        return False
    return all(len(part.values) > 1 and _is_no_route(part, layout, routes) for part in with_values)


def _may_open_with_a_move(figures: Statement, layout: Layout) -> bool:
    """With the next step, or with numbers to which a score is joined."""
    if figures.has_a_slash:
        return len(figures.values) > 2 and figures.shape.sketch.startswith(Sign.NUMBER)
    return figures.values[0] == len(layout.run) + 1


def _usual_routes(layout: Layout) -> _Routes:
    """From the middle moves, since those at the ends may be figures themselves."""
    middle = len(layout.run) // 2
    moves = layout.log.at(layout.run[middle - 1 : middle + 2])
    towers = {end for move in moves for end in layout.values_of(move).route}
    return _Routes(towers.union(range(1, layout.tower_count + 1)), any(move.has_a_slash for move in moves))


def _is_no_route(figures: Statement, layout: Layout, routes: _Routes) -> bool:
    """A pair with one tower may be a move with a slip."""
    is_a_score = figures.has_a_slash and not routes.have_a_slash
    is_prose = Sign.UNKNOWN in figures.shape.core and Sign.NAME in layout.main.slots
    if is_a_score or is_prose:
        return all(len(routes.towers.intersection(pair)) < 2 for pair in pairwise(figures.values))
    return routes.towers.isdisjoint(figures.values) and is_far_off(figures.values, layout.tower_count)


def _stands_out(line: Statements, usual_words: set[str], layout: Layout) -> bool:
    """By a word that the moves lack, or as a score among moves that are more than two numbers."""
    is_a_score = layout.main.slots != "99" and any(part.has_a_slash for part in line)
    return is_a_score or bool(_words_of(line) - usual_words)


def _words_of(line: Statements) -> set[str]:
    signs = (zip(shape.sketch, shape.text.split(), strict=False) for shape in line.shapes())
    return {word for words in signs for sign, word in words if sign in _WORDS}
