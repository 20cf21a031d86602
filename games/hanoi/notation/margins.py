"""A logger, a test runner or a quotation opens every line alike, whatever the line says. That margin is cut off."""

import re
from collections import Counter
from collections.abc import Iterator

from .lines.habits import FIRST_LINES
from .lines.shapes import FEWEST_LINES
from .text import encoded, sample_of, text_pieces
from .words.signs import Sign, has_any
from .words.times import TIMESTAMP
from .words.tokens import sketch_of, tokenize

_TIME = re.compile(TIMESTAMP)
_ANY_TIME = "\0"
_END = re.compile(r"[:\]\0] | (?<=\w)\ *\| | (?:\ -|>)(?=\ |$)", re.VERBOSE)
_FIELD = r"(?> [\w\0\ ./@:|-] | \[[\w\0\ ./@:-]++\] | \([\w\ =]++\) )"
_MARGIN = re.compile(
    rf"""\s*+ (?: >(?:\ >)*                                          # A quotation,
    | \d+: | \[\d+\]                                            # the number of a test,
    | (?=[\w\0\[(]) (?=.*(?:\0|[^\W\d]{{3}})) {_FIELD}++ )   # or fields with a time or a name.""",
    re.VERBOSE,
)
_OF_A_MOVE = (Sign.FROM, Sign.TO, Sign.VERB, Sign.DISK_NOUN, Sign.STEP_NOUN, Sign.LEFT, Sign.RIGHT)
_MAY_BE_A_LABEL = re.compile(r":$|\[\d+\]$")
_START = re.compile(r"\s*(?:\w\b|\d+|(\w+|.))")  # All values start a line alike.
_FEWEST_IN_A_BLOCK = 5  # Lines.
_LONGEST = 120  # Characters.


def without_margin(data: bytes) -> bytes:
    r"""Every line keeps its number.

    >>> without_margin(b"[10:11:12] Solving\n[10:11:13] A -> C")
    b'Solving\nA -> C'
    """
    margin = _find_margin(sample_of(data).text)
    return encoded(_pieces_without(margin, data)) if margin else data


def _pieces_without(margin: re.Pattern[str], data: bytes) -> Iterator[str]:
    before = "\n"
    for piece, _ in text_pieces(data):  # A piece may start in the middle of a long line.
        yield margin.sub("\n", before + piece)[1:]
        before = piece[-1:] or before


def _find_margin(start: str) -> re.Pattern[str] | None:
    """The opening that most of the first lines have, with the indentation that they all have after it."""
    lines = [
        _TIME.sub(_ANY_TIME, line[:_LONGEST]) for line in start.split("\n")[:FIRST_LINES] if line.strip()
    ]
    uses = Counter(line[: end.end()] for line in lines for end in _END.finditer(line))
    commonest = sorted(uses, key=lambda opening: (uses[opening], len(opening)), reverse=True)
    margin = next((opening for opening in commonest if _is_a_margin(opening, lines)), "")
    indent = _shared_indent([line.removeprefix(margin) for line in lines if line.startswith(margin)])
    rest = _TIME.pattern.join(map(re.escape, margin.removeprefix(_ANY_TIME).split(_ANY_TIME)))
    if margin.startswith(_ANY_TIME):  # A later line may have the time alone.
        return re.compile(f"\n{_TIME.pattern}(?:{rest}(?:{indent})?| )?")
    return re.compile(f"\n{rest}(?:{indent})?") if margin or indent else None


def _shared_indent(lines: list[str]) -> str:
    """Records that were copied out of their list keep theirs, by which `tidying` tells them from a whole object."""
    indents = (line.removesuffix(line.lstrip(" \t")) for line in lines if line.strip())
    indent = min(indents, key=len, default="")
    return "" if lines.count(indent + "{") > 1 else indent


def _is_a_margin(opening: str, lines: list[str]) -> bool:
    if not _MARGIN.fullmatch(opening) or has_any(sketch_of(tokenize(opening)), *_OF_A_MOVE):
        return False
    places = [at for at, line in enumerate(lines) if line.startswith(opening)]
    is_a_stamp = places[0] == 0 and opening.strip("[]") == _ANY_TIME  # Under a header, it may be a column.
    is_on_all = len(places) == len(lines) >= FEWEST_LINES and not _MAY_BE_A_LABEL.search(opening)
    if is_a_stamp or is_on_all:
        return True
    block, others = lines[places[0] : places[-1] + 1], lines[: places[0]] + lines[places[-1] + 1 :]
    is_a_block = len(block) == len(places) >= _FEWEST_IN_A_BLOCK
    return (
        is_a_block and _are_unlike([line[len(opening) :] for line in block]) and not _may_hold_moves(others)
    )


def _may_hold_moves(lines: list[str]) -> bool:
    """Then the opening may be what sets the block apart from them."""
    slots = Counter(sketch_of([token for token in tokenize(line) if token.sign in "9A"]) for line in lines)
    return any(len(values) > 1 and count >= FEWEST_LINES for values, count in slots.items())


def _are_unlike(rests: list[str]) -> bool:
    """If all start alike, or have another colon, the opening may be the first label of their template."""
    starts = {start and start[1] for start in map(_START.match, rests)}
    return len(starts) > 1 and not all(":" in rest for rest in rests)
