"""What one line says by itself. Its shape is what stays the same when a program prints it with other values."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from .grammar import JOINED
from .sketch import PLACES, Dialect, Token, parse, sketch_of

BIG = 199  # Stands for any number that is too large for a disk, so that numbered lines repeat.
MOST_VALUES = 8
FEWEST_LINES = 3  # Fewer show no template.
NEARLY = 0.7  # Of likeness. "A B C" under a drawing is two thirds of "A > C".
VALUE = re.compile("[9ADS]")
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
    | \$                             # a prompt, or code""",
    re.VERBOSE,
)
# A word or sign that joins no towers.
_UNEXPLAINED = re.compile(r"[wFT><] | [9A]-(?!D) | 9.*[CGP].*9", re.VERBOSE)
_OF_SEVERAL = re.compile(r"[^D]*P[^D]* ([9A]\. | $)", re.VERBOSE)  # A plural, in a sentence with no one disk.
_SUSPECT = re.compile(r"[9A].*[9A] | D | F[9A]", re.VERBOSE)  # Two values, a disk, or a source.
_HALF_A_MOVE = re.compile(
    r"""(?![FT]:[9A]$) (?=.*[9AD]) [^wCGHP]*                      # values and no prose, but not "Source: A"
    | [-S.:)]*M (?=.*[KD]) (?!.*F>T) [^wCGHP]*+ w? [^wCGHP]*                # Move the disk
    | [9A][->][9A].{0,2} | w99 | wAA | [^9A]*D>9                         # 3-x2y, mvoe 1 3
    | (?=.*F:) (?=.*T:) .*                                        # {"from": null, "to": null}""",
    re.VERBOSE,
)
_COUNT = re.compile(
    r"""(?!.*([GKDA]|CP)) (?!(.*w){5})                # Of no optimum, disk or tower, and not in a long sentence:
    (?: [>{:]{0,2}9[.,)}]{0,2} | \(9\)        # 7
      | [^9]*9C[^9]*                          # Solved in 7 moves
      | (?=[^9]*C) [^9]*9 ([.)}][^9]*)? )     # Total moves: 7""",
    re.VERBOSE,
)
_ASIDE = re.compile(  # How one begins, in the text after a move.
    r"""[^\w,;]*? (?= [(\[{|]            # a bracket or a table's cell
    | [A-Z]\ ?[:=] | (?<=\ {3})\d     # a position
    | (?<=\.\ )[A-Z][a-z] )           # a new sentence""",
    re.VERBOSE,
)
_PART_OF_A_MOVE = re.compile(r"[FT><]:?[9A] | [9A][T>] | [9A]-[9A]", re.VERBOSE)
_LOOSE_MOVE = re.compile("[wa](A)[wa]{1,2}(A)w?[.)]*$")  # von C nach B
_ROLE_WORDS = PLACES.keys() - {"left", "middle", "right"}
_EUPHONY = re.compile(r"(?<=^\w)\w$")  # A short word may end as the next one needs: "da B ad A".
_ITEM = re.compile(r"-?(S[.:)]* | w*9w*[:.]) | -", re.VERBOSE)  # "- ", "7." or "Paso 7:"
_MOST_TOKENS = 120


class Shape(NamedTuple):
    sketch: str
    text: str  # The sketch with spaces, and with each unknown word as it is.
    slots: str  # The signs of its values.
    unknown_words: int  # After a label such as "Here is the solution:".
    needs_inference: bool  # Only other lines like it can show that it is a move.
    is_plain: bool  # It is bare values, which only their order explains.
    is_worded: bool  # It has a disk, from, to or an arrow.
    is_label: bool  # It ends in a colon, or is code or a console's prompt.
    is_title: bool  # Or a pasted call, or the task.
    is_of_several: bool  # "Move 2 disks from A to B" is no move.

    @property
    def core(self) -> str:
        """The sketch from its first tower or bare number to its last."""
        return re.sub("^[^9A]*|[^9A]*$", "", self.sketch)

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
    return shape_of(parse(text, dialect)[0])


@lru_cache(maxsize=16)  # Most lines of a log share one.
def _shape(sketch: str, text: str) -> Shape:
    body = re.sub("^[^9AD]*:", "", sketch)  # After any label.
    is_joined = JOINED.search(sketch)
    is_order = is_joined and not re.search("[w$]", sketch)  # "Move disk 1 from A to C:"
    return Shape(
        sketch,
        text,
        "".join(VALUE.findall(sketch)),
        body.count("w"),
        needs_inference=bool(not is_joined and _UNEXPLAINED.search(body)),
        is_plain=not sketch.strip("9A,;:.(){}"),
        is_worded=bool(re.search("[DFT><]", sketch)),
        is_label=bool(_LABEL.search(sketch) and not is_order),
        is_title=bool(CALL.search(f"{sketch})") or _TITLE.search(sketch)) and "D" not in sketch,
        is_of_several=bool(_OF_SEVERAL.match(body)),
    )


class Statement(NamedTuple):
    shape: Shape = shape_of([])
    values: tuple[int | str, ...] = ()
    is_suspect: bool = False  # Unless it is read as a move, it is a fault between moves.
    is_broken: bool = False  # And this is one beside them too.
    total: int | None = None  # The count in "7", "Total moves: 7" or "Solved in 7 moves".
    is_lone_number: bool = False
    mark: str | None = None  # Where an answer starts or ends.
    depth: int = 0  # The lists that it opens, less those that it closes.
    is_punctuation: bool = False
    is_discussed: bool = False  # A remark about it was set aside.
    has_another_move: bool = False


def statement_of(text: str, tokens: list[Token], names: frozenset[str]) -> Statement:
    has_another_move = _has_another_move(tokens, names)
    tokens = _without_aside(text, tokens)[:_MOST_TOKENS]
    values = [token.value for token in tokens if VALUE.match(token.sign)][-MOST_VALUES - 1 :]
    firm = _firm_sketch(tokens, names)
    is_count = _COUNT.fullmatch(firm)
    bold = re.fullmatch(r"(\s*\*\*)?[^*]+\*\*\s*", text)
    is_heading = bold and (bold[1] or firm.count("w") > 3)  # A long one's start may be cut off as a label.
    return Statement(
        shape_of(tokens),
        tuple(BIG if isinstance(value, int) and value > 100 else value for value in values),
        is_suspect=bool(_SUSPECT.search(firm) and not is_heading),
        is_broken=bool(_HALF_A_MOVE.fullmatch(firm) and not is_heading),
        total=int(tokens[firm.index("9")].value) if is_count else None,
        is_lone_number=bool(is_count) and "C" not in firm,
        depth=text.count("[") + text.count("{") - text.count("]") - text.count("}"),
        is_punctuation=not text.strip("[](){},; \t\v\x1a"),
        has_another_move=has_another_move,
    )


def _has_another_move(tokens: list[Token], names: frozenset[str]) -> bool:
    """Whether its last words give another route than its own, or say "move it back"."""
    move = JOINED.search(sketch_of(tokens))
    if not move or len(tokens) < move.end() + 2:
        return False
    if re.search(r"M back\b[^9AD]*$", " ".join(words_of(tokens[move.end() :]))):
        return True
    route = [token.text for token in tokens[: move.end()] if token.sign == "A"][-2:]
    more = _LOOSE_MOVE.search(_firm_sketch(tokens, names), move.end())
    return bool(more and route and [tokens[more.start(end)].text for end in (1, 2)] != route)


def _firm_sketch(tokens: list[Token], names: frozenset[str]) -> str:
    """A name such as "a" or "start" may be only a word, `a`, unless something joins it to a move."""
    signs, unused_roles = "", _ROLE_WORDS - names
    for sign, text, _, _ in tokens:
        if sign == "A" and (text in ARTICLES or text.lower() in unused_roles):
            sign = "a"
        signs += "D" if sign == "0" and text[0] == "-" else sign  # -2 may be half a move.
    return re.sub("(?<=[FT>-])a|a(?=[>-])", "A", signs)


def _without_aside(text: str, tokens: list[Token]) -> list[Token]:
    """Such as the bracket in "A -> C (A: 3 2, C: 1)", which differs from line to line."""
    move = JOINED.search(sketch_of(tokens))
    aside = move and _ASIDE.match(text, tokens[move.end() - 1].end)
    kept = [token for token in tokens if not aside or token.start < aside.end()]
    rest = sketch_of(tokens[len(kept) :])
    is_needed = _PART_OF_A_MOVE.search(rest) or ("D" in rest and "D" not in sketch_of(kept))
    return tokens if is_needed else kept
