"""A program that ends its last move without a line end has the next text joined to that move."""

import re
from collections import Counter
from functools import cached_property

from ..words.sketch import Dialect, parse
from ..words.tokens import sketch_of
from .shapes import FEWEST_LINES, LONGEST_LINE, shape_of_text, words_of

_NEW_SENTENCE = re.compile(r"(?></\w+>|[^\w,:(–—-])*+(?=[^\W\da-z])")  # A remark has a pause, or no capital.
_WORDS_AFTER_A_VALUE = re.compile("[9A].*[wCGH]")
_FOOTER = re.compile(
    r"""(?! w:?9?\W*$                         # Not "Undo" or "Disco 3",
        | .*([DKMF>] | [9AT]-?[9A])           # anything of a move,
        | (?=.*C) .*9.*9 )                    # or a count among other figures.
    [wCGH]""",
    re.VERBOSE,
)


class Footers:
    def __init__(self, first_lines: list[str], dialect: Dialect) -> None:
        self.first_lines, self.dialect = first_lines, dialect

    def split(self, line: str) -> tuple[str, str] | None:
        """The move and the footer, if the line is the commonest shape and then a new sentence."""
        tokens, sketch = parse(line, self.dialect) if len(line) <= LONGEST_LINE else ([], "")
        if not _WORDS_AFTER_A_VALUE.search(sketch) or not self._words:
            return None
        start = len(sketch) - len(sketch.lstrip("({"))
        end = start + len(self._words)
        gap = words_of(tokens[start:end]) == self._words and _NEW_SENTENCE.match(line, tokens[end - 1].end)
        if not gap or not _FOOTER.match(sketch_of(tokens[end:]).lstrip(")}.;")):
            return None
        return line[: gap.end()], line[gap.end() :]

    @cached_property
    def _words(self) -> tuple[str, ...]:
        shapes = Counter(shape_of_text(line, self.dialect) for line in self.first_lines)
        repeated = (shape for shape, count in shapes.most_common() if count >= FEWEST_LINES)
        return next((tuple(shape.text.split()) for shape in repeated if len(shape.slots) > 1), ())
