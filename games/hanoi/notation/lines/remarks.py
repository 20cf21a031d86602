"""What a line has beside the log's stem is a remark, unless it may be another move or a part of this one."""

import re
from collections import Counter
from typing import NamedTuple

from ..words.grammar import JOINED
from ..words.sketch import Dialect, parse
from ..words.tidying import SOFT_BREAK
from ..words.tokens import PLACES, Token, sketch_of, usual_number
from .shapes import ARTICLES, FEWEST_LINES, shape_of
from .stems import PAUSE, PUNCTUATION, Line, Stem, Words, said_in

_INNER_BULLET = re.compile(r"\s{2,}[-*•] .{,400}")
# "Move the top 2 disks: A to B", "Goal: A to C", "Disque 3: A to C"
_NO_OPENING = re.compile(r"H | P\W*$ | M.*P | ^T:$ | ^w9:$", re.VERBOSE)
_OF_SEVERAL = re.compile(r"\W*[9P]?w?P\W*")  # "A to C, all three disks"
_AFTERWARDS = re.compile(r"(?i)\bthen\b|\b(and|next) (move|put|place)\b")
_COUNT = re.compile("9.*C|C.*9")
_OF_THE_PUZZLE = re.compile("[DVP]|wK")  # frees disk 2; via B; both disks; the small disk
_OPENS_WITH_VIA = re.compile(r"\W*V")
_LISTED_TOWER = re.compile(r"A:\([9,]*\)")  # A = [3, 2]
_TWO_NAMES = re.compile("A(.{,3}|[^,;.]*)A")  # Close together, or in one clause.
_TWO_TOWERS = re.compile("[9A](.{,3}|[^,;.]*)[9A]")
_DISK_THAT_MAY_MOVE = re.compile("(?<![TO])D")  # Not "onto disk 2".
_OPENING_DISK = re.compile("[^wTOD]*D")
_VERB_OF_A_STATE = re.compile(" (is|now|can|will|has) ")
_ORDER = re.compile("MD.*[TO]")  # put disk 1 on it
_AFTER_ANOTHER_NUMBER = re.compile(r"\d (and|<) $")
_MORE_THAN_A_REMARK = re.compile(
    r"""[9A][-,:]?[9A] | [FT><]:?[9A] | [9A][T><] | 9w9   # A move, or half of one,
    | ^[-,:]?9(?![CP]) | M9                        # or one more of its values.""",
    re.VERBOSE,
)


class Split(NamedTuple):
    move: str
    total: str = ""  # The remark, if it is a count.
    is_discussed: bool = False  # It says more than "well done" does.


def split_off_remark(line: Line, stem: Stem) -> Split | None:
    """None unless a remark follows the move."""
    text = line.text
    if not _is_remark(line.after, line.move, text, stem, _varies(stem.after)):
        return None
    sketch, pause = sketch_of(line.after), PAUSE.search(text, line.move[-1].end)
    if (
        not pause
        or _may_be_no_move(line, stem)
        or not (_opens_as_usual(line, stem) or _opens_with_a_remark(line, stem))
    ):
        return None
    move, remark = text[: pause.start()], text[pause.start() :]
    if _COUNT.search(sketch) and sketch[0] != "(":
        return Split(move, total=remark)
    closed = (last * (remark.count(last) - remark.count(first)) for first, last in ("()", "{}", "[]"))
    said = said_in(line.after)
    is_discussed = (len(said) > 3 or bool(_OF_THE_PUZZLE.search(sketch))) and not _is_usual(said, stem.after)
    return Split(move + "".join(closed) + SOFT_BREAK * remark.count(SOFT_BREAK), is_discussed=is_discussed)


def with_plain_opening(line: Line, stem: Stem) -> list[Token] | None:
    """Its tokens, if a remark stands before the move. That stays as unknown words, which may show it to be prose."""
    if said_in(line.after) or _opens_as_usual(line, stem) or not _opens_with_a_remark(line, stem):
        return None
    if shape_of(line.move).needs_inference:  # Only lines of its very shape can explain it.
        is_apart = line.before[-1].sign in PUNCTUATION and _varies(stem.before)
        return line.step + line.move + line.after if is_apart else None
    words = [token if token.sign in f"{PUNCTUATION}MK" else token._replace(sign="w") for token in line.before]
    return line.step + words + line.move + line.after


def is_a_note(text: str, stem: Stem, dialect: Dialect) -> bool:
    """An inner bullet under a move is all remark."""
    if stem.is_indented or not _INNER_BULLET.fullmatch(text):
        return False
    tokens, sketch = parse(text, dialect)
    return not _COUNT.search(sketch) and _is_remark(tokens, [], text, stem, varies=True)


def _varies(remarks: Counter[Words]) -> bool:
    return len(remarks) >= FEWEST_LINES


def _is_usual(said: Words, remarks: Counter[Words]) -> bool:
    return remarks[said] > max(2, remarks.total() / 2)


def _opens_as_usual(line: Line, stem: Stem) -> bool:
    said = said_in(line.before)
    return not said or _is_usual(said, stem.before)


def _may_be_no_move(line: Line, stem: Stem) -> bool:
    """A plan, or unless many moves have remarks, the task or bare figures: "A to C, using B", "1 3 – skipped"."""
    remark = sketch_of(line.after)
    if "D" in stem.words or line.step:
        return False
    is_doubtful = _OPENS_WITH_VIA.match(remark) or shape_of(line.move).is_plain
    return bool(_OF_SEVERAL.fullmatch(remark) or (is_doubtful and not _varies(stem.after)))


def _opens_with_a_remark(line: Line, stem: Stem) -> bool:
    """Only a step, or other such lines, can show that it is no plan."""
    is_a_move = (_varies(stem.before) or line.step) and not _NO_OPENING.search(sketch_of(line.before))
    return bool(is_a_move) and _is_remark(line.before, line.move, line.text, stem, _varies(stem.before))


def _is_remark(tokens: list[Token], move: list[Token], text: str, stem: Stem, varies: bool) -> bool:
    sketch = "".join("w" if _is_only_a_word(token, text, stem) else token.sign for token in tokens)
    sketch = _LISTED_TOWER.sub("w", sketch)
    if (_TWO_NAMES if stem.names else _TWO_TOWERS).search(sketch) or _MORE_THAN_A_REMARK.search(sketch):
        return False  # Two towers may be joined in any language.
    as_written = sketch_of(tokens)
    has_a_source = "FA" in as_written or JOINED.search(as_written)
    if has_a_source and not _names_its_roles(tokens, move):
        return False
    may_name_its_disk = "D" not in stem.words and _may_name_its_disk(tokens, sketch, text, varies)
    has_words = sketch.strip(f"{PUNCTUATION}9AD")
    return bool(has_words) and not (may_name_its_disk or _orders_another_move(tokens, move, text))


def _may_name_its_disk(tokens: list[Token], sketch: str, text: str, varies: bool) -> bool:
    """Where the remarks vary, "frees disk 2" and "disk 2 is free" say nothing of the disk that moves."""
    if not varies:
        return bool(_DISK_THAT_MAY_MOVE.search(sketch))
    disk = _OPENING_DISK.match(sketch)
    return disk is not None and not _VERB_OF_A_STATE.match(text, tokens[disk.end() - 1].end)


def _orders_another_move(tokens: list[Token], move: list[Token], text: str) -> bool:
    """As "then move it back" does, or "put disk 1 on it" after a move of disk 2."""
    if move and tokens[0].start >= move[-1].end and _AFTERWARDS.search(text, move[-1].end):
        return True
    order = _ORDER.search(sketch_of(tokens))
    its_disk = [token.value for token in move if token.sign == "D"]
    return order is not None and tokens[order.start() + 1].value not in its_disk


def _is_only_a_word(token: Token, text: str, stem: Stem) -> bool:
    """Such as the "spare" peg where the towers are letters, or the 2 of "3 and 2"."""
    if token.sign == "A":
        word = token.text.lower()
        return (word in PLACES or token.text in ARTICLES) and word not in stem.names
    return token.sign == "9" and bool(_AFTER_ANOTHER_NUMBER.search(text, 0, token.start))


def _names_its_roles(remark: list[Token], move: list[Token]) -> bool:
    """As in "A to C (source to target)"."""
    roles = [PLACES.get(token.text.lower()) for token in remark if token.sign in "9A"]
    return roles == [usual_number(token.value) for token in move if token.sign in "9A"][-2:]
