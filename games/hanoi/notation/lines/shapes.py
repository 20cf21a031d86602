"""A line's shape is what stays the same when a program prints it with other values."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ..words.grammar import JOINED
from ..words.signs import Sign, has_any
from ..words.sketch import Dialect, parse
from ..words.tokens import PLACES, Token, sketch_of

BIG = 199  # Stands for any number that is too large for a disk, so that numbered lines repeat.
MOST_VALUES = 8
FEWEST_LINES = 3  # Fewer show no template.
SAMPLE = 120  # Moves, which divide into threes.
LONGEST_LINE = 400  # Characters. No call, prompt, footer, remark or column is sought beyond them.
NEARLY = 0.7  # Of likeness. "A B C" under a drawing is two thirds of "A > C".
VALUE = re.compile("[9ADS]")
TOWER_OR_DISK = re.compile("[9AD]")  # Any value but a step.
ARTICLES = ("a", "I", "à")
CALL = re.compile(
    r"""([wH]|M(?=([^,)]*,){3})) \( ([^(),]*,){2,5} [^(),]* \)    # hanoi(3, A, C, B)
    | ^\(? ([wH]|M-) [-wH]* 9[9A]{3} (\)|$)                      # (hanoi 3 A C B)""",
    re.VERBOSE,
)
_TITLE = re.compile(
    r"""^ (?> [^9AD]*: )?+ (?!M) .*H    # Tower of Hanoi, from A to C
    | F:.*V | ^F.*V:$                # Source: A, spare: B; From A to C via B:
    | 9C.*F                          # 7 moves from A to C
    | ^T:.[T>]                       # Goal: A to C""",
    re.VERBOSE,
)
_LABEL = re.compile(
    r"""(^. | [wCGHPMKDS].*) :$         # Moves for 3 disks:
    | [wK].*9\):9$                   # Disks (1-10): 3
    | [$#]                           # a prompt, or code""",
    re.VERBOSE,
)
_OPENING_LABEL = re.compile("^[^9AD]*:")
_ROUND_THE_CORE = re.compile("^[^9A]*|[^9A]*$")
# A word or sign that joins no towers.
_UNEXPLAINED = re.compile(r"[wFT><] | [9A]-(?!D) | 9.*[CGP].*9", re.VERBOSE)
_OF_SEVERAL = re.compile(r"[^D]*P[^D]* ([9A]\. | $)", re.VERBOSE)  # A plural, in a sentence with no one disk.
_EUPHONY = re.compile(r"(?<=^\w)\w$")  # A short word may end as the next one needs: "da B ad A".
_ITEM = re.compile(r"-?(S[.:)]* | w*9w*[:.]) | -", re.VERBOSE)  # "- ", "7." or "Paso 7:"


class Shape(NamedTuple):
    sketch: str
    text: str  # The sketch with spaces, and with each unknown word as it is.
    slots: str  # The signs of its values.
    words_after_label: int  # Its unknown words, without those of a label such as "Here is the solution:".
    needs_inference: bool  # Only other lines like it can show that it is a move.
    is_plain: bool  # It is bare values, which only their order explains.
    is_worded: bool  # It has a disk, from, to or an arrow.
    is_label: bool  # It ends in a colon, or is code or a console's prompt.
    is_title: bool  # Or a pasted call, or the task.
    is_of_several: bool  # "Move 2 disks from A to B" is no move.

    def has(self, *signs: Sign) -> bool:
        """Any of them."""
        return has_any(self.sketch, *signs)

    @property
    def names_a_disk(self) -> bool:
        return Sign.DISK in self.sketch

    @property
    def opens_with_a_verb(self) -> bool:
        return self.sketch.startswith(Sign.VERB)

    @property
    def is_a_row_of_pars(self) -> bool:
        """Such as "2 disks: 3 moves"."""
        return self.sketch == "P:9C"

    @property
    def unknown_words(self) -> int:
        return self.sketch.count(Sign.UNKNOWN)

    @property
    def is_typed(self) -> bool:
        """It follows a console's prompt, or is code."""
        return self.has(Sign.PROMPT, Sign.CODE)

    @property
    def core(self) -> str:
        """The sketch from its first tower or bare number to its last."""
        return _ROUND_THE_CORE.sub("", self.sketch)

    @property
    def bullet(self) -> str:
        """The part of its sketch that makes it an item of a list."""
        return item[0] if (item := _ITEM.match(self.sketch)) else ""

    @property
    def words_after_bullet(self) -> list[str]:
        return self.text.split()[len(self.bullet) :]

    @property
    def opening_words(self) -> int:
        """The unknown ones between any label and a move's towers."""
        move = JOINED.search(self.sketch)
        return self.sketch[: move.start() if move else 0].rpartition(":")[2].count("w")

    def likeness(self, other: "Shape") -> float:
        """The share of their words that they have in common."""
        if not other.is_plain and self.text.startswith(f"{other.text} "):
            return 1  # However much follows.
        if self.text.count(" ") > 1 and other.text.startswith(f"{self.text} "):
            return 1  # Cut short.
        if other.bullet and self.text.split() == other.words_after_bullet:
            return 1  # It lacks only its step, as after "Letzter Zug:".
        return SequenceMatcher(None, self.text.split(), other.text.split()).quick_ratio()


def words_of(tokens: list[Token]) -> tuple[str, ...]:
    """Signs, but for unknown words and the "source" that stands for a "from"."""
    return tuple(
        _EUPHONY.sub("", text.lower()) if sign == "w" or (sign == "F" and text.lower() in PLACES) else sign
        for sign, text, _, _ in tokens
    )


def shape_of(tokens: list[Token]) -> Shape:
    return _shape(sketch_of(tokens).strip(",;.(){}"), " ".join(words_of(tokens)).strip(" ,;.(){}"))


@lru_cache(maxsize=64)  # Prompts and footers are both looked for in the first lines.
def shape_of_text(text: str, dialect: Dialect) -> Shape:
    return shape_of(parse(text[:LONGEST_LINE], dialect)[0])


@lru_cache(maxsize=16)  # Most lines of a log share one.
def _shape(sketch: str, text: str) -> Shape:
    body = _OPENING_LABEL.sub("", sketch)
    is_joined = JOINED.search(sketch)
    # "Move disk 1 from A to C:" is no label.
    is_order = is_joined and not has_any(sketch, Sign.UNKNOWN, Sign.PROMPT, Sign.CODE)
    return Shape(
        sketch,
        text,
        "".join(VALUE.findall(sketch)),
        body.count("w"),
        needs_inference=bool(not is_joined and _UNEXPLAINED.search(body)),
        is_plain=not sketch.strip("9A,;:.(){}"),
        is_worded=has_any(sketch, Sign.DISK, Sign.FROM, Sign.TO, Sign.ARROW, Sign.BACK_ARROW),
        is_label=bool(_LABEL.search(sketch) and not is_order),
        is_title=bool(CALL.search(f"{sketch})") or _TITLE.search(sketch)) and "D" not in sketch,
        is_of_several=bool(_OF_SEVERAL.match(body)),
    )
