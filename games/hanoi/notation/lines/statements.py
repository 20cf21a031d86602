"""A statement is a line, or a part of one, as a shape with values. A log is a row of them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...board import NO_DISK
from ...moves import MAX_MOVES
from ..text import UnreadableLog, in_quotes
from ..words.grammar import JOINED
from ..words.tokens import PLACES, Token, sketch_of
from .shapes import ARTICLES, BIG, MOST_VALUES, VALUE, Shape, shape_of, words_of

_SUSPECT = re.compile(  # Two values, a disk, a source, or two missing values.
    r"[9A].*[9A] | D | F[9A] | ^\(?0[-,>T]?0", re.VERBOSE
)
_HALF_A_MOVE = re.compile(
    r"""(?! [FT]:[9A]$ | (O[9A]|DO|[9A]\(a\))[,.]?$ )   # Not "Source: A", "It is on C" or "Peg 2 (spare)", but
      (?=.*[9AD]) [^wCGHP]*                                   # values and no prose
    | [-S.:)]*M (?=.*[KD]) (?!.*F>T) [^wCGHP]*+ w? [^wCGHP]*                # Move the disk
    | [9A][->][9A].{0,2} | w99 | wAA | [^9A]*D>9                         # 3-x2y, mvoe 1 3
    | (?=.*F:) (?=.*T:) .*                                        # {"from": null, "to": null}""",
    re.VERBOSE,
)
_COUNT = re.compile(
    r"""(?!.*([GKDA]|C(Ow)?P)) (?!(.*w){5})           # Of no optimum, disk, tower or board, nor in a long sentence:
    (?: [>{:]{0,2}9[.,)}]{0,2} | \(9\)        # 7
      | \(9,\( | \),9\)                        # (7, [ or ], 7)
      | [^9]*9C[^9]*                          # Solved in 7 moves
      | (?=[^9]*C) [^9]*9 ([.)}][^9]*)? )     # Total moves: 7""",
    re.VERBOSE,
)
_ASIDE = re.compile(  # How one begins, in the text after a move.
    r"""[^\w,;]*? (?= [(\[{|]            # a bracket or a table's cell
    | [A-Z]\ ?[:=] | (?<=\ {3})\d     # a position
    | (?<=\.\ )[A-Z][a-z]             # a new sentence
    | \d+ (?:%|/7|/\d\d+) \ *$ )      # or the progress. "1/3" may be a move, or a disk.""",
    re.VERBOSE,
)
_PART_OF_A_MOVE = re.compile(r"[FT><]:?[9A] | [9A][T>] | [9A]-[9A]", re.VERBOSE)
_LOOSE_MOVE = re.compile(r"([wa]A[wa]{1,2}Aw?|\(A,?A\))[.)]*$")  # von C nach B; [C B]
_MOVE_BACK = re.compile(r"M back\b[^9AD]*$")  # Of a shape's text.
_JOINED_WORD = re.compile("(?<=[FT>-])a|a(?=[>-])")
_ENDS_IN_BOLD = re.compile(r"(\s*\*\*)?[^*]+\*\*\s*")
_SLASH = re.compile(r"\d ?/ ?\d")
_ROLE_WORDS = PLACES.keys() - {"left", "middle", "right"}
_MOST_TOKENS = 120
_DISKS_THAT_FIT = range(1, MAX_MOVES.bit_length())  # No log can hold a larger tower's classic solution.


class Statement(NamedTuple):
    shape: Shape = shape_of([])
    values: tuple[int | str, ...] = ()
    is_suspect: bool = False  # Unless it is read as a move, it is a fault between moves.
    is_broken: bool = False  # And this is one beside them too.
    total: int | None = None  # The count in "7", "Total moves: 7" or "Solved in 7 moves".
    is_lone_number: bool = False
    mark: str | None = None  # Where an answer starts or ends, a tower of a position, or the whole puzzle.
    mark_text: str = ""  # So that each mark is quoted as it was written.
    depth: int = 0  # The lists that it opens, less those that it closes.
    is_punctuation: bool = False
    is_discussed: bool = False  # A remark about it was set aside.
    has_another_move: bool = False
    has_a_slash: bool = False  # Between two numbers, as a score has.
    number_aside: int = NO_DISK  # The only value of a bracket after its move, as in "A -> C (disco 1)".

    @property
    def values_after_bullet(self) -> tuple[int | str, ...]:
        return self.values[len(VALUE.findall(self.shape.bullet)) :]


@dataclass(frozen=True, eq=False)
class Statements:
    distinct: list[Statement]
    quotes: list[str]  # How each was first written.
    order: NDArray[np.uint16]  # Places in `distinct`.
    lines: NDArray[np.uint32]

    def __getitem__(self, at: int) -> Statement:
        return self.distinct[int(self.order[at])]

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[Statement]:
        return map(self.distinct.__getitem__, self.order.tolist())

    def quote(self, at: int) -> str:
        return self.quotes[int(self.order[at])]

    def quoted(self) -> list[str]:
        return [self.quotes[code] for code in self.order]

    def at(self, places: slice | NDArray[np.intp]) -> "Statements":
        return replace(self, order=self.order[places], lines=self.lines[places])

    def line(self, number: np.uint32) -> "Statements":
        return self.at(slice(self.lines.searchsorted(number), self.lines.searchsorted(number, "right")))

    def replaced_by(self, statements: list[Statement]) -> "Statements":
        """One for each place. They keep the quotes and the lines."""
        quotes = dict(zip(reversed(statements), reversed(self.quoted()), strict=True))
        codes = {statement: code for code, statement in enumerate(quotes)}
        order = np.array([codes[statement] for statement in statements], np.uint16)
        return Statements(list(quotes), list(quotes.values()), order, self.lines)

    def where(self, test: Callable[[Statement], object]) -> NDArray[np.intp]:
        passes = np.array([bool(test(statement)) for statement in self.distinct])
        return np.flatnonzero(passes.take(self.order) if passes.any() else [])

    def on(self, lines: NDArray[np.uint32]) -> NDArray[np.intp]:
        return np.flatnonzero(np.isin(self.lines, lines, kind="table") if len(lines) else [])

    def count_on(self, lines: NDArray[np.uint32]) -> NDArray[np.intp]:
        return self.lines.searchsorted(lines, "right") - self.lines.searchsorted(lines)

    def is_a_whole_line(self, at: int) -> bool:
        return bool(self.count_on(self.lines[[at]])[0] == 1)

    def counted(self) -> dict[Statement, int]:
        counts = np.bincount(self.order).tolist()
        return {statement: count for statement, count in zip(self.distinct, counts, strict=False) if count}

    def shapes(self) -> set[Shape]:
        return {statement.shape for statement in self.counted()}

    def fault(self, at: int, cause: str) -> UnreadableLog:
        return UnreadableLog(f"{in_quotes(self.quote(at))}. {cause}", int(self.lines[at]))


def statement_of(text: str, tokens: list[Token], names: frozenset[str]) -> Statement:
    has_another_move = _has_another_move(tokens, names)
    kept = _without_aside(text, tokens)
    aside = [token.value for token in tokens[len(kept) :] if VALUE.match(token.sign)]
    tokens = kept[:_MOST_TOKENS]
    values = [token.value for token in tokens if VALUE.match(token.sign)][-MOST_VALUES - 1 :]
    firm = _firm_sketch(tokens, names)
    is_count = _COUNT.fullmatch(firm)
    bold = _ENDS_IN_BOLD.fullmatch(text)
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
        has_a_slash=bool(_SLASH.search(text)),
        number_aside=int(aside[0]) if len(aside) == 1 and aside[0] in _DISKS_THAT_FIT else NO_DISK,
    )


def _has_another_move(tokens: list[Token], names: frozenset[str]) -> bool:
    """Whether its last words give another route than its own, or say "move it back"."""
    move = JOINED.search(sketch_of(tokens))
    if not move or len(tokens) < move.end() + 2:
        return False
    if _MOVE_BACK.search(" ".join(words_of(tokens[move.end() :]))):
        return True
    route = [token.text for token in tokens[: move.end()] if token.sign == "A"][-2:]
    firm = _firm_sketch(tokens, names)
    if not route or not (more := _LOOSE_MOVE.search(firm, move.end())):
        return False
    return [tokens[at].text for at in range(*more.span()) if firm[at] == "A"] != route


def _firm_sketch(tokens: list[Token], names: frozenset[str]) -> str:
    """A name such as "a" or "start" may be only a word, `a`, unless something joins it to a move."""
    signs, unused_roles = "", _ROLE_WORDS - names
    for sign, text, _, _ in tokens:
        if sign == "A" and (text in ARTICLES or text.lower() in unused_roles):
            sign = "a"
        signs += "D" if sign == "0" and text[0] == "-" else sign  # -2 may be half a move.
    return _JOINED_WORD.sub("A", signs)


def _without_aside(text: str, tokens: list[Token]) -> list[Token]:
    """Such as the bracket in "A -> C (A: 3 2, C: 1)", which differs from line to line."""
    move = JOINED.search(sketch_of(tokens))
    aside = move and _ASIDE.match(text, tokens[move.end() - 1].end)
    kept = [token for token in tokens if not aside or token.start < aside.end()]
    rest = sketch_of(tokens[len(kept) :])
    is_needed = _PART_OF_A_MOVE.search(rest) or ("D" in rest and "D" not in sketch_of(kept))
    if is_needed:
        return tokens
    return [*kept, tokens[-1]] if rest.endswith(":") else kept  # A label stays one.
