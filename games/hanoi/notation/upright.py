"""Towers that are drawn upright. A row may look like a bare move, but each whole drawing shows the same pieces."""

import re
from itertools import groupby

from .lines.shapes import shape_of_text
from .text import encoded, sample_of, text_pieces
from .words.grammar import JOINED
from .words.sketch import Dialect

_MOST_BYTES = 2**20
_ROOM_FOR_TWO = 100  # Lines: a welcome and two drawings.
_NO_GAP = "|"  # A blank line would set the next move apart.
_PIECE = re.compile(r"[^\W_]+")
_VALUE = re.compile(r"\b\w\b")
_ONLY_DISKS = re.compile(r"[\W_\doxOX]*")  # A disk is its number, or a row of signs.
_SPREAD_OUT = re.compile(
    r"""\S\s\s++\S | \t | [|│!]                 # A gap or a peg parts the towers,
    | ^\s\s++\S++\s*$                       # there is one disk in the row,
    | (?: [=_<*]\d++[=_>*]++ \ [=_<*]*? ){2}   # or wide disks fill it.""",
    re.VERBOSE,
)


def without_drawings(data: bytes, tower_count: int) -> bytes:
    r"""Only if every run of rows is a whole drawing, since one that differs may hold a move. Each line keeps its number.

    >>> without_drawings(b"1  |\n2  |\n1 2\n|  |\n2  1\n2 1\n1  |\n2  |", 3)
    b'|\n|\n1 2\n|\n|\n2 1\n|\n|\n'
    """
    if len(data) > _MOST_BYTES or len(_find_drawings(sample_of(data).text.split("\n")[:_ROOM_FOR_TWO])) < 2:
        return data
    lines = "".join(piece for piece, _ in text_pieces(data)).split("\n")
    drawings = _find_drawings(lines)
    if len({_pieces_in(lines, own) for own in drawings}) > 1:
        return data
    if all(_may_be_moves(lines, own) for own in drawings):
        return data
    drawn = {at for own in drawings for at in own}
    for beside in ([own[0] - 1 for own in drawings], [own[-1] + 1 for own in drawings]):
        if _is_a_caption(lines, beside, tower_count):
            others = [_VALUE.sub("?", line) for at, line in enumerate(lines) if at not in drawn]
            if others.count(_VALUE.sub("?", lines[beside[0]])) > len(beside):
                return data  # It is a move, or also stands by a drawing whose row would be played.
            drawn.update(beside)
    return encoded(f"{_NO_GAP if at in drawn else line}\n" for at, line in enumerate(lines))


def _find_drawings(lines: list[str]) -> list[list[int]]:
    """The places of each run of rows, unless it is only signs, as a rule is."""
    runs = groupby(range(len(lines)), lambda at: _may_be_a_row(lines[at]))
    rows = ([at for at in run if lines[at].strip()] for are_rows, run in runs if are_rows)
    return [own for own in rows if _pieces_in(lines, own)]


def _may_be_moves(lines: list[str], places: list[int]) -> bool:
    """A move that comes again has the same pieces too, and so has a round of three. But no move has only one."""
    counts = [count for at in places if (count := len(set(_pieces_in(lines, [at]))))]
    if len(counts) > 1:
        return 1 not in counts
    is_a_caption_under_signs = len(places) > 1 and counts[0] > 2
    return not is_a_caption_under_signs


def _may_be_a_row(line: str) -> bool:
    return bool(_ONLY_DISKS.fullmatch(line) and (_SPREAD_OUT.search(line) or not _PIECE.search(line)))


def _pieces_in(lines: list[str], places: list[int]) -> tuple[str, ...]:
    return tuple(sorted(piece for at in places for piece in _PIECE.findall(lines[at])))


def _is_a_caption(lines: list[str], places: list[int], tower_count: int) -> bool:
    """Such as "Peg 1  Peg 2  Peg 3", which is the same beside every drawing."""
    if places[0] < 0 or places[-1] == len(lines):
        return False
    never_changes = len({lines[at].strip() for at in places}) == 1
    may_be_a_move = JOINED.search(shape_of_text(lines[places[0]], Dialect(tower_count)).sketch)
    return never_changes and not may_be_a_move and len(_pieces_in(lines, places[:1])) >= tower_count
