"""Where moves of any styles end on one line: the cut that explains the most values with the fewest shapes."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from .grammar import JOINED, is_one_move
from .sketch import Token

# How strongly the text between two values parts them: "1,3", "1 3", "1, 3" and "1; 3".
_TIGHT, _SPACE, _COMMA, _BREAK = range(4)
_PAUSES = {
    _BREAK: re.compile(r"[^S]*(;|\}|\)(?=[,.]*\((?!D)))[),;.]* | [^{]*(?=\{)", re.VERBOSE),
    _COMMA: re.compile(r"[^S]*[,.][),.]*"),
    _SPACE: re.compile(r"(\(S\))?[):]*"),
}

# What a cut costs: for each value that is in no move, for each shape, and for each part.
_UNEXPLAINED, _SHAPE, _CLEAR_EDGES = 100, 8, -1.5
_ODDITIES = {  # These make a shape dearer.
    re.compile(r"^[^({]*[9AD][^({]*[)}][^({]*[9A].*[9A] | .[({][^)}]*[9AD][^)}]*$ | ^\(D\)", re.VERBOSE): 20,  # A torn bracket
    re.compile(r"^(?![^9AF]*T).*[9A].*MD[^9A]*$"): 10,  # A to C move disk 1
    re.compile("([9A][^9A]*){3}"): 1.5,  # A step or a disk with no label
    re.compile("(?<![w:])9,?9(?![T<>:-]|w?[T<>]).*([9A][T<>-]|F)"): 20,  # A bare move, rather than a step and a disk
}
_MOST_VALUES = 5  # Of a move.
_CUTS_KEPT = 4


class Pause(NamedTuple):
    at: int
    strength: float


class Cut(NamedTuple):
    cost: float = 0
    parts: tuple[str, ...] = ()
    shapes: frozenset[str] = frozenset()


def likeliest_parts(text: str, tokens: list[Token], sketch: str) -> list[tuple[str, bool]]:
    """Of the sketch, with whether each is a move. If not, it is all that stands between two."""
    line = _Line(text, tokens, sketch)
    cheapest = [[Cut()]]  # Of the line as far as each pause.
    for end in range(1, len(line.pauses)):
        cuts = [
            Cut(cut.cost + cost + price * (shape not in cut.shapes), (*cut.parts, part), cut.shapes | {shape})
            for start, part, cost, price in line.parts_before(end)
            for shape in [part.strip(",;.(){}")]
            for cut in cheapest[start]
        ]
        unlike = {cut.shapes: cut for cut in sorted(cuts, reverse=True)}
        cheapest.append(sorted(unlike.values())[:_CUTS_KEPT])
    runs = groupby(cheapest[-1][0].parts, is_one_move)
    return [(part, is_move) for is_move, parts in runs for part in (parts if is_move else ["".join(parts)])]


class _Line:
    def __init__(self, text: str, tokens: list[Token], sketch: str) -> None:
        values = [value.start() for value in re.finditer("[9AD]", sketch)]
        between = [
            _pause(text[tokens[one].end : tokens[other].start], sketch, one + 1, other)
            for one, other in pairwise(values)
        ]
        self.pauses = [Pause(0, _BREAK + 1), *between, Pause(len(sketch), _BREAK + 1)]
        self.sketch, self.joined = sketch, len(JOINED.findall(sketch))
        self.is_tight = all(pause.strength == _TIGHT for pause in between)
        first = JOINED.search(sketch) or re.search("[9A].?[9A]", sketch)
        self.disks_come_last = bool(first) and "D" not in sketch[: first.end()]

    def parts_before(self, end: int) -> Iterator[tuple[int, str, float, float]]:
        """Each with its first pause, its cost and the price of its shape."""
        yield end - 1, self.sketch[self.pauses[end - 1].at : self.pauses[end].at], _UNEXPLAINED, 0
        for start in range(max(0, end - _MOST_VALUES), end - 1):
            first, *inner, last = self.pauses[start : end + 1]
            part = self.sketch[first.at : last.at]
            is_a_chain = re.match(r"[9A](>[9A]>|[>:]\()", self.sketch[first.at - 1 : last.at])
            if not is_one_move(part) or is_a_chain or (self.joined and re.fullmatch("9:9[,;.]*", part)):
                continue
            edge, inside = min(first.strength, last.strength), max(pause.strength for pause in inner)
            price = _SHAPE + sum(cost for oddity, cost in _ODDITIES.items() if oddity.search(part))
            if edge <= inside and not JOINED.search(part):
                if self.joined == 1 or re.fullmatch("9,?9,?9[,;.)]*", part):
                    continue
                price += _SHAPE * bool(self.joined)
            if re.search("[9A].*D[^9A]*$", part):
                price += 5 * (inner[-1].strength % 1 > 0 or not self.disks_come_last)
            elif self.disks_come_last and re.match("[^9AM{]*D(?![-:F])", part):
                price += 5 * (first.strength % 1 == 0)
            price += _SHAPE * (edge == _TIGHT and not self.is_tight)
            yield start, part, _CLEAR_EDGES * ((edge > inside) - (edge < inside)), price


def _pause(gap: str, sketch: str, start: int, end: int) -> Pause:
    found = ((sign.match(sketch, start, end + 1), strength) for strength, sign in _PAUSES.items())
    at, strength = next((match.end(), strength) for match, strength in found if match)
    if gap in ("", ","):
        return Pause(at, _TIGHT)
    opens_a_move = re.match(r"\W*[A-Z]", gap) and re.search("[MDS]", sketch[start : end + 1])
    return Pause(at, strength + 0.5 * bool(opens_a_move))
