"""A reply has plans, such as "1. Mover 2 discos de A a B". In any language, a plan says what some moves do together."""

import re
from collections import defaultdict
from itertools import chain, groupby, pairwise, permutations, takewhile

from ...board import NO_DISK
from ..lines.shapes import BIG, FEWEST_LINES
from ..lines.statements import Statement
from ..words.signs import Sign
from .layout import Layout, Route
from .numbering import LONGEST_REPLY, is_a_classic_par, starts_as_the_classic
from .sections import HEADING, announces, find_sections, moves_one_disk

_BULLET = re.compile(r"^(- )?(S( [.:)])* )?")  # Of a shape's text. "Disque 1:" is a part of the move.
_LABEL_WITH_NO_DISK = re.compile("[^D]*w[^D]*:")


def without_plans(layout: Layout) -> Layout:
    if not layout.repeats or len(layout.rows) == 1 or len(layout.log) > LONGEST_REPLY:
        return layout
    outline = _Outline(layout)
    headings = outline.headings()
    plans = headings | outline.overview() | outline.references() | outline.summaries() | outline.closing()
    if len(headings) + len(layout.log.where(lambda s: s.shape.is_of_several and s.values)) > 1:
        plans |= outline.headings_of_one_move()
    sections = find_sections(layout)
    # A heading that parted the moves from the prose above them becomes a plan, which does so too.
    plans |= {at for at, line in sections.items() if line == HEADING and 0 < at <= layout.reach.start}
    if not (plans or sections):
        return layout

    log = [sections.get(at, line) for at, line in enumerate(outline.log)]
    moves = [at for at, line in enumerate(log) if at not in plans and outline.has_the_words(line)]
    for at in moves if headings else ():
        log[at] = outline.as_a_move(outline.log[at])
    start = max((at for at in plans if at < moves[0]), default=0)
    end = min((at for at in plans if at > moves[-1]), default=len(log))
    for at in (*range(start), *plans, *range(end, len(log))):  # What is beyond a plan is surroundings.
        log[at] = Statement(mark="plan")
    return Layout(layout.log.replaced_by(log), layout.tower_count)


class _Outline:
    """Finds the places of each kind of plan."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.main, self.log = layout, layout.main, list(layout.log)
        self.words = _BULLET.sub("", self.main.text)
        self.line_of = layout.log.lines.tolist()
        self.routes = {at: layout.values_of(self.log[at]).route for at in layout.run.tolist()}

    def headings(self) -> set[int]:
        """Lines in the same words that each stand above some moves, and of which one sums up its own."""
        alike = defaultdict(list)
        for at, line in enumerate(self.log):
            if len(line.values) > 1 and self._has_other_words(line):
                alike[tuple(line.shape.words_after_bullet)].append(at)
        found: set[int] = set()
        for places in alike.values():
            under = {at: self._moves_under(at) for at in places}
            are_headings = all(len(under[at]) > 1 or at + 1 in under for at in under)
            if are_headings and any(self._sums_up(at, moves) for at, moves in under.items()):
                found.update(places)
        return found if len(found) > 1 else set()

    def headings_of_one_move(self) -> set[int]:
        """Between two plans, that for the largest disk is a move, which is then told again in the log's shape."""
        found = set()
        for at in self.routes.keys() - {0, *(move + 1 for move in self.routes)}:
            plan, move = self.log[at - 1 : at + 1]
            disks = {self._disk_of(plan), self._disk_of(move)} - {NO_DISK}
            is_a_heading = self._disk_of(plan) != NO_DISK or plan.shape.bullet not in ("", self.main.bullet)
            is_told_again = self._names([at - 1], *self.routes[at]) and len(disks) < 2 and disks != {1}
            is_a_label = _LABEL_WITH_NO_DISK.fullmatch(plan.shape.sketch) and at + 1 not in self.routes
            is_announced = is_a_heading and is_told_again and not plan.shape.is_of_several
            if is_a_label or is_announced or self._is_under_an_order(at):
                found.add(at - 1)
        return found

    def _is_under_an_order(self, at: int) -> bool:
        """If "Move the largest disk" were half a move, the next plan would follow it at once."""
        above, move = self.log[at - 1 : at + 1]
        has_a_plan_next = at + 2 in self.routes and self.log[at + 1].shape.is_of_several
        is_half_a_move = moves_one_disk(above) and above.shape not in self.layout.roles
        plays_prose_above = self.layout.moves[0] not in self.routes
        if plays_prose_above or not (has_a_plan_next and is_half_a_move):
            return False
        return announces(above, move, self.layout)

    def overview(self) -> set[int]:
        """Three lines apart from the moves: some disks to the spare tower, one to the goal, and the rest onto it."""
        towers = {tower for route in self.routes.values() for tower in route}
        if len(towers) != 3:
            return set()
        with_towers = (at for at, line in enumerate(self.log) if line.is_suspect)
        lines = [list(places) for _, places in groupby(with_towers, self.line_of.__getitem__)]
        for three in zip(lines, lines[1:], lines[2:], strict=False):
            if self._give_the_idea(*three, towers) and not self._may_be_moves(*three):
                return set(chain(*three))
        return set()

    def _give_the_idea(
        self, first: list[int], middle: list[int], last: list[int], towers: set[int | str]
    ) -> bool:
        return all(self._has_other_words(self.log[at]) for at in first + last) and any(
            self._names(first, source, spare)
            and self._names(middle, source, target)
            and self._names(last, spare, target)
            and not self._names(last, source, spare)  # "A B C" above a drawing.
            for source, spare, target in permutations(towers)
        )

    def _may_be_moves(self, first: list[int], middle: list[int], last: list[int]) -> bool:
        moves = [self.line_of[at] for at in self.routes if at not in middle]
        is_apart = moves and (moves[0] > self.line_of[last[-1]] + 1 or moves[-1] < self.line_of[first[0]] - 1)
        are_needed = is_a_classic_par(len(moves) + 3)
        opening = self.log[first[0]].shape
        is_prose_round_a_move = middle[0] in self.routes and not (opening.bullet or opening.is_of_several)
        return not is_apart or are_needed or is_prose_round_a_move

    def references(self) -> set[int]:
        """A sentence apart from numbered moves may name one again with its step, if that is too large for a disk."""
        if not self.layout.is_numbered:
            return set()
        last, disks = max(self.routes), len(self.routes).bit_length()
        steps = {values for values in self.layout.rows[self.main] if values[0] not in range(disks + 1)}
        return {
            at
            for at, line in enumerate(self.log)
            if self.line_of[at] > self.line_of[last] + 1
            and line.values in steps
            and line.shape.slots[0] != "D"
            and line.shape.unknown_words > 1
        }

    def summaries(self) -> set[int]:
        """Such as "That completes the transfer from A to C". Next to the classic solution, no such move is legal."""
        others, routes = set(self.layout.moves.tolist()) - self.routes.keys(), list(self.routes.values())
        if not (others and is_a_classic_par(len(routes)) and starts_as_the_classic(routes)):
            return set()
        beyond = self.log[max(others) + 1 :] if max(others) > max(self.routes) else []
        if any(line.is_suspect or line.is_broken for line in beyond):
            return set()  # It may be a move, and a plan would hide it.
        task = (routes[0][0], routes[-1][1])
        return others if all(self._gives_the_task(at, task) for at in others) else set()

    def _gives_the_task(self, at: int, task: Route) -> bool:
        """In words of its own and after a gap, with no disk, step or command."""
        line, shape = self.log[at], self.log[at].shape
        is_apart = (
            not self.line_of[min(self.routes)] - 1 <= self.line_of[at] <= self.line_of[max(self.routes)] + 1
        )
        may_be_a_move = shape.bullet or shape.opens_with_a_verb or shape.has(Sign.DISK_NOUN)
        has_its_own_words = shape.unknown_words and not self.layout.is_like_main(shape)
        names_the_task = line.values == self.layout.values_of(line).route == task
        return bool(is_apart and has_its_own_words and not may_be_a_move) and names_the_task

    def closing(self) -> set[int]:
        """Such as "Pasaron 3 discos de A a C". The largest disk has moved by then, so 3 is their number."""
        at = max(
            at for at, line in enumerate(self.log) if line.is_suspect or line.is_broken or at in self.routes
        )
        line, routes = self.log[at], list(self.routes.values())
        gives_the_task = line.values[:1] == (len(routes).bit_length(),) and any(
            self._names([at], routes[0][0], goal)
            for _, goal in routes[-2:]  # One of them may be wrong.
        )
        return {at} if gives_the_task and not self._may_move_the_largest(at) else set()

    def _may_move_the_largest(self, at: int) -> bool:
        shape, usual = self.log[at].shape, self.main.text.split()
        words = shape.text.split()
        numbered = [pair for pair in pairwise(words) if pair[1] == Sign.NUMBER]
        has_the_disks_noun = not set(pairwise(usual)).isdisjoint(numbered[:1])  # As "disco 3" has.
        names_a_disk = has_the_disks_noun or shape.has(Sign.DISK, Sign.DISK_NOUN)
        is_an_item = shape in self.layout.roles or shape.bullet or self.line_of.count(self.line_of[at]) > 1
        return bool(names_a_disk or is_an_item or len(set(words) - set(usual)) < 2)

    def has_the_words(self, line: Statement) -> bool:
        return self.words in (_BULLET.sub("", line.shape.text), " ".join(line.shape.words_after_bullet))

    def as_a_move(self, line: Statement) -> Statement:
        """The move between two headings has their bullet, and no step among the other moves."""
        if line.shape == self.main:
            return line
        step = (BIG,) * ("S" in self.main.bullet)
        own = len(self.main.slots) - len(step)
        return line._replace(shape=self.main, values=step + line.values[-own:])

    def _has_other_words(self, line: Statement) -> bool:
        shape = line.shape
        is_unknown = shape.unknown_words > 1 and not shape.has(Sign.DISK, Sign.DISK_NOUN)
        return (is_unknown or shape.is_of_several) and not self.has_the_words(line)

    def _moves_under(self, at: int) -> list[Route]:
        """A heading has a colon, or a bullet of another kind."""
        if (shape := self.log[at].shape).bullet == self.main.bullet and not shape.is_label:
            return []
        below = takewhile(self.routes.__contains__, range(at + 1, len(self.log)))
        return [self.routes[move] for move in below]

    def _sums_up(self, at: int, moves: list[Route]) -> bool:
        """The next move may be the largest disk's, so it is enough that it gives the end of the first three."""
        ends = (moves[-1], moves[2]) if len(moves) >= FEWEST_LINES else ()
        return any(self._names([at], moves[0][0], target) for _, target in ends)

    def _names(self, places: list[int], *towers: int | str) -> bool:
        """In this order, since each `in` uses up the values before its match."""
        values = chain.from_iterable(self.log[at].values_after_bullet for at in places)
        return all(tower in values for tower in towers)

    def _disk_of(self, line: Statement) -> int:
        return self.layout.values_of(line).disk if line.shape in self.layout.roles else NO_DISK
