"""A run may open with its call, its input, a key or a banner. It has values as a move does, but gives the puzzle."""

import re

from ..words.sketch import Dialect, parse
from .shapes import LONGEST_LINE, Shape, shape_of_text

_CALL = re.compile(  # > (move 3 'a 'c 'b)
    r"(?:[^ADFT]*[>:)])?[^9ADFT<>]*(9)(?:(?:[,:]*9)+|(?:[,:]*A)+)[^9AD]*"
)
_BANNER = re.compile("[^9AD]+(9)w(?:[^9AD:]*[9A]){2,3}[^9AD]*")  # Moviendo 3 discos de A a C
_KEY = re.compile(  # Tres torres: A (origen), B (auxiliar) y C (destino).
    r"""(?P<opening>.{,200}?) \bA (?:\ \(\w+\))? ,\ B (?:\ \(\w+\))? ,?
    \ (?!via|\w*to\ )[^\W\dA-Z]{1,4} \ C (?:\ \(\w+\))? [.:\ ]*""",
    re.VERBOSE,
)


def find_keys(lines: list[str], dialect: Dialect) -> set[str]:
    """The lines that end in "A, B and C" in any language, and have no other value."""
    keys = filter(None, map(_KEY.fullmatch, lines))
    return {key[0] for key in keys if not shape_of_text(key["opening"], dialect).slots}


def find_call(lines: list[str], disks: int, dialect: Dialect) -> str | None:
    """The first line with values, if they start with the number of disks. No first move has that disk or step."""
    shapes = ((line, shape_of_text(line, dialect)) for line in lines)
    valued = ((line, shape) for line, shape in shapes if len(shape.slots) > 1)
    first, shape = next(valued, ("", None))
    tokens, sketch = parse(first[:LONGEST_LINE], dialect)
    call = _CALL.fullmatch(sketch) or _BANNER.fullmatch(sketch)
    if not shape or not call or len(first) > LONGEST_LINE:
        return None
    count, *towers = (token.value for token in tokens[call.start(1) :] if token.sign in "9A")
    if count != disks or disks < 2 or not (others := dict(valued)):
        return None
    # A move may follow the echo of that number.
    if any(len(other.slots) >= len(towers) and shape.text.endswith(other.text) for other in others.values()):
        return None
    if call.re is _BANNER:
        is_call = _is_a_banner(shape, tokens[call.end(1)].text, others)
    else:
        is_call = len(set(towers)) == len(towers) == dialect.tower_count
    return first if is_call else None


def _is_a_banner(shape: Shape, noun: str, others: dict[str, Shape]) -> bool:
    """The word after the number is a plural if no move has it, and the line neither starts nor ends as one does."""
    opening, ending = shape.text[: shape.text.index("9") + 1], shape.text.split()[-3:]
    return not any(
        noun in line
        or other.text.startswith(opening)
        or (len(other.slots) == 2 and other.text.split()[-3:] == ending)
        for line, other in others.items()
    )
