"""Where moves of any styles end on one line: the cut that explains the most values with the fewest shapes."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ..words.grammar import JOINED, is_one_move
from ..words.signs import Sign, count_of, has_any
from ..words.tokens import Token
from .shapes import TOWER_OR_DISK

# How strongly the text between two values parts them: "1,3", "1 3", "1, 3" and "1; 3".
_TIGHT, _SPACE, _COMMA, _BREAK, _LINE_END = range(5)
_ENDINGS = {  # What a part takes along of that text. The first that fits is taken.
    _BREAK: re.compile(r"[^S]* ( ; | \} | \)(?=[,.]*M?\((?!D)) ) [),;.]* | (?=.*\{) [),;.]*", re.VERBOSE),
    _COMMA: re.compile(r"[^S]*[,.][),.]*"),
    _SPACE: re.compile(r"(\(S\))?[):]*"),
}

# What a cut costs. `make bench ARGS=spellings` shows what a change to these does.
_UNEXPLAINED_VALUE = 100
_NEW_SHAPE = 8
_DISK_ON_THE_WRONG_SIDE = 5
_UNLABELLED_NUMBER = 1.5
_WEAK_EDGE = 1.5  # Weaker than a pause within the part. A stronger one earns as much.

_TWO_MOVES_IN_ONE = re.compile(
    r"""(?<![w:]) 9,?9 (?![T<>:-]) .* ([9A][T<>-]|F)   # 1 3 A to B
    | ^(?![^9AF]*T) .* [9A] .* MD [^9A]*$           # A to C move disk 2
    | ^\(D\)                                        # (disk 1) A to B""",
    re.VERBOSE,
)
_BARE_PAIR = re.compile("[9A].?[9A]")
_DISK_AT_THE_END = re.compile("[9A].*D[^9A]*$")  # A to C, disk 1
_DISK_AT_THE_START = re.compile("[^9AM{]*D(?![-:F])")  # With no verb, colon or "from" to tie it to this move.
_CAPITAL = re.compile(r"\W*[A-Z]")
_MOST_VALUES = 5
_CUTS_KEPT = 4


class Pause(NamedTuple):
    at: int
    strength: int
    text: str = ""
    has_capital: bool = False  # As before "Move" or "Disk".


class Part(NamedTuple):
    start: int  # The number of the pause before it.
    sketch: str
    cost: float
    first_cost: float = 0  # Paid once for each shape, since a program repeats its own.


class Cut(NamedTuple):
    cost: float = 0
    parts: tuple[str, ...] = ()
    shapes: frozenset[str] = frozenset()

    def followed_by(self, part: Part) -> "Cut":
        shape = part.sketch.strip(",;.(){}")
        cost = part.cost if shape in self.shapes else part.cost + part.first_cost
        return Cut(self.cost + cost, (*self.parts, part.sketch), self.shapes | {shape})


def likeliest_parts(
    text: str, tokens: list[Token], sketch: str, is_cut_short: bool
) -> list[tuple[str, bool]]:
    """The parts of the sketch, each with whether it is a move. All that stands between two moves is one part."""
    if is_one_move(sketch) and len(TOWER_OR_DISK.findall(sketch)) < 4:
        return [(sketch, True)]
    line = _Line(text, tokens, sketch)
    cheapest = [[Cut()]]  # The cuts of the line as far as each pause.
    for end in range(1, len(line.pauses)):
        cuts = [cut.followed_by(part) for part in line.parts_before(end) for cut in cheapest[part.start]]
        by_shapes = {cut.shapes: cut for cut in sorted(cuts, reverse=True)}
        cheapest.append(sorted(by_shapes.values())[:_CUTS_KEPT])
    # To explain what is left of a move that was cut short would put the moves before it out of step.
    endings = cheapest[1:][-_MOST_VALUES if is_cut_short else -1 :]
    parts = min(cuts[0] for cuts in endings).parts
    runs = groupby(parts, is_one_move)
    return [(part, is_move) for is_move, run in runs for part in (run if is_move else ["".join(run)])]


class _Line:
    def __init__(self, text: str, tokens: list[Token], sketch: str) -> None:
        values = [value.start() for value in TOWER_OR_DISK.finditer(sketch)]
        between = [
            _pause(text[tokens[one].end : tokens[other].start], sketch, one + 1, other + 1)
            for one, other in pairwise(values)
        ]
        self.pauses = [Pause(0, _LINE_END), *between, Pause(len(sketch), _LINE_END)]
        joined = list(JOINED.finditer(sketch))
        self.sketch, self.joined = sketch, len(joined)
        first_pair = joined[0] if joined else _BARE_PAIR.search(sketch)
        self.disks_come_last = first_pair is not None and "D" not in sketch[: first_pair.end()]

    def parts_before(self, end: int) -> Iterator[Part]:
        yield Part(end - 1, self.sketch[self.pauses[end - 1].at : self.pauses[end].at], _UNEXPLAINED_VALUE)
        for start in range(max(0, end - _MOST_VALUES), end - 1):
            first, *inner, last = self.pauses[start : end + 1]
            part = self.sketch[first.at : last.at]
            if not is_one_move(part) or _goes_on(part, first, inner[0]):
                continue
            edge, inside = min(first.strength, last.strength), max(pause.strength for pause in inner)
            is_loose = edge <= inside and not JOINED.search(part)  # Bare values, which nothing sets apart.
            if self._is_unlikely(part, is_loose):
                continue
            first_cost = (
                _NEW_SHAPE * (1 + (is_loose and self.joined > 0) + (edge == _TIGHT))
                + _NEW_SHAPE * 2 * bool(_TWO_MOVES_IN_ONE.search(part))
                + _UNLABELLED_NUMBER * (count_of(part, Sign.NUMBER, Sign.NAME) - 2)
                + _DISK_ON_THE_WRONG_SIDE * self._has_anothers_disk(part, first, inner[-1])
            )
            yield Part(start, part, _WEAK_EDGE * ((edge < inside) - (edge > inside)), first_cost)

    def _is_unlikely(self, part: str, is_loose: bool) -> bool:
        """Such as a position beside one move, a slip in a list of pairs, or "3=2" for "3=>2"."""
        bare = part.rstrip(",;.)").replace(",", "")
        return (is_loose and (self.joined == 1 or bare == "999")) or (bare == "9:9" and self.joined > 0)

    def _has_anothers_disk(self, part: str, first: Pause, before_last: Pause) -> bool:
        """A disk between two moves is on the side where the line's first one is, unless it opens a sentence."""
        if _DISK_AT_THE_END.search(part):
            return before_last.has_capital or not self.disks_come_last
        return self.disks_come_last and not first.has_capital and bool(_DISK_AT_THE_START.match(part))


def _goes_on(part: str, first: Pause, second: Pause) -> bool:
    """Whether an arrow makes it a part of the move before, as in "A -> B -> C -> A"."""
    return part[0] == ">" and first.strength == _SPACE and first.text == second.text


def _pause(gap: str, sketch: str, start: int, end: int) -> Pause:
    endings = ((ending.match(sketch, start, end), strength) for strength, ending in _ENDINGS.items())
    at, strength = next((ending.end(), strength) for ending, strength in endings if ending)
    has_capital = _CAPITAL.match(gap) and has_any(sketch[start:end], Sign.VERB, Sign.DISK, Sign.STEP)
    return Pause(at, _TIGHT if gap in ("", ",") else strength, gap, bool(has_capital))
