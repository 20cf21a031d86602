"""A log's habits are learnt from its first lines. So what a reply has above its marked answer is made a comment."""

import re

from ..puzzle import Puzzle
from .folded import find_form, unfolded
from .lines.coding import read_statements
from .lines.habits import Habits
from .text import FIRST_CHARACTERS, UnreadableLog, encoded, text_pieces
from .whole_log.answers import find_answer
from .words.marks import ANSWER_MARK
from .words.tidying import SOFT_BREAK, tidied

_MOST_BYTES = 2**20
_MARKS_TRIED = 3
_LINE_END = re.compile(r"(?: is)?[^\w.!]*+$")
_ZEROS = str.maketrans("123456789", "0" * 9)


def without_drafts(data: bytes, puzzle: Puzzle) -> bytes:
    r"""Every line keeps its number.

    >>> without_drafts(b"<think>\n\nA to B?\n</think>\nA to C", Puzzle.from_config({"disks": 1}))
    b'#\n\n#\n</think>\nA to C'
    """
    text = "".join(piece for piece, _ in text_pieces(data)) if len(data) <= _MOST_BYTES else ""
    if not (above := _lines_above_the_answer(tidied(text), puzzle)):
        return data
    *drafts, answer = text.split("\n", above)
    return encoded([*("#\n" if line.strip() else "\n" for line in drafts), answer])


def _lines_above_the_answer(text: str, puzzle: Puzzle) -> int:
    lines = text.split("\n")
    alike = text.translate(_ZEROS).split("\n")  # Numbered lines then repeat, and each is searched once.
    kinds = {line: _kinds_of_marks(line) for line in set(alike)}
    places = [at for at, line in enumerate(alike) if at and kinds[line] & {"thought", "start"}]
    for at in places[::-1][:_MARKS_TRIED]:
        is_sure = "thought" in kinds[alike[at]]
        if is_sure or (_holds_moves(lines[at:], puzzle) and not _has_a_table(text, puzzle)):
            return at + sum(line.count(SOFT_BREAK) for line in lines[:at])
    return 0


def _kinds_of_marks(line: str) -> set[str | None]:
    """An answer's mark must end its line, and not as in "That is my final answer.", which looks back."""
    marks = ANSWER_MARK.finditer(line)
    return {mark.lastgroup for mark in marks if mark["thought"] or _LINE_END.match(line, mark.end())}


def _has_a_table(text: str, puzzle: Puzzle) -> bool:
    """The answer may be its rows, without their header."""
    return bool(Habits(text[:FIRST_CHARACTERS].encode(), puzzle, hash_starts_a_move=False).table)


def _holds_moves(lines: list[str], puzzle: Puzzle) -> bool:
    marked, tower_count = "\n".join(lines)[:FIRST_CHARACTERS].encode(), puzzle.rules.tower_count
    try:
        if form := find_form(marked, tower_count):
            marked = unfolded(marked, form)
        start, layout = find_answer(read_statements(marked, puzzle, lambda share: None), tower_count)
    except UnreadableLog:
        return False
    return start > 0 and layout.repeats
