"""A reply may only talk about a move. If an illegal log is legal without such moves, it is unreadable instead."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...positions import towers_in_use
from ..checks.faults import MAY_BE_PROSE
from ..lines.shapes import Shape
from ..lines.statements import Statement, Statements
from ..text import UnreadableLog, lines_at
from ..whole_log.layout import Layout
from ..whole_log.numbering import LONGEST_REPLY
from ..whole_log.towers import is_far_off
from ..words.marks import ANSWER_MARK
from ..words.positions import names_each_tower
from ..words.signs import Sign
from ..words.tidying import tidied
from .reading import NO_CHANCE, Reading

_MOST_GAPS = 20
_OWN_WORD = re.compile(r"[^\W\d]+|\*\*")  # Bold may make a heading.
_NUMBERED_TITLE = re.compile("w+9-9")  # Example 4-2
_ROUND_ANY_ANSWER = re.compile(r"(?i)^(enter\b.*?|moves|solution|output):")
_ANOTHER_ATTEMPT = "This may start another attempt, or a summary. Leave only the moves that are the answer."


class Omission(NamedTuple):
    at: int  # The move that the error quotes.
    places: int | slice | NDArray[np.intp]
    must_solve: bool = True  # It is not enough that the rest is legal.
    cause: str = MAY_BE_PROSE


def needless_moves(reading: Reading, legal: int) -> UnreadableLog | None:
    moves, route = reading.moves, reading.packed[2 * legal : 2 * legal + 2]
    remarks = _remarks(reading.layout, moves)
    is_in_prose = legal in remarks or moves.lines[legal] in reading.layout.prose
    may_be_input = not legal and _stands_out_at_the_top(reading.layout, moves[0].shape)
    if min(route) > reading.layout.tower_count and (is_in_prose or may_be_input):
        return moves.fault(legal, MAY_BE_PROSE)
    for omission in chain(
        _prose(reading, remarks),
        _discussed(reading, legal),
        _task(reading, legal),
        _title(reading, legal),
        _captions(reading),
        _figures(reading, legal),
        _other_attempts(reading, legal),
        _heading(reading, legal),
        _after_the_solution(reading, legal),
    ):
        packed = np.delete(np.frombuffer(reading.packed, np.uint16), omission.places).tobytes()
        sizes = np.delete(np.frombuffer(reading.sizes, np.uint8), omission.places).tobytes()
        if packed and reading.is_legal(packed, sizes, omission.must_solve):
            return moves.fault(omission.at, omission.cause)
    return None


def _stands_out_at_the_top(layout: Layout, first: Shape) -> bool:
    """Such as a list of the disks' weights."""
    return layout.repeats and not first.is_worded and first.slots != layout.main.slots


def _prose(reading: Reading, remarks: NDArray[np.intp]) -> Iterator[Omission]:
    layout, moves = reading.layout, reading.moves
    if len(remarks):
        yield Omission(remarks[0], remarks, must_solve=False)
    if len(reworded := moves.where(lambda move: move.shape in layout.reworded)):
        yield Omission(reworded[0], reworded)
    if _has_an_added_pair(reading):  # Then there are no headings, which the rest would look for.
        return
    unlike = moves.where(lambda move: move.shape != layout.main and not move.shape.is_plain)
    if layout.repeats and len(unlike) > 1:  # A heading such as "Phase 1 (A to B)" never comes alone.
        yield Omission(unlike[0], unlike, must_solve=not _follow_half_the_moves(unlike, moves))
    if layout.has_steps and not layout.is_numbered:  # A move with no step may be a heading or a position.
        unnumbered = moves.where(lambda move: move.shape != layout.main and not move.shape.names_a_disk)
        if len(unnumbered):
            yield Omission(unnumbered[0], unnumbered)


def _follow_half_the_moves(places: NDArray[np.intp], moves: Statements) -> bool:
    """They may be positions, if they have unknown words and no "move" or "from"."""
    if any(shape.has(Sign.VERB, Sign.FROM) or not shape.unknown_words for shape in moves.at(places).shapes()):
        return False
    others, runs = len(moves) - len(places), 1 + int(np.count_nonzero(np.diff(places) > 1))
    return NO_CHANCE <= others <= 2 * runs


def _has_an_added_pair(reading: Reading) -> bool:
    """Two moves directly between two steps, with no other words and not in bold. They repeat no steps beside them."""
    moves, main = reading.moves, reading.layout.main
    added = moves.where(lambda move: move.shape != main)
    if not (reading.layout.has_steps and len(added) == 2 and 0 < added[0] == added[1] - 1 < len(moves) - 2):
        return False
    has_no_gap = (np.diff(moves.lines[added[0] - 1 : added[1] + 2]) == 1).all()
    before, own, after = (
        reading.packed[2 * at : 2 * at + 4] for at in (added[0] - 2, added[0], added[0] + 2)
    )
    has_words = any(moves[at].shape.unknown_words or moves.quote(at).endswith("**") for at in added)
    return bool(has_no_gap) and own not in (before, after) and not has_words


def _discussed(reading: Reading, legal: int) -> Iterator[Omission]:
    """A move with a remark or other words may be the task, be taken back, or be explained after the solution."""
    layout, moves = reading.layout, reading.moves
    for at in sorted({0, max(legal - 1, 0), legal}):
        shape = moves[at].shape
        if moves[at].is_discussed or (shape in layout.reworded and layout.is_odd(shape)):
            yield Omission(at, at)
            if at == legal:
                yield Omission(at, slice(at, None))


def _task(reading: Reading, legal: int) -> Iterator[Omission]:
    """Such as "From: A, to: C" or "Source -> Target" above the moves, or "Ziel: A -> C" before or after them."""
    layout, moves, last = reading.layout, reading.moves, len(reading.moves) - 1
    start, goal = towers_in_use(reading.puzzle.start), towers_in_use(reading.puzzle.goal)
    if not last:
        return
    # Leaving out the last move mends no earlier one, and to find its line the whole log is decoded.
    for at, beside in [(0, 1), (last, last - 1)] if legal == last else [(0, 1)]:
        shape, (source, target) = moves[at].shape, reading.packed[2 * at : 2 * at + 2]
        if source not in start or goal != [target] or shape.names_a_disk:
            continue
        if at == 0 and layout.is_odd(shape) and not layout.is_variant(shape):
            yield Omission(at, at, must_solve=not layout.repeats)
        elif _is_set_apart(moves, at) or _words_round(reading, at) - _words_round(reading, beside):
            yield Omission(at, at)


def _is_set_apart(moves: Statements, at: int) -> bool:
    """Fields such as "From: A" and "To: C", with a wider gap under them than the moves have."""
    gaps = np.diff(moves.lines[:3])
    return at == 0 and len(gaps) > 1 and gaps[0] > gaps[1] and "F:" in moves[0].shape.sketch


def _title(reading: Reading, legal: int) -> Iterator[Omission]:
    """Above moves of another shape. A move with a gap between it and step 1 may be an example."""
    layout, shape, lines = reading.layout, reading.moves[0].shape, reading.moves.lines
    is_unlike_the_moves = layout.is_odd(shape) and layout.repeats and layout.main.core != "9-9"
    is_apart_from_the_steps = (
        layout.has_steps and layout.moves[1] == layout.run[0] and lines[0] + 1 < lines[1]
    )
    if is_apart_from_the_steps or (_NUMBERED_TITLE.match(shape.sketch) and is_unlike_the_moves):
        yield Omission(0, 0)


def _captions(reading: Reading) -> Iterator[Omission]:
    """Lines that name every tower in turn, as "1 2 3" does under each drawing."""
    moves, count = reading.moves, reading.layout.tower_count
    bare = moves.where(lambda move: not move.shape.is_worded)[:LONGEST_REPLY]
    played = lines_at(reading.data, np.unique(moves.lines[bare]))
    lines = [line for line, text in played if names_each_tower(text, count)]
    places = moves.on(np.array(lines, np.uint32))
    stand_out = reading.layout.main not in moves.at(places).shapes() or 3 * len(places) > len(moves)
    if len(lines) > 1 and stand_out:
        yield Omission(places[0], places)


def _figures(reading: Reading, legal: int) -> Iterator[Omission]:
    """Numbers round the moves, in a shape of their own and far off the board, may be a time, a total or the input."""
    layout, moves, shape = reading.layout, reading.moves, reading.moves[legal].shape
    route = tuple(reading.packed[2 * legal : 2 * legal + 2])
    may_be_input = not legal and max(route) > layout.tower_count and layout.main.needs_inference
    is_no_route = may_be_input or is_far_off(route, layout.tower_count)
    are_figures = shape.is_plain or (shape.has(Sign.COUNT) and not shape.is_worded)
    if not (is_no_route and are_figures) or shape == layout.main:
        return
    run = moves.where(lambda move: move.shape == layout.main)
    if len(run) and shape not in moves.at(slice(run[0], run[-1])).shapes():
        yield Omission(legal, np.r_[: run[0], run[-1] + 1 : len(moves)], must_solve=False)


def _other_attempts(reading: Reading, legal: int) -> Iterator[Omission]:
    """The moves before a remark may be a first try, and those after a plan a summary."""
    layout = reading.layout
    gaps = np.flatnonzero(np.diff(layout.moves) > 1) + 1
    is_told_twice = len(reading.moves) < len(layout.moves)
    if is_told_twice or len(gaps) >= min(_MOST_GAPS, len(layout.moves) / 3):
        return
    for at in gaps.tolist():
        if at > 1:
            yield Omission(at, slice(at), cause=_ANOTHER_ATTEMPT)
        between = layout.log.at(slice(layout.moves[at - 1] + 1, layout.moves[at]))
        if at <= legal and any(shape.is_of_several for shape in between.shapes()):
            yield Omission(at, slice(at, None), cause=_ANOTHER_ATTEMPT)


def _heading(reading: Reading, legal: int) -> Iterator[Omission]:
    """Between two plans, the middle move may come twice: as a heading, and under it."""
    plans = reading.layout.log.where(lambda s: s.mark == "plan" or s.shape.is_of_several)
    is_between = len(plans) and plans[0] < reading.layout.moves[legal] < plans[-1]
    routes = np.frombuffer(reading.packed, np.uint16)
    if is_between and 2 * legal == len(routes) and routes[legal - 1] == routes[legal]:
        yield Omission(legal - 1, legal - 1)


def _after_the_solution(reading: Reading, legal: int) -> Iterator[Omission]:
    """A move that stands apart from a whole solution may only repeat one of it."""
    layout, lines = reading.layout, reading.moves.lines
    if legal > 1 and lines[legal] - lines[legal - 1] > lines[legal - 1] - lines[legal - 2] > 0:
        first, last = layout.log.lines.searchsorted(lines[legal - 1 : legal + 1], "right")
        shapes = layout.log.at(slice(first, last)).shapes() - {layout.main}
        if any(shape.has(Sign.UNKNOWN, Sign.COUNT) for shape in shapes):
            yield Omission(legal, slice(legal, None))


def _remarks(layout: Layout, moves: Statements) -> NDArray[np.intp]:
    """The places of the moves that may be prose, the task, or figures such as "Score: 7/7"."""

    def is_prose(move: Statement) -> bool:
        return move.shape in layout.roles and (
            layout.is_wordy(move.shape) or layout.is_about_the_task(move.shape)
        )

    def is_figures(move: Statement) -> bool:
        is_off_board = any(
            isinstance(value, int) and value > layout.tower_count for value in move.values[-2:]
        )
        return move.shape.is_plain and (layout.is_odd(move.shape) or is_off_board)

    log = layout.log
    run = log.at(layout.run if layout.repeats else slice(0))
    labelled = moves.on(log.lines[log.where(lambda s: s.shape.is_label)])
    in_prose = moves.on(layout.prose[run.count_on(layout.prose) == 0])
    figures = labelled[moves.at(labelled).where(is_figures)]
    # "The other 2 disks: B to C". One such label alone, before the first move, is a prompt.
    planned = moves.on(log.lines[log.where(lambda s: s.shape.sketch.endswith("P:"))])
    if len(planned) == 1:
        planned = planned[planned > 0]
    return np.unique(np.r_[moves.where(is_prose), in_prose, figures, planned])


def _words_round(reading: Reading, at: int) -> set[str]:
    """Those on a move's line, without the later moves' towers and what may stand round any answer."""
    line = "".join(tidied(text) for _, text in lines_at(reading.data, reading.moves.lines[[at]]))
    unmarked = ANSWER_MARK.sub("", _ROUND_ANY_ANSWER.sub("", line))
    later = reading.layout.written(reading.moves.at(slice(1, None))).values()
    names = sorted({re.escape(str(name)) for move in later for name in move.route}, key=len, reverse=True)
    return set(_OWN_WORD.findall(re.sub("|".join(names), "", unmarked)))
