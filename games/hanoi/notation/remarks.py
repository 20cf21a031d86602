"""What a line has beside the log's stem is a remark, unless it may be another move or a part of this one."""

import re

from .grammar import JOINED
from .shapes import ARTICLES, FEWEST_LINES, shape_of
from .sketch import PLACES, Dialect, Token, parse, sketch_of
from .stems import PAUSE, PUNCTUATION, Line, Stem, said_in
from .text import SOFT_BREAK

_INNER_BULLET = re.compile(r"\s{2,}[-*•] .{,400}")
_PLAN = re.compile(r"H | P\W*$ | M.*P | ^T:$", re.VERBOSE)  # "Move the top 2 disks: A to B", "Goal: A to C"
_COUNT = re.compile("9.*C|C.*9")
_MORE_THAN_A_REMARK = re.compile(
    r"""[9A][-,:]?[9A] | [FT><]:?[9A] | [9A][T><]   # A move, or half of one,
    | ^[-,:]?9(?!C) | M9                        # or one more of its values.""",
    re.VERBOSE,
)


def without_last_remark(text: str, stem: Stem, dialect: Dialect) -> list[str]:
    """The text before it. A count stays too, as a part of its own."""
    line = stem.found_in(text, dialect)
    if not line or not _is_remark(line.after, line, stem, varies=len(stem.after) >= FEWEST_LINES):
        return [text]
    pause = PAUSE.search(text, line.move[-1].end)
    if not pause or not (_opens_as_usual(line, stem) or _opens_with_a_remark(line, stem)):
        return [text]
    move, remark = text[: pause.start()], text[pause.start() :]
    if _COUNT.search(sketch_of(line.after)):
        return [move, remark]
    closed = (last * (remark.count(last) - remark.count(first)) for first, last in ("()", "{}", "[]"))
    return [move + "".join(closed) + SOFT_BREAK * remark.count(SOFT_BREAK)]


def with_plain_opening(text: str, stem: Stem, dialect: Dialect) -> list[Token] | None:
    """A remark before the move stays as unknown words, since they may show that the line is prose."""
    line = stem.found_in(text, dialect)
    if not line:
        return [] if _is_a_note(text, stem, dialect) else None
    if said_in(line.after) or _opens_as_usual(line, stem) or not _opens_with_a_remark(line, stem):
        return None
    if shape_of(line.move).needs_inference:  # Only lines of its very shape can explain it.
        is_apart = line.before[-1].sign in PUNCTUATION and len(stem.before) >= FEWEST_LINES
        return line.step + line.move + line.after if is_apart else None
    words = [token if token.sign in f"{PUNCTUATION}MK" else token._replace(sign="w") for token in line.before]
    return line.step + words + line.move + line.after


def _is_a_note(text: str, stem: Stem, dialect: Dialect) -> bool:
    """An inner bullet under a move is all remark."""
    if stem.is_indented or not _INNER_BULLET.fullmatch(text):
        return False
    tokens, sketch = parse(text, dialect)
    return not _COUNT.search(sketch) and _is_remark(tokens, Line(text, [], [], [], []), stem, varies=True)


def _opens_as_usual(line: Line, stem: Stem) -> bool:
    said = said_in(line.before)
    return not said or stem.before[said] > max(2, stem.before.total() / 2)


def _opens_with_a_remark(line: Line, stem: Stem) -> bool:
    """Only a step, or other such lines, can show that it is no plan."""
    varies = len(stem.before) >= FEWEST_LINES
    is_a_move = (varies or line.step) and not _PLAN.search(sketch_of(line.before))
    return bool(is_a_move) and _is_remark(line.before, line, stem, varies)


def _is_remark(tokens: list[Token], line: Line, stem: Stem, varies: bool) -> bool:
    """Where the remarks vary, a disk among other words need not be the one that moves."""
    if JOINED.search(sketch_of(tokens)) and not _names_its_roles(tokens, line.move):
        return False
    sketch = "".join("w" if _is_only_a_word(token, line.text, stem) else token.sign for token in tokens)
    sketch = re.sub(r"A:\([9,]*\)", "w", sketch)  # A = [3, 2]
    two_towers = "A.{,3}A" if stem.names else "[9A].{,3}[9A]"  # Joined in any language.
    its_disk = "^[^w]*(?<![TO])D[^w]*$" if varies else "(?<![TO])D"
    may_name_its_disk = "D" not in stem.words and re.search(its_disk, sketch)
    is_needed = may_name_its_disk or re.search(two_towers, sketch) or _MORE_THAN_A_REMARK.search(sketch)
    return bool(sketch.strip(f"{PUNCTUATION}9AD")) and not is_needed


def _is_only_a_word(token: Token, text: str, stem: Stem) -> bool:
    """Such as the "spare" peg where the towers are letters, or the 2 of "3 and 2"."""
    if token.sign == "A":
        return (
            token.text.lower() in PLACES or token.text in ARTICLES
        ) and token.text.lower() not in stem.names
    return token.sign == "9" and bool(re.search(r"\d (and|<) $", text[: token.start]))


def _names_its_roles(remark: list[Token], move: list[Token]) -> bool:
    """As in "A to C (source to target)"."""
    roles = [PLACES.get(token.text.lower()) for token in remark if token.sign in "9A"]
    towers = [token.text.upper() for token in move if token.sign in "9A"][-2:]
    return roles == [{"1": 1, "2": 2, "3": 3, "A": 1, "B": 2, "C": 3}.get(tower, 0) for tower in towers]
