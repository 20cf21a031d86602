"""Four bare numbers may be two moves, or one row: a step, a disk, a source and a target."""

import re

from ..words.grammar import is_one_move
from ..words.sketch import Dialect, parse

_STEPS = re.compile(  # Of the first numbers of the rows, where a dash is a line of another kind.
    r"[-\ ]* (0\ 1\ 2 | 1\ 2\ 3 | ([-\d]+\ )?(1\ )?2\ 3\ 4)\b (?!\ [12]\b)", re.VERBOSE
)
_FOUR_NUMBERS = re.compile(r"(?:\D*[:?])?\s*(\d++)(,?)\s*\d+(?:\2\s*\b\d+){2}\s*")  # After any prompt.
_END_OF_A_ROW = re.compile(r"[\n;\])] | \|\ *\| | ,\ (?=\d+[\ ,]\d)", re.VERBOSE)


def numbers_its_rows(lines: list[str], dialect: Dialect) -> bool:
    for pieces in (lines, _END_OF_A_ROW.split("\n".join(lines))):
        rows = [row if len(row) == 4 else "-" for piece in pieces if (row := re.findall(r"\d+", piece))]
        firsts, lasts = (" ".join(row[at] for row in rows) for at in (0, -1))
        # No move is "1 1", so there the steps may have other moves among them, or start again.
        opens_as_a_row = firsts.replace(" -", "").startswith("1 2 3 ") and rows[0][:2] == ["1", "1"]
        if _STEPS.match(firsts) or opens_as_a_row or "1 2 3 4 5" in lasts:
            return True
    return _has_rows_among_moves(lines, dialect)


def _has_rows_among_moves(lines: list[str], dialect: Dialect) -> bool:
    """The other lines have one move each, which is no bare pair, and each row starts with its place among them.

    Above moves of three numbers, it may start with the echoed number of disks instead.
    """
    if not any(map(_FOUR_NUMBERS.fullmatch, lines)):
        return False
    moves = [line for line in lines if _FOUR_NUMBERS.fullmatch(line) or is_one_move(parse(line, dialect)[1])]
    rows = {at: row[1] for at, line in enumerate(moves, 1) if (row := _FOUR_NUMBERS.fullmatch(line))}
    others = {parse(line, dialect)[1].replace(",", "") for at, line in enumerate(moves, 1) if at not in rows}
    if others == {"999"} and rows.keys() == {1}:
        return True
    return bool(others) and "99" not in others and all(str(at) == step for at, step in rows.items())
