"""Where the moves end and their surroundings begin."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...board import NO_DISK
from ..lines.shapes import FEWEST_LINES, NEARLY, Shape
from ..lines.statements import Statement, Statements
from ..words.signs import Sign
from ..words.tokens import LETTER, usual_number
from .numbering import lists_the_pars
from .template import Template

Route = tuple[int | str, ...]  # A source and a target, as the log names them.
_WORDY = 3  # Unknown words. A sentence that names its disk may have twice as many.
_ROUTE_OF_A_TITLE = re.compile(r"[HP][^:]*\([9A][->T][9A]$")  # Solution for 3 disks (A -> C)
_LETTER_AND_ROLE = re.compile(f"{LETTER} ..+")  # A source
_OF_A_DISK = re.compile("D|M.*K")  # disk 1; move the disk
_ENDS = re.compile(  # Of a shape's text. A plain "from" needs the puzzle's name or size before it.
    r"((P : 9 , )?(start|source|origin)|(P : 9|\w+ : H) , F) (: )?[9A] (, )?T (: )?[9A]"
)


class Written(NamedTuple):
    """A move's values as the log has them. Roles says what a lead is."""

    route: Route
    disk: int
    lead: int


class Layout(Template):
    """The template's run grows outwards until it meets a stop: a line that names towers and is no plain move.

    `moves` has the places of the moves. `reach` takes in the stops, and all beyond it is surroundings.
    """

    def __init__(self, log: Statements, tower_count: int) -> None:
        super().__init__(log, tower_count)
        self.prose = self._lines_of_prose()
        start, end = self._between_stops() if self.repeats else (0, len(log))
        moves = log.at(slice(start, end)).where(lambda statement: statement.shape in self.roles)
        moves += start
        self.moves = self.run if np.array_equal(moves, self.run) else moves  # A copy can take 32 MB.
        if self.is_numbered:  # Nothing before step 1 is a move, or nearly one.
            self.reach = slice(start, end + 1)
        else:
            self.reach = slice(max(start - 1, 0), end + 1)

    def written(self, moves: Statements) -> dict[int, Written]:
        """Each distinct one among these moves, by its code."""
        codes = np.flatnonzero(np.bincount(moves.order)).tolist()
        return {code: self.values_of(moves.distinct[code]) for code in codes}

    def values_of(self, move: Statement) -> Written:
        roles, values = self.roles[move.shape], move.values
        disk, lead = (NO_DISK if at is None else int(values[at]) for at in (roles.disk, roles.lead))
        return Written(roles.route_in(values), disk, lead)

    def is_wordy(self, shape: Shape) -> bool:
        has_many = shape.opening_words >= _WORDY or shape.words_after_label > _WORDY + 1
        return self.repeats and self.is_odd(shape) and has_many and not self.is_like_main(shape)

    def is_like_main(self, shape: Shape) -> bool:
        return shape.likeness(self.main) >= NEARLY or self.is_variant(shape)

    def _between_stops(self) -> tuple[int, int]:
        apart = self._prose_apart()
        run = np.setdiff1d(self.run, apart, assume_unique=True) if len(apart) else self.run
        stops = np.union1d(self.log.where(self._is_stop), apart)
        start = run[0] if self.is_numbered else stops[stops < run[0]].max(initial=-1) + 1
        return start, stops[stops > run[-1]].min(initial=len(self.log))

    def _lines_of_prose(self) -> NDArray[np.uint32]:
        """Those that name towers among unknown words, unless the whole line is one move."""
        log = self.log
        prose = log.at(log.where(lambda s: s.is_suspect and s.shape.unknown_words and self.is_odd(s.shape)))
        moves = prose.lines[prose.where(lambda statement: statement.shape in self.roles)]
        if not len(moves):
            return np.unique(prose.lines)
        valued = log.at(log.where(lambda statement: statement.values))
        return np.setdiff1d(prose.lines, moves[valued.count_on(moves) == 1])

    def _prose_apart(self) -> NDArray[np.intp]:
        """The places in the lines of prose that a blank line parts from the run."""
        if not len(self.prose):
            return self.run[:0]
        run = self.log.at(self.run)
        # One sentence of such a line may have the template's shape.
        by_chance = run.on(self.prose[run.count_on(self.prose) == 1])
        own = np.delete(self.run, by_chance)
        if len(own) < FEWEST_LINES:
            return self.run[:0]
        paragraphs = np.cumsum(np.diff(self.log.lines, prepend=self.log.lines[0]) > 1, dtype=np.uint32)
        places = self.log.on(self.prose)
        top, bottom = paragraphs[own[[0, -1]]]
        return np.compress((paragraphs[places] < top) | (paragraphs[places] > bottom), places)

    def _is_stop(self, statement: Statement) -> bool:
        shape = statement.shape
        if shape == self.main or shape in self.captions:
            return False
        if shape in self.roles:
            is_more = self._is_more_than_a_move(shape) and not self.is_like_main(shape)
            return (is_more and shape not in self._between) or self.is_about_the_task(shape)
        if self.is_illustrated and self.rows[shape].total() >= FEWEST_LINES:
            return False  # Such a drawing follows each move.
        return statement.is_suspect or (statement.is_broken and not shape.is_label)

    def is_about_the_task(self, shape: Shape) -> bool:
        """Such as "From A to C using B", or a key such as "A - source"."""
        if shape.names_a_disk:
            return False
        if self.is_the_heading(shape):
            return True
        if _ROUTE_OF_A_TITLE.search(shape.sketch):
            return self.is_odd(shape)
        if shape.slots == "AA" and not shape.is_worded:
            return all(_LETTER_AND_ROLE.fullmatch(f"{name} {role}") for name, role in self.rows[shape])
        return (
            shape.has(Sign.VIA) and self.is_odd(shape) and (not self.main.has(Sign.VIA) or not self.repeats)
        )

    def is_the_heading(self, shape: Shape) -> bool:
        """Such as "Source: A, Destination: C", above moves of another shape."""
        if not (self.repeats and self.is_odd(shape) and _ENDS.fullmatch(shape.text)):
            return False
        return self._is_above(shape) and not self.is_variant(shape)

    def _is_above(self, shape: Shape) -> bool:
        return shape in self.log.at(slice(self.run[0])).shapes()

    def _is_more_than_a_move(self, shape: Shape) -> bool:
        if shape.is_plain:
            is_input = self.main.needs_inference and len(shape.slots) > 2
            return is_input or (self._are_other_figures(shape) and not self.main.is_plain)
        if self._is_prose_with_other_names(shape):
            return True
        has_words_before = re.fullmatch(f"w+{re.escape(self.main.sketch)}", shape.sketch)
        if has_words_before and self._is_above(shape):
            return False  # A prompt need not end in a colon.
        most_words = 2 * _WORDY if _OF_A_DISK.search(shape.sketch) else _WORDY
        return shape.opening_words >= most_words and not shape.opens_with_a_verb and self.is_odd(shape)

    def _are_other_figures(self, shape: Shape) -> bool:
        """A time, the whole tower, a drawing with empty places, or a table of something else."""
        rows = self.rows[shape]
        is_off_board = any(value not in range(1, self.tower_count + 1) for row in rows for value in row)
        return (
            (shape.sketch == "9:9" and is_off_board)
            or set(rows) == {(3, 2, 1)}
            or all(row.count(0) > 1 for row in rows)
            or lists_the_pars(rows)
            or rows.total() > 2 * self.roles[shape].good + 2
        )

    def _is_prose_with_other_names(self, shape: Shape) -> bool:
        """Such as "I will split the task into three phases", beside moves between A, B and C."""
        if shape.words_after_label < _WORDY or not self.is_odd(shape) or shape.names_a_disk:
            return False
        route = self.roles[shape].route_in(next(iter(self.rows[shape])))
        return self._towers.isdisjoint(route) and not all(map(usual_number, route))

    @cached_property
    def _towers(self) -> set[int | str]:
        return {name for row in self.rows[self.main] for name in self.roles[self.main].route_in(row)}
