"""Which tower a log means by each of its numbers, letters or words."""

import re
from collections import Counter
from itertools import product
from string import ascii_lowercase

from ...positions import towers_in_use
from ...puzzle import Puzzle
from ..text import UnreadableLog
from ..words.names import NOUN_SUFFIX
from ..words.tokens import PLACES, SPELT
from .layout import Route


def _numbered(*rows: str) -> dict[str, int]:
    return {word: number for number, words in enumerate(rows, 1) for word in words.split()}


_BY_ROLE = PLACES | _numbered(
    "from beg begin", "via using by with other extra centro medio meio mitte milieu", "to finish"
)
_BY_STEM = _numbered("orig 左", "auxi inter 中", "desti 右")  # Origen, auxiliaire, destinazione.
_BY_NUMBER = SPELT | _numbered("i 甲", "ii 乙", "iii 丙", "iv 丁", "v")
# Letters that count as A to E do, though Unicode does not have them in a row.
_OTHER_ROWS = (
    "أبجده",
    "ابجده",
    "가나다라마",
    "กขคงจ",
    "アイウエオ",
    "あいうえお",
    "イロハニホ",
    "一二三四五",
)
_ENDS = ("sd", "se", "sg", "st", "ft", "od")  # Initials of the first and last tower: source and destination.


def is_far_off(route: Route, tower_count: int) -> bool:
    """A time such as 0:15 is on no board, however it counts."""
    return any(isinstance(end, int) and end > 2 * tower_count for end in route)


def counts_from(routes: list[Route], puzzle: Puzzle) -> int:
    """From 0 or 1."""
    possible = [route for route in routes if not is_far_off(route, puzzle.rules.tower_count)]
    return int(all(0 not in route for route in possible or routes))


def number_towers(routes: list[Route], puzzle: Puzzle, base: int) -> tuple[dict[int | str, int], bool]:
    """With whether that is a guess. `routes` has the log's first move, then all that it uses, and then its last."""
    values = [tower for route in routes for tower in route]
    numbers = {value for value in values if isinstance(value, int)}
    if len(numbers) == puzzle.rules.tower_count < 10 <= min(numbers) and numbers == set(values):
        return {number: at for at, number in enumerate(sorted(numbers), 1)}, False  # Such as 10, 11 and 12.
    numbers |= set(range(base, puzzle.rules.tower_count + base) if numbers else ())
    towers: dict[int | str, int] = {number: number + 1 - base for number in sorted(numbers)}
    names = list(dict.fromkeys(value for value in values if isinstance(value, str)))
    used = list(dict.fromkeys(map(str.lower, names)))
    uses = Counter(str(value).lower() for value in values[2:-2])
    known = _in_their_order(used, puzzle.rules.tower_count, uses) if used else {}
    towers |= {
        name.upper() if names[0].isupper() else name: at for name, at in known.items() if name not in used
    }
    if unknown := [name for name in used if name not in known]:
        start, goal = towers_in_use(puzzle.start), towers_in_use(puzzle.goal)
        if numbers or len(used) > puzzle.rules.tower_count or (len(unknown) > 1 and len(start + goal) > 2):
            shown = ", ".join(used[:5])
            raise UnreadableLog(f"The names {shown} don't say which tower is which. Use numbers, or A, B, C.")
        # Names in no order can only be told apart by what the log does with them.
        guesses = [(used[0], start[0]), (str(values[-1]).lower(), goal[0])] * (len(start + goal) == 2)
        for name, at in (*guesses, *product(unknown, range(1, len(used) + 1))):
            if name not in known and at not in known.values():
                known[name] = at
    return towers | {name: known[name.lower()] for name in names}, len(unknown) > 1


def _in_their_order(used: list[str], tower_count: int, uses: Counter[str]) -> dict[str, int]:
    """The names that say which tower they are, and the letters that go with them."""
    words = {name: _BY_NUMBER[name] for name in used if name in _BY_NUMBER}
    if len(words) < len(used) or not any(len(name) > 1 or not name.isascii() for name in used):
        words = {name: at for name, at in words.items() if len(name) > 1}  # A lone I or V is a letter.
    without_noun = {name: re.sub(f"{NOUN_SUFFIX}$", "", name) for name in used}
    roles = {name: _BY_ROLE[word] for name, word in without_noun.items() if word in _BY_ROLE}
    if roles and tower_count != 3:
        raise UnreadableLog("Names such as left or spare need a three-tower board. Use numbers or letters.")
    if tower_count == 3:
        words |= roles | {name: at for name in used for stem, at in _BY_STEM.items() if name.startswith(stem)}
    letters = [name for name in used if len(name) == 1 and name not in words]
    if tower_count == 3 and used[0] == "a" and letters == ["a", "b"] and list(words.values()) == [2]:
        return words | {"a": 1, "b": 3}  # From A to B, by way of "temp".
    has_words = len(letters) < len(used)
    row = ascii_lowercase[:tower_count] if has_words else _row_of(letters, tower_count)
    in_row = {letter: at for at, letter in enumerate(row, 1) if letter.isalpha()}
    strays = [letter for letter in letters if letter not in in_row] if row else []
    # A stray is off the board, unless the log keeps to one name a tower. A, B and D are for a wider board.
    is_steady = min(uses[name] for name in used) > 2 and strays != [ascii_lowercase[tower_count]]
    is_a_name = len(used) == tower_count and (has_words or is_steady)
    if has_words or (strays and is_a_name):
        in_row = {letter: at for letter, at in in_row.items() if letter in letters}
    return dict.fromkeys([] if is_a_name else strays, tower_count + 1) | in_row | words


def _row_of(letters: list[str], tower_count: int) -> str:
    """The row of letters that explains most of these, if any explains enough."""
    usual, used = ascii_lowercase[:tower_count], set(letters)
    rows = [usual, *(("lmr", "lcr", "авс") if tower_count == 3 else ())]  # The last is Cyrillic.
    rows += (row[:tower_count] for row in _OTHER_ROWS)
    is_a_run = len(used) > 2 and ord(max(used)) - ord(min(used)) < tower_count
    for first, last in map(tuple, _ENDS):
        if first in used and (last in used or len(used) == 2) and not is_a_run:
            between = "".join(sorted(used - {first, last})).ljust(tower_count, "?")
            rows.append(first + between[: tower_count - 2] + last)
    if tower_count <= 4:
        rows.append(ascii_lowercase[-tower_count:])
    if min(used) >= ascii_lowercase[tower_count]:
        rows.append("".join(chr(ord(min(used)) + step) for step in range(tower_count)))
    best = max(rows, key=lambda row: len(used & set(row)))
    explained = len(used & set(best))
    is_usual = best == usual and (letters[0] in usual or explained > 1 or len(used) < 3)
    return best if is_usual or explained == min(len(used), tower_count) else ""
