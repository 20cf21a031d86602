"""A reply may give each phase one line or one row: a label in any language, and then the phase's moves."""

import re
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from ..words.grammar import JOINED, is_one_move
from ..words.signs import Sign, has_any
from ..words.sketch import Dialect, parse
from ..words.tidying import SOFT_BREAK
from ..words.tokens import Token, sketch_of
from .shapes import FEWEST_LINES, LONGEST_LINE

_SEPARATOR = re.compile("[,;]|<br")  # In the text. The other patterns are of sketches.
_MIDDLE_ITEM = re.compile(
    r"(?<=[,;]) (?: \([9A,]+\) | (?:9\.)?(?:[9D]:)?[-wMKFT>9AD]+ ) (?=[,;])", re.VERBOSE
)
# Numbered towers may have a step and a disk beside them.
_TWO_TOWERS = re.compile("[^A]*A[^A]*A[^A]* | ([^9A]*9){2,4}[^9A]*", re.VERBOSE)
_USUAL_MOVE = {Sign.NAME: r"M?D?F?A[->Tw]?A|\(A,A\)", Sign.NUMBER: r"M?D?F?9[->T]9"}
# For `format`, so its }} is one }, which stands for a table's |.
_GROUP = r"""(?P<label> [^wMPD]*+ . .*? )                     # It has a word.
    (?P<opener> [:}}]\(?? | [-.(] (?={move}) )
    (?P<list> (?> (?:{item}) [,;] )* (?:{item}) )     # Atomic, since an item may fit two styles.
    (?: (?=[-.()}}]) (?: [-.()}}wKPC,]               # A remark may follow,
        | (?<=[wKP])O[9A]                            # such as "they are on B",
        | (?<=[-(}}])9[CM}}] )+ )?                   # or a count."""
_ORDER = re.compile("[DK]T[9A]$")
_DASH_OF_A_HEADING = re.compile("(?<=^w9)-(?=w)")  # "Fase 1 - mover 2 discos" has no route.
_MOVE_IN_A_LABEL = re.compile(
    r"""[9A][T>]([,;.]|$)   # A ->, next
    | Mw*[DK].*,          # Move the largest disk to C, then the rest""",
    re.VERBOSE,
)


class Group(NamedTuple):
    label: list[Token]
    towers: list[int | str]  # Each move's two, in turn.
    moves: list[str]
    halves: list[str]  # Moves that break off.


def find_groups(lines: list[str], disks: int, dialect: Dialect) -> dict[str, Group]:
    """Each such line, if together they hold about one solution and no other line has moves.

    Otherwise they may be an overview, or the solutions for fewer disks. Moves that are told again below are left out.
    """
    if not (shape := _listed_shape(lines, dialect)):
        return {}
    style, par = _Style(shape, dialect), 2**disks - 1
    # A line with about all the moves is no phase.
    groups = {line: group for line in lines if (group := style.group_in(line)) and len(group.moves) < par - 1}
    places = [at for at, line in enumerate(lines) if line in groups]
    in_order = [groups[lines[at]] for at in places]
    sizes = [len(group.moves) for group in in_order]
    if sum(size >= FEWEST_LINES for size in sizes) < 2 or abs(sum(sizes) - par) > 1:
        return {}
    for group, last_step in zip(in_order, accumulate(sizes), strict=True):
        if style.gives_another_route(group) or _names_another_disk(group, last_step, disks):
            return {}
    if style.are_told_again(in_order, lines[places[-1] + 1 :]):
        return {line: group._replace(moves=[]) for line, group in groups.items()}
    others = Counter(parse(line[:LONGEST_LINE], dialect)[1] for line in lines if line not in groups)
    return {} if any(style.may_hold_moves(sketch, count) for sketch, count in others.items()) else groups


def _listed_shape(lines: list[str], dialect: Dialect) -> str | None:
    """The commonest sketch in the middle of a list, where no label can be a part of it."""
    lists = (_parsed(line, dialect)[1] for line in lines if len(_SEPARATOR.findall(line)) > 1)
    items = Counter(item for sketch in lists for item in _MIDDLE_ITEM.findall(sketch))
    return next((item for item, _ in items.most_common() if _TWO_TOWERS.fullmatch(item)), None)


def _parsed(line: str, dialect: Dialect) -> tuple[list[Token], str]:
    """A table's | has no sign of its own, so it takes that of }."""
    return parse((line.replace("|", "}") if line.startswith("|") else line)[:LONGEST_LINE], dialect)


def _names_another_disk(group: Group, last_step: int, disks: int) -> bool:
    """A disk that a label names alone must be the largest, of the puzzle or of the group."""
    named = {token.value for token in group.label if token.sign == Sign.DISK}
    steps = range(last_step, last_step - len(group.moves), -1)
    # Step n of the classic solution moves the disk of n's lowest set bit.
    largest = max(step & -step for step in steps).bit_length()
    is_of_several = len(named) > 1 and len(group.moves) > 1
    return not (is_of_several or named <= {disks, largest})


class _Style:
    """How the moves are written: in the shape that the lists repeat, or in a usual one."""

    def __init__(self, shape: str, dialect: Dialect) -> None:
        self.shape, self.dialect = shape, dialect
        self.tower = Sign.NAME if Sign.NAME in shape else Sign.NUMBER
        move = f"{re.escape(shape)}|{_USUAL_MOVE[self.tower]}"
        cuts = range(len(shape) - 1, shape.index(self.tower), -1)  # Of a move that breaks off.
        item = "|".join([move, *(re.escape(shape[:cut]) for cut in cuts)])
        self.group = re.compile(_GROUP.format(move=move, item=item), re.VERBOSE)
        self.move, self.listed_move = re.compile(move), re.compile(f"[:;,](?:{move})")
        self.last_clause = re.compile(f"(?<=[:.}}])(?:{move})$")  # Of a label, if it is written as a move.
        self.item = re.compile(f"(?:{item})(?=[,;]|$)")

    def group_in(self, line: str) -> Group | None:
        tokens, sketch = _parsed(line, self.dialect)
        found = len(line) <= LONGEST_LINE and SOFT_BREAK not in line and self.group.fullmatch(sketch)
        if not found or self._follows_a_move(found):
            return None
        group = Group(tokens[: found.end("label")], [], [], [])
        for item in self.item.finditer(sketch, *found.span("list")):
            words = tokens[slice(*item.span())]
            text = line[words[0].start : words[-1].end]
            if self.move.fullmatch(item[0]):
                group.moves.append(text)
                group.towers.extend(self._towers_in(words)[-2:])
            else:
                group.halves.append(text)
        return group if group.moves else None

    def _follows_a_move(self, found: re.Match[str]) -> bool:
        """What ends at a dash or a full stop may be a sentence with a move, such as "Move disk 3 to C"."""
        if found["opener"] not in ("-", "."):
            return False
        has_several = len(self.move.findall(found["list"])) > 1
        moves_a_disk = has_several and _ORDER.search(found["label"])
        return bool(moves_a_disk or self.move.search(found["label"]))

    def gives_another_route(self, group: Group) -> bool:
        """Whether its label has a route that is not the moves', or one disk's route before several moves."""
        label, ends = sketch_of(group.label), [group.towers[0], group.towers[-1]]
        joined = [*JOINED.finditer(_DASH_OF_A_HEADING.sub(":", label)), *self.last_clause.finditer(label)]
        routes = [route for pair in joined if (route := self._towers_in(group.label[slice(*pair.span())]))]
        if _MOVE_IN_A_LABEL.search(label) or any(route[-2:] != ends for route in routes):
            return True
        if len(group.moves) > 1:
            return bool(routes) and Sign.DISK in label
        return label.endswith(Sign.TO + self.tower) and group.label[-1].value != ends[1]

    def may_hold_moves(self, sketch: str, count: int) -> bool:
        """`count` lines have this sketch. The task, as in "Move 3 disks from A to C", is no move."""
        if has_any(sketch, Sign.PLURAL, Sign.PUZZLE):
            is_a_move = False
        else:
            is_a_move = is_one_move(sketch) or bool(count >= FEWEST_LINES and _TWO_TOWERS.fullmatch(sketch))
        has_several = max(sketch.count(Sign.NAME), sketch.count(Sign.NUMBER)) > 3
        return is_a_move or has_several or bool(self.listed_move.search(sketch))

    def are_told_again(self, groups: list[Group], below: list[str]) -> bool:
        """With their disks, if they name any, since those would otherwise go unchecked."""
        tokens = [token for line in below for token in _parsed(line, self.dialect)[0]]
        told, again = [tower for group in groups for tower in group.towers], self._towers_in(tokens)
        has_their_disks = self._disks_in(sketch_of(tokens)) >= self._disks_in(self.shape) * len(told) // 2
        return has_their_disks and any(again[at : at + len(told)] == told for at in range(len(again)))

    def _disks_in(self, sketch: str) -> int:
        """Among named towers, any number may be one."""
        return sketch.count(Sign.DISK) + (sketch.count(Sign.NUMBER) if self.tower == Sign.NAME else 0)

    def _towers_in(self, tokens: list[Token]) -> list[int | str]:
        return [token.value for token in tokens if token.sign == self.tower]
