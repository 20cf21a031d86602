"""Towers that are drawn upright. Their rows have values as moves do, but each drawing shows the same pieces."""

import re
from collections import Counter
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

_PIECE = re.compile(r"[^\W_]+")
_ONLY_DISKS = re.compile(r"[\W_\doxOX]*")  # A disk is its number, or a row of signs.
_SPREAD_OUT = re.compile(
    r"""\S\s\s++\S | \t | [|│!]   # A gap or a peg parts the towers,
    | ^\s\s++\S++\s*$         # or there is one disk in the row.""",
    re.VERBOSE,
)
_LONE_LETTER = re.compile(r"(?<![^\W_])[a-zA-Z](?![^\W_])")
_FEWEST_DRAWINGS = 3


class Upright(NamedTuple):
    captions: set[str]
    pieces: set[str]  # All that the rows hold.

    def has_the_line(self, line: str) -> bool:
        own = _PIECE.findall(line) if self.pieces else []
        return line.strip() in self.captions or (
            bool(own) and self.pieces >= set(own) and _may_be_a_row(line)
        )


def find_upright(lines: list[str], disks: int, tower_count: int, is_cut_short: bool) -> Upright:
    captions = _find_captions(lines, tower_count)
    runs = (filter(str.strip, run) for are_rows, run in groupby(lines, _may_be_a_row) if are_rows)
    drawings = [[_PIECE.findall(row) for row in run] for run in runs]
    drawings = [rows for rows in drawings if any(rows)][: -1 if is_cut_short else None]
    if len(drawings) < _FEWEST_DRAWINGS or min(map(len, drawings)) < 2:
        return Upright(captions, set())
    in_order = (row for row in drawings[0] if "".join(row).startswith(("012", "123")))
    numbers = next((row for row in in_order if all(row in rows for rows in drawings)), [])
    shown = [_rows_of_each_piece(rows, numbers) for rows in drawings]
    # All must agree, or else a move may look like a row. A game may draw twice after a move that it refused.
    are_alike = all(own.keys() == shown[0].keys() and len(set(own.values())) < 2 for own in shown)
    are_the_disks = any(len(own) == own.total() in (0, disks) for own in shown)
    return Upright(
        captions, {*shown[0], *numbers, "0"} if are_alike and (are_the_disks or captions) else set()
    )


def _find_captions(lines: list[str], tower_count: int) -> set[str]:
    """Such as "A B C" or "Peg A  Peg B  Peg C". One other line like it may be a slip, and more are moves."""
    named = Counter(line.strip() for line in lines if len(_LONE_LETTER.findall(line)) == tower_count)
    alike = Counter(_LONE_LETTER.sub("", line) for line in named.elements())
    return {
        line
        for line, count in named.items()
        if count >= max(_FEWEST_DRAWINGS, alike[_LONE_LETTER.sub("", line)] - 1) and _is_a_caption(line)
    }


def _is_a_caption(line: str) -> bool:
    """Each tower's letter in order, with the same word or none, and no arrow."""
    words = set(_PIECE.findall(_LONE_LETTER.sub("", line)))
    is_in_order = ascii_lowercase.startswith("".join(_LONE_LETTER.findall(line)).lower())
    return is_in_order and len(words) < 2 and not re.search(r"[>→]|\bto\b", line)


def _may_be_a_row(line: str) -> bool:
    return bool(_ONLY_DISKS.fullmatch(line) and (_SPREAD_OUT.search(line) or not _PIECE.search(line)))


def _rows_of_each_piece(rows: list[list[str]], caption: list[str]) -> Counter[str]:
    """A 0 is an empty place. Only one row is the caption, since "1  2  3" may be disks too."""
    pieces = Counter(piece for row in rows for piece in set(row) - {"0"})
    return pieces - Counter(caption)
