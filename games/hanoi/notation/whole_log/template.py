"""The shape that a log repeats most, and which other shapes can be moves beside it."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise
from operator import ne

import numpy as np

from ..lines.roles import Roles, Rows, find_roles
from ..lines.shapes import FEWEST_LINES, MOST_VALUES, Shape, shape_of
from ..lines.statements import Statements
from .numbering import has_steps, leaves_moves_out
from .rewording import find_reworded

_SAMPLE = 40  # Moves, and statements between two of them.
_OPENING_LEAD = re.compile("M?9[:M({]")  # "3:", "Move 3:" or "3 Move"
# Of a shape's text.
_LABEL = re.compile(
    r"""| .*[:(](\ 9)?          # How many disks? 3
    | [^9A]*9?[^9A]*\{(\ 9)?  # A record's start. Two values before it may be a move.
    | [^9AD]+\ \.             # Solving it now.""",
    re.VERBOSE,
)
_WORDS = re.compile(r"(?: [9S]| \( 9)?[^9ADS]*9?")  # "Enter disks 3"
_REMARK = re.compile(r"(?:[-.,;:()} ]*(?:[^\W9A-Z]+|[MKTO]) ){1,4}")  # "… ¡Listo!"


class Template:
    """`run` has the places of the `main` shape, and `roles` every shape that can be a move."""

    def __init__(self, log: Statements, tower_count: int) -> None:
        self.log, self.tower_count = log, tower_count
        self.rows: dict[Shape, Rows] = defaultdict(Counter)
        for statement, count in log.counted().items():
            self.rows[statement.shape][statement.values] += count
        self.captions = {shape: names for shape in self.rows if (names := self._caption(shape))}
        found = {shape: find_roles(shape, rows, tower_count) for shape, rows in self.rows.items()}
        self.readable = {
            shape: roles for shape, roles in found.items() if roles and shape not in self.captions
        }
        self.main = max(self.readable, key=self._weight, default=shape_of([]))
        self.run = log.where(lambda statement: self.readable and statement.shape == self.main)
        if self._opens_with_a_plan():
            self.run = self.run[1:]
        self.repeats = len(self.run) >= FEWEST_LINES
        self.has_steps = self.repeats and has_steps(log, self.run)
        self.is_numbered = self.has_steps and not leaves_moves_out(log, self.run, self.readable, tower_count)
        # Among bare moves no drawing stands out, unless they are letters and it has a caption.
        can_be_told = self.repeats and (
            not self.main.is_plain or (self.main.slots == "AA" and bool(self.captions))
        )
        self.is_illustrated = can_be_told and (self._has_drawings_between() or self._has_rows_between())

        shapes = self.rows.keys() - (self._between if self.is_numbered else ())  # No move is between steps.
        self.roles = {shape: roles for shape in shapes if (roles := self._roles_of(shape))}
        reworded = find_reworded(log, self.main, self.roles) if self.main.needs_inference else {}
        self.reworded = {shape: roles for shape, roles in reworded.items() if shape in shapes}
        self.roles |= self.reworded

    def is_odd(self, shape: Shape) -> bool:
        """What comes twice was printed on purpose."""
        return self.rows[shape].total() == 1

    def is_variant(self, shape: Shape) -> bool:
        """Whether it is the template with a prompt before it, or a few words after it.

        A remark may end in bare values by chance, so they need a label before them. A sentence does not.
        """
        main = self.main
        prompt, found, remark = f" {shape.text.removeprefix('$ ')} ".rpartition(f" {main.text} ")
        holds_a_move = (
            shape.sketch.count(main.core) > 1 if main.is_worded else prompt.startswith(f" {main.text}")
        )
        is_the_task = prompt.startswith((" T :", " H ("))  # "Goal: A -> C", "hanoi(3, 1, 3)"
        if not found or holds_a_move or is_the_task:
            return False
        is_remark_free = not remark or (not main.is_plain and _REMARK.fullmatch(remark))
        is_prompt_free = _LABEL.fullmatch(prompt) or (main.sketch[0] in "wMKD" and _WORDS.fullmatch(prompt))
        return bool(is_remark_free and is_prompt_free)

    @cached_property
    def _between(self) -> set[Shape]:
        return self.log.at(slice(self.run[0], self.run[-1])).shapes() - {self.main}

    def _caption(self, shape: Shape) -> tuple[int | str, ...]:
        """The names in a line such as "A B C" under each drawing. One other line of that shape may be a slip."""
        if shape.sketch.replace("-", "") != "A" * self.tower_count:
            return ()
        [(names, count)] = self.rows[shape].most_common(1)
        never_changes = count >= max(FEWEST_LINES, self.rows[shape].total() - 1)
        return names if never_changes and list(names) == sorted(set(names)) else ()

    def _weight(self, shape: Shape) -> tuple[int, ...]:
        """Words that repeat count fourfold: drawings are bare numbers too, and may outnumber the moves."""
        good, rows = self.readable[shape].good, self.rows[shape]
        if len(rows) == 1:
            good = min(good, 1)
        if good >= FEWEST_LINES and not shape.is_plain:
            good *= 4
        # A list is taken rather than its repeat in short.
        is_a_list = good >= FEWEST_LINES and shape.bullet.startswith(("-", "S"))
        return good, not (shape.is_label or shape.is_title), rows.total(), is_a_list, -shape.words_after_label

    def _opens_with_a_plan(self) -> bool:
        """As in "Move 2 disks to B", "Move disk 3 from A to C", "Move 2 disks to C", and then disk 1."""
        if len(self.run) <= FEWEST_LINES or self.run[0] == 0:
            return False
        if (disk := self.readable[self.main].disk) is None:
            return False
        places = (self.run[0] - 1, self.run[0], self.run[0] + 1, self.run[1])
        before, first, after, second = (self.log[at] for at in places)
        if not all(plan.shape.is_of_several and plan.is_suspect for plan in (before, after)):
            return False
        uses = sum(count for row, count in self.rows[self.main].items() if row[-3:] == first.values[-3:])
        return uses > 1 and int(first.values[disk]) > 1 == second.values[disk]

    def _has_drawings_between(self) -> bool:
        """After most of the moves. Other moves may stand there too: a recursive program's base case does."""
        # A caption is a sign of drawings only if it is bare and the moves are not. Otherwise it could hide a move.
        no_drawings = {
            self.main,
            *(shape for shape in self.captions if self.main.is_plain or not shape.is_plain),
        }
        for shape, roles in self.readable.items():
            is_a_tower = shape.is_plain and all(set(row) == {1, 2, 3} for row in self.rows[shape])
            mostly_fits = roles.good >= max(1, self.rows[shape].total() - 1)
            is_a_pair = len(shape.slots) == 2 and (roles.good or self.rows[shape].total() < FEWEST_LINES)
            if is_a_pair or (mostly_fits and not is_a_tower):
                no_drawings.add(shape)
        drawn = self.log.where(lambda s: (s.values and s.shape not in no_drawings) or s.mark == "puzzle")
        return bool(len(drawn) and np.diff(drawn.searchsorted(self.run)).astype(bool).mean() > 0.5)

    def _has_rows_between(self) -> bool:
        """The towers of four disks look like two bare moves. But a move changes only one or two of those values."""
        rows = []
        for start, end in pairwise(self.run[:_SAMPLE]):
            between = self.log.at(slice(start + 1, min(end, start + 1 + _SAMPLE)))
            rows.append([value for part in between if part.shape.is_plain for value in part.values])
        changes = [sum(map(ne, one, other)) for one, other in pairwise(rows) if len(one) == len(other) > 3]
        return sum(count in (1, 2) for count in changes) > max(4, 0.75 * len(rows))

    def _roles_after_a_prompt(self, shape: Shape) -> Roles:
        """The template's, with any disk that only the prompt names, as "Disk 3:" does and "Move 3:" may."""
        roles = self.readable[self.main]
        slots = shape.slots[-MOST_VALUES:]
        in_prompt = slots[: -len(self.main.slots)]
        if roles.disk is None and "D" in in_prompt:
            return roles._replace(disk=in_prompt.rindex("D") - len(slots), lead=None)
        has_a_lead = _OPENING_LEAD.match(shape.sketch) or shape.text.startswith(f"9 {self.main.text}")
        if has_a_lead and in_prompt and slots == shape.slots and roles.disk is roles.lead is None:
            return roles._replace(lead=-len(slots))
        return roles

    def _is_a_base_case(self, shape: Shape) -> bool:
        """A recursive program may print the smallest disk's moves from one template, and the rest from another."""
        are_sentences = shape.unknown_words > 1 and shape.slots == self.main.slots
        return are_sentences and abs(self.rows[shape].total() - len(self.run)) <= 2

    def _roles_of(self, shape: Shape) -> Roles | None:
        if shape != self.main and self.readable and self.is_variant(shape):
            return self._roles_after_a_prompt(shape)
        is_unlike = shape.needs_inference and shape.likeness(self.main) < 0.5  # A base case is much alike.
        is_drawing = self.is_illustrated and not (shape.is_worded or self._is_a_base_case(shape))
        is_no_move = shape.is_label or shape.is_title or is_drawing or is_unlike
        return self.readable.get(shape) if shape == self.main or not is_no_move else None
