"""A program that reads from a pipe prints its first move on the line of its prompt."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ..words.noise import TASK_WORDS
from ..words.positions import TOWER_NOUNS
from ..words.sketch import Dialect, parse
from .cutting import WINDOW, cut
from .shapes import LONGEST_LINE, shape_of_text

_END_OF_A_PROMPT = re.compile(r"(?i):-\s+|[:?=>]+\s*|(?:how many|of) (?:dis[kc]s|rings|plates)\s+")
_OTHER_LABEL = re.compile(
    rf"""(.*\b(?:{TOWER_NOUNS})s?)? [^\w:=]*+ [a-mo-z]? [^\w:=]*+ [:=]   # Peg A:
    | \W*+ (goal | target | (initial\ )?state) \W*[:=]       # Goal: A -> C
    | \W*+ ({TASK_WORDS}) \W*: \D*$                     # Task: A -> C
    | \W*+ disks \W+ (3\W+2\W+1 | 1\W+2\W+3 | 2\W+1) \W*$    # Disks: 3 2 1
    | .*: \ *[A-Z]{{2}}$                                    # Verdict: AC""",
    re.IGNORECASE | re.VERBOSE,
)
_HAS_A_VALUE = re.compile(
    r"""\d(?![^(]*\))                              # A number, but not the range "(1-10)",
    | \b[A-Z]\ ?-+>\ ?[A-Z]\b | \b[A-C]{2}\b   # or a move.""",
    re.VERBOSE,
)
_NUMBER_AMONG_WORDS = re.compile("[wH]+9w+:")  # Con 3 discos:
_WORD = re.compile(r"[^\W\d]+")
_LAST_WORD = re.compile(r"[^\W\d]+(?=\W*$)")
_FEWEST_ITEMS = 4
_MOST_ENDS = 5


def find_prompts(lines: list[str], dialect: Dialect) -> dict[str, tuple[str, str]]:
    """The lines that ask something and end in the shape of a later line, or in a list, each in those two parts."""
    if not any(next(_after_each_prompt(line, dialect), None) for line in set(lines)):
        return {}
    shapes = [shape_of_text(line, dialect) for line in lines]
    counts = Counter(shapes)
    found: dict[str, tuple[str, str]] = {}
    for at, line in enumerate(lines):
        is_repeated = len(shapes[at].slots) > 1 and counts[shapes[at]] > 1
        for prompt, rest in () if is_repeated else _after_each_prompt(line, dialect):
            shape = shape_of_text(rest, dialect)
            comes_later = len(shape.slots) > 1 and shape in counts and shapes.index(shape) > at
            if comes_later or _is_a_list(prompt, rest, dialect):
                found.setdefault(line, (prompt, rest))
    return found


def _after_each_prompt(line: str, dialect: Dialect) -> Iterator[tuple[str, str]]:
    """A prompt has no step, disk or move: "Step 1:" belongs to what follows."""
    if len(line) > WINDOW or _OTHER_LABEL.match(line[:LONGEST_LINE]):
        return
    for end in islice(_END_OF_A_PROMPT.finditer(line, 0, LONGEST_LINE), _MOST_ENDS):
        prompt = line[: end.end()]
        sketch = parse(prompt, dialect)[1]
        if _NUMBER_AMONG_WORDS.fullmatch(sketch) or not ("D" in sketch or _HAS_A_VALUE.search(prompt)):
            yield prompt, line[end.end() :]


def _is_a_list(prompt: str, rest: str, dialect: Dialect) -> bool:
    """Whether the rest repeats one shape. A prompt that shares its last word or two values with it is part of it."""
    last_word = _LAST_WORD.search(prompt.lower())
    if not last_word or last_word[0] in _WORD.findall(rest.lower()):
        return False
    shapes = [shape_of_text(part, dialect) for part in cut(rest, dialect)[:_FEWEST_ITEMS]]
    if len(shapes) < _FEWEST_ITEMS or len(set(shapes)) > 1 or len(shapes[0].slots) < 2:
        return False
    asked, listed = ({t.text for t in parse(text, dialect)[0] if t.sign in "9A"} for text in (prompt, rest))
    return len(asked & listed) < 2
