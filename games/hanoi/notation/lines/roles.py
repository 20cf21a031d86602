"""Which slot of a shape is the source, the target and the disk, judged by all the lines of that shape."""

import re
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from ..words.grammar import JOINED
from ..words.signs import Sign, count_of
from .shapes import ARTICLES, BIG, MOST_VALUES, VALUE, Shape

Rows = Counter[tuple[int | str, ...]]  # How often each row of values comes.
_EMPTY_VALUE = re.compile("0 | [FT>], | [9A]-, | ,:", re.VERBOSE)  # null; "from ,"; a key with no name
_RETURNED = re.compile(r"(?<=J)[.)}]*0$")  # A function's None, printed after each move.
_DISK_TO_A_TOWER = re.compile("D[T>]9")
_HINT = re.compile(r"\(([^()]*)(?=\):?[9A])")  # A bracket before a value.
_BEFORE_THE_TOWERS = re.compile("^[^9A]*")
_NUMBER_AS_A_LABEL = re.compile("M?9:")  # "3:" or "Move 3:"
_OPENING_NUMBER = re.compile("M?9")
_QUANTITY = re.compile("M|9K")  # "Move 1 from A to C", "1 disk A -> C"
_LISTED_TRIPLE = re.compile(r"(?:-|S[.:)]*)9(?P<sign>[-,:]?)9(?P=sign)9")  # "- 1,1,3"
_CLOSING_FIELD = re.compile("[wG]:?9$")  # The "cost 1" of "1-3 cost 1".
_SLOT = re.compile("([wCHGPK]?)(:?)([9ADS])")  # With any word and colon before it.
_TARGET_FIRST = re.compile(
    r"""[9A]<[9D]-[9A][^9A]*$      # C <-1- A
    | ^[^F]*F[9A][^9AFT>]*$      # C gets disk 1 from A
    | DT[9A]\(w[^9AT>]*[9A]$     # disk 1 to C (was on A)""",
    re.VERBOSE,
)


class Roles(NamedTuple):
    """Slots count from the end, as -1, -2 …, so that a prompt before the move changes none."""

    source: int
    target: int
    disk: int | None
    lead: int | None  # A disk, unless these numbers turn out to count the moves.
    good: int  # The lines that go from one tower to another, if the commonest values are the towers.

    def route_in(self, values: tuple[int | str, ...]) -> tuple[int | str, int | str]:
        return values[self.source], values[self.target]


def find_roles(shape: Shape, rows: Rows, tower_count: int) -> Roles | None:
    """The likeliest reading that fits nearly every line. One that needs no inference need not fit."""
    is_remark = shape.is_of_several or ((shape.is_title or shape.is_typed) and rows.total() == 1)
    rest = JOINED.sub("J", shape.sketch)
    dangles = _EMPTY_VALUE.search(_RETURNED.sub("", rest) if rows.total() > 2 else rest)
    if is_remark or dangles or not 2 <= len(shape.slots) <= MOST_VALUES:
        return None
    pairs = [_joined_pair(shape, move) for move in JOINED.finditer(shape.sketch)][:1]
    if shape.sketch == "9>9>9":  # The disk between its towers, which a short log can't show.
        pairs.insert(0, (-3, -1))
    if not pairs or (not shape.has(Sign.FROM) and rows.total() > 2):
        pairs += _likely_pairs(shape, rows, tower_count)
    has_one_tower = shape.slots.endswith("D9") and _DISK_TO_A_TOWER.search(shape.sketch)
    if has_one_tower and rows.total() == _good_rows((-2, -1), rows, tower_count) > 6:
        pairs.append((-2, -1))  # "Move disk 1 to 3" from tower 1. A disk would sometimes equal its target.
    pairs = list(filter(_slots_of_a_hint(shape, rows).isdisjoint, pairs))
    readings = [roles for pair in pairs if (roles := _reading(pair, shape, rows, tower_count))]
    enough = max(rows.total() - max(1, rows.total() // 10), 2 * shape.needs_inference)
    fitting = [roles for roles in readings if roles.good >= enough]
    if shape.needs_inference:
        return max(fitting, key=lambda roles: roles.good, default=None)
    return next(iter(fitting + readings), None)


def _slots_of_a_hint(shape: Shape, rows: Rows) -> set[int]:
    """The range in "From (1-3): 2" is the same on each line, and is no move."""
    hint = _HINT.search(shape.sketch)
    if not hint or rows.total() < 3:
        return set()
    end = -len(VALUE.findall(shape.sketch, hint.end()))
    slots = range(end - len(VALUE.findall(hint[1])), end)
    return set() if len(slots) < 2 or any(_varies(rows, at) for at in slots) else set(slots)


def _joined_pair(shape: Shape, move: re.Match[str]) -> tuple[int, int]:
    second = -1 - len(VALUE.findall(shape.sketch, move.end()))
    first = second - 1 - count_of(_BEFORE_THE_TOWERS.sub("", move[0]), Sign.DISK, Sign.STEP)
    is_target_first = move[0].startswith(Sign.TO) or Sign.BACK_ARROW in move[0]
    return (second, first) if is_target_first else (first, second)


def _likely_pairs(shape: Shape, rows: Rows, tower_count: int) -> list[tuple[int, int]]:
    """Slots that vary before those that don't, names before numbers, and later slots before earlier ones."""
    row, slots = next(iter(rows)), shape.slots
    free = [at for at in range(-len(slots), 0) if slots[at] in "9A"]
    if len(slots) > 2 and _NUMBER_AS_A_LABEL.match(shape.sketch):
        del free[0]
    if len(free) > 2 and rows.total() > tower_count:
        free = [at for at in free if not _counts(rows, at)]
    is_bare = not (shape.needs_inference or JOINED.search(shape.sketch))
    if "A" not in slots and (is_bare or rows.total() < 3):  # Disk, from and to, however wrong the moves are.
        free = free[-2:]

    def likelihood(pair: tuple[int, int]) -> tuple[int, ...]:
        source, target = (str(row[at]) for at in pair)
        varying = sum(_varies(rows, at) for at in pair)
        return varying, source.islower() == target.islower(), source.isalpha(), *pair[::-1]

    pairs = [pair for pair in combinations(free, 2) if slots[pair[0]] == slots[pair[1]]]
    if _TARGET_FIRST.search(shape.sketch):
        pairs = [pair[::-1] for pair in pairs]
    varying = [pair for pair in pairs if likelihood(pair)[0] and shape.needs_inference]
    return sorted(varying or pairs, key=likelihood, reverse=True)


def _reading(pair: tuple[int, int], shape: Shape, rows: Rows, tower_count: int) -> Roles | None:
    """None if some other slot has no explanation. A word before it is one, and so is a shape that repeats."""
    repeats = rows.total() > 2
    slots = _SLOT.findall(shape.sketch)
    second_names = _second_names(pair, rows)
    disk, numbers = None, []
    for at, (word, colon, sign) in enumerate(slots, -len(slots)):
        if sign == "D" and disk is None and at not in pair:
            disk = at
        elif at in pair or sign == "S" or (word and colon) or (word, sign) == ("K", "A"):
            continue  # "time": 120; disk A
        elif at in second_names:
            continue  # 1 (links) -> 3 (rechts)
        elif sign == "A":
            if not (_is_only_a_word(at, word, shape, rows) or _is_a_disks_letter(at, pair, shape, rows)):
                return None
        elif sign == "D" or (at > max(pair) and not (word or repeats)):
            return None
        elif at < max(pair) or not shape.has(Sign.FROM):
            numbers.append(at)
    if len(numbers) + (disk is not None) > 2 and not (repeats and shape.unknown_words):
        return None
    lead = _lead_among(numbers, shape, rows) if disk is None else None
    return Roles(*pair, disk, lead, _good_rows(pair, rows, tower_count))


def _is_only_a_word(at: int, word_before: str, shape: Shape, rows: Rows) -> bool:
    """A letter that never changes, such as the "z" of "z 1 w 3"."""
    letter = next(iter(rows))[at]
    is_a_preposition = shape.sketch == "A9A9" and str(letter).islower()
    is_in_a_sentence = rows.total() > 2 and (is_a_preposition or not shape.is_plain)
    return (word_before == Sign.UNKNOWN or letter in ARTICLES or is_in_a_sentence) and not _varies(rows, at)


def _lead_among(numbers: list[int], shape: Shape, rows: Rows) -> int | None:
    """Among words, a number that never changes is no disk, unless it stands where only a disk would."""
    is_one_disk = _QUANTITY.match(shape.sketch) and next(iter(rows))[0] == 1
    is_a_field = numbers == [-1] and _CLOSING_FIELD.search(shape.sketch)
    is_alone = len(numbers) == 1 and not is_a_field
    is_in_place = is_alone and _OPENING_NUMBER.match(shape.sketch) and not is_one_disk
    has_a_label = shape.sketch.startswith("w9:")  # Player 1:
    is_bare = shape.is_plain or _LISTED_TRIPLE.fullmatch(shape.sketch)
    if rows.total() > (1 if has_a_label else 3) and not is_bare and not is_in_place:
        numbers = [at for at in numbers if _varies(rows, at)]
    # A disk rather than a step.
    leads = [at for at in numbers if not _counts(rows, at)] or numbers
    return leads[-1] if leads else None


def _good_rows(pair: tuple[int, int], rows: Rows, tower_count: int) -> int:
    uses: Counter[int | str] = Counter()
    for row, count in rows.items():
        uses.update({row[at]: count for at in pair})
    commonest = (name for name, _ in uses.most_common(tower_count))
    towers = {name for name in commonest if isinstance(name, str) or name <= tower_count}
    return sum(count for row, count in rows.items() if len({row[at] for at in pair} & towers) == 2)


def _varies(rows: Rows, at: int) -> bool:
    return len({row[at] for row in rows}) > 1


def _second_names(pair: tuple[int, int], rows: Rows) -> set[int]:
    """The slots that name the towers again. If only one tower has such a slot, it is a wrong disk."""
    others = set(range(-len(next(iter(rows))), 0)) - set(pair)
    source, target = ({at for at in others if _goes_with(rows, at, end)} for end in pair)
    return source | target if source and target else set()


def _goes_with(rows: Rows, at: int, end: int) -> bool:
    pairs = {(row[at], row[end]) for row in rows}
    return rows.total() > 5 and all(2 < len(set(side)) == len(pairs) for side in zip(*pairs, strict=True))


def _is_a_disks_letter(at: int, pair: tuple[int, int], shape: Shape, rows: Rows) -> bool:
    """As in "S: 1 -> 3". It comes before towers that are joined, and is never one of them."""
    towers = {row[end] for row in rows for end in pair}
    is_before_a_move = rows.total() > 2 and at < min(pair) and JOINED.search(shape.sketch)
    return bool(is_before_a_move) and towers.isdisjoint(row[at] for row in rows)


def _counts(rows: Rows, at: int) -> bool:
    """Whether no value comes twice."""
    values = [row[at] for row, count in rows.items() for _ in range(min(count, 2)) if row[at] != BIG]
    return len(set(values)) == len(values) > 2
