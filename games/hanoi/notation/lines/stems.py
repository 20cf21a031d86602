"""A writer may put a remark before or after any move. The lines then share only a part, the stem, which is the move."""

import re
from collections import Counter, defaultdict
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

from ..words.sketch import Dialect, parse
from ..words.tokens import Token, sketch_of
from .roles import Rows, find_roles
from .shapes import FEWEST_LINES, LONGEST_LINE, VALUE, shape_of, words_of

Words = tuple[str, ...]
PUNCTUATION = "-,;:.(){}"
PAUSE = re.compile(
    r"""\s[-–—]+\s | —(?=[a-z]) | [\s*_]\( | [:,;.)][*_]*\s | \|
    | [,:(](?=[^\0-~]) | [、。]                   # Some scripts have no spaces.""",
    re.VERBOSE,
)
_STEP = re.compile(r"-?(S|[Mw]9(?=:)|\(9\))[-.:)]*")
_ROUTE = re.compile("[9A][T>][9A]")
_MOST_CLAUSES = 9


class Line(NamedTuple):
    """In four parts, one after another."""

    text: str
    step: list[Token]
    before: list[Token]
    move: list[Token]
    after: list[Token]


class Stem(NamedTuple):
    words: Words
    names: frozenset[str]  # The log's own, for its towers.
    before: Counter[Words]  # How often each remark comes there.
    after: Counter[Words]
    is_indented: bool

    def found_in(self, text: str, dialect: Dialect) -> Line | None:
        """It must end with a clause, but may start within one: "so move disk 1 from A to C"."""
        tokens, first, clauses = _clauses(text, dialect)
        for _, end in clauses:
            start = end - len(self.words)
            if start >= first and words_of(tokens[start:end]) == self.words:
                return Line(text, tokens[:first], tokens[first:start], tokens[start:end], tokens[end:])
        return None


def find_stem(texts: list[str], dialect: Dialect) -> Stem | None:
    """Of the runs of clauses that most of the moves have, the shortest with the most values."""
    if not any(map(PAUSE.search, texts)):
        return None
    found: dict[Words, list[Line]] = defaultdict(list)
    for text in texts:
        for words, line in _runs_of_clauses(text, dialect).items():
            found[words].append(line)
    counts = {words: _count_moves(lines, dialect.tower_count) for words, lines in found.items()}
    if (most := max(counts.values(), default=0)) < FEWEST_LINES:
        return None
    common = [words for words, count in counts.items() if 2 * count > most]
    words = max(common, key=lambda words: (sum(word in "9AD" for word in words), -len(words)))
    lines = found[words]
    return Stem(
        words,
        frozenset(token.text.lower() for line in lines for token in line.move if token.sign == "A"),
        Counter(filter(None, (said_in(line.before) for line in lines))),
        Counter(filter(None, (said_in(line.after) for line in lines))),
        any(line.text[:2].isspace() for line in lines),
    )


def said_in(tokens: list[Token]) -> Words:
    return words_of([token for token in tokens if token.sign not in PUNCTUATION])


def _runs_of_clauses(text: str, dialect: Dialect) -> dict[Words, Line]:
    tokens, first, clauses = _clauses(text, dialect)
    runs: dict[Words, Line] = {}
    for (start, _), (_, end) in combinations_with_replacement(clauses, 2):
        line = Line(text, tokens[:first], tokens[first:start], tokens[start:end], tokens[end:])
        runs.setdefault(words_of(line.move), line)
    return runs


def _count_moves(lines: list[Line], tower_count: int) -> int:
    """Of these lines, whose moves have the same words."""
    if len(lines) < FEWEST_LINES or len(_ROUTE.findall(sketch_of(lines[0].move))) > 1:
        return 0
    rows: Rows = Counter(tuple(t.value for t in line.move if VALUE.match(t.sign)) for line in lines)
    roles = find_roles(shape_of(lines[0].move), rows, tower_count)
    return roles.good if roles else 0


def _clauses(text: str, dialect: Dialect) -> tuple[list[Token], int, list[tuple[int, int]]]:
    """The line's tokens, how many of them are its step, and where each clause after that starts and ends."""
    tokens, sketch = parse(text, dialect) if len(text) <= LONGEST_LINE else ([], "")
    first = step.end() if (step := _STEP.match(sketch)) else 0
    places = [at for at in range(first, len(tokens)) if sketch[at] not in PUNCTUATION]
    pauses = [(a, b) for a, b in pairwise(places) if PAUSE.search(text, tokens[a].end, tokens[b].start + 1)]
    starts = places[:1] + [after for _, after in pauses]
    lasts = [before for before, _ in pauses] + places[-1:]
    clauses = [(start, last + 1) for start, last in zip(starts, lasts, strict=True)]
    return tokens, first, clauses[:_MOST_CLAUSES]
