"""Which tower a log means by each of its numbers, letters or words."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import combinations, product, takewhile
from string import ascii_lowercase

from ..positions import towers_in_use
from ..puzzle import Puzzle
from .positions import TOWER_NOUNS
from .sketch import PLACES, SPELT, Token, names_pattern, sketch_of, tokenize
from .text import UnreadableLog


def _numbered(*rows: str) -> dict[str, int]:
    return {word: number for number, words in enumerate(rows, 1) for word in words.split()}


_BY_ROLE = PLACES | _numbered(
    "from beg begin", "via using by with other extra centro medio meio mitte milieu", "to finish"
)
_BY_STEM = _numbered("orig 左", "auxi inter 中", "desti 右")  # Origen, auxiliaire, destinazione.
_BY_NUMBER = SPELT | _numbered("i 甲", "ii 乙", "iii 丙", "iv 丁", "v")
_ENDS = ("sd", "se", "sg", "st", "ft", "od")  # Initials of the first and last tower: source and destination.
_LONGEST_DIFFERENCE = 24
_END_OF_A_RECORD = re.compile(r"\n|(?<=[)\]])[,;]\s*(?=[(\[])")
_LETTERED_MOVE = re.compile(r"\b[A-C]\b.{1,20}\b[A-C]\b")  # Its other words may name disks, but no towers.
_NOUN_SUFFIX = f"(?i)_?(?:{TOWER_NOUNS})"  # from_rod, fromPole
_NAME = re.compile("(A-)?[wAlmrnV][wlmr]{0,2} | [FT]t?", re.VERBOSE)  # "B - spare", "中间", "fromPole"


def records_of(lines: list[str]) -> list[tuple[str, list[Token]]]:
    """The first lines or items of a list, with all numbers alike, and each with its tokens."""
    records = [re.sub(r"\d+", "9", record[:200]) for record in _END_OF_A_RECORD.split("\n".join(lines))[:60]]
    tokens = {record: tokenize(record) for record in set(records)}
    return [(record, tokens[record]) for record in records]


def find_names(records: list[tuple[str, list[Token]]], tower_count: int) -> frozenset[str]:
    """The few phrases that stand in for each other in lines that are otherwise alike, and come two to a line."""
    best, most_moves = frozenset[str](), 2
    for phrases in _stand_ins(dict(records)):
        pattern = names_pattern(phrases)
        nameless = [record for record, _ in records if not _LETTERED_MOVE.search(pattern.sub("", record))]
        found = [set(map(_folded, pattern.findall(record))) for record in nameless]
        uses = Counter(name for on_a_line in found for name in sorted(on_a_line))
        names = frozenset(name for name, count in uses.most_common(tower_count) if count > 1)
        moves = sum(len(names & on_a_line) > 1 for on_a_line in found)
        if len(names) > 2 and ("from" in names) == ("to" in names) and moves > most_moves:
            best, most_moves = names, moves
    return best


def _stand_ins(tokens: dict[str, list[Token]]) -> list[frozenset[str]]:
    """For each phrase, all that take its place in some other record."""
    found: dict[str, set[str]] = defaultdict(set)
    for one, other in combinations(tokens, 2):
        for ours, theirs in _differences(tokens[one], tokens[other]):
            phrases = _as_a_name(one, ours), _as_a_name(other, theirs)
            for phrase in phrases if all(phrases) else ():
                found[phrase].update(phrases)
    return list(dict.fromkeys(frozenset(phrases) for phrases in found.values() if len(phrases) > 2))


def _differences(one: list[Token], other: list[Token]) -> list[tuple[list[Token], list[Token]]]:
    """All between the start and the end that they share. If that is long, and alike in most words, its parts."""
    start = _shared_start(one, other)
    end = _shared_start(one[start:][::-1], other[start:][::-1])
    one, other = one[start : -end or None], other[start : -end or None]
    if len(one) == len(other) > 3:
        parts = [([a], [b]) for a, b in zip(one, other, strict=True) if a.text != b.text]
    elif 3 < len(one) < _LONGEST_DIFFERENCE and abs(len(one) - len(other)) < 4:
        ours, theirs = ([token.text for token in part] for part in (one, other))
        edits = SequenceMatcher(None, ours, theirs).get_opcodes()
        parts = [(one[a:b], other[c:d]) for edit, a, b, c, d in edits if edit != "equal"]
    else:
        parts = [(one, other)]
    return parts if len(parts) <= 3 else []


def _shared_start(one: list[Token], other: list[Token]) -> int:
    are_same = (a.text.lower() == b.text.lower() for a, b in zip(one, other, strict=False))
    return sum(takewhile(bool, are_same))


def _as_a_name(text: str, tokens: list[Token]) -> str:
    if not _NAME.fullmatch(sketch_of(tokens)):
        return ""
    suffix = re.match(_NOUN_SUFFIX, text[tokens[-1].end :])
    return _folded(text[tokens[0].start : tokens[-1].end] + (suffix[0] if suffix else ""))


def _folded(name: str) -> str:
    return name.replace("İ", "i").lower()  # Its lower case is two characters, which would not match it.


def number_towers(values: list[int | str], puzzle: Puzzle, base: int) -> tuple[dict[int | str, int], bool]:
    """With whether that is a guess. `values` starts with the first move's source and ends with the last one's target."""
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
    without_noun = {name: re.sub(f"{_NOUN_SUFFIX}$", "", name) for name in used}
    roles = {name: _BY_ROLE[word] for name, word in without_noun.items() if word in _BY_ROLE}
    if roles and tower_count != 3:
        raise UnreadableLog("Names such as left or spare need a three-tower board. Use numbers or letters.")
    if tower_count == 3:
        words |= roles | {name: at for name in used for stem, at in _BY_STEM.items() if name.startswith(stem)}
    letters = [name for name in used if len(name) == 1 and name not in words]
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
