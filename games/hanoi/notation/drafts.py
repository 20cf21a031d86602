"""A log's habits are learnt from its first lines. So what a reply has above its marked answer is made a comment."""

from itertools import chain

from ..puzzle import Puzzle
from .folded import find_form
from .lines.coding import read_statements
from .text import FIRST_CHARACTERS, UnreadableLog, encoded, text_pieces
from .whole_log.answers import find_answer
from .words.marks import ANSWER_MARK
from .words.tidying import SOFT_BREAK, tidied

_MARKS_TRIED = 3


def without_drafts(data: bytes, puzzle: Puzzle) -> bytes:
    r"""Every line keeps its number.

    >>> without_drafts(b"<think>\n\nA to B?\n</think>\nA to C", Puzzle.from_config({"disks": 1}))
    b'#\n\n#\n</think>\nA to C'
    """
    pieces = (piece for piece, _ in text_pieces(data))
    start = next(pieces, "")
    if not (above := _lines_above_the_answer(tidied(start), puzzle)):
        return data
    *drafts, rest = start.split("\n", above)
    comments = ("#\n" if line.strip() else "\n" for line in drafts)
    return encoded(chain(comments, [rest], pieces))


def _lines_above_the_answer(text: str, puzzle: Puzzle) -> int:
    lines = text.split("\n")
    kinds = {line: {mark.lastgroup for mark in ANSWER_MARK.finditer(line)} for line in set(lines)}
    marked = {line for line in kinds if kinds[line] & {"thought", "start"}}
    places = [at for at, line in enumerate(lines) if at and line in marked] if marked else []
    for at in places[::-1][:_MARKS_TRIED]:
        if "thought" in kinds[lines[at]] or _holds_moves(lines[at:], puzzle):
            return at + sum(line.count(SOFT_BREAK) for line in lines[:at])
    return 0


def _holds_moves(lines: list[str], puzzle: Puzzle) -> bool:
    marked = "\n".join(lines)[:FIRST_CHARACTERS].encode()
    if find_form(marked, puzzle.rules.tower_count):
        return True
    try:
        statements = read_statements(marked, puzzle, lambda share: None)
        start, layout = find_answer(statements, puzzle.rules.tower_count)
    except UnreadableLog:
        return False
    return start > 0 and layout.repeats
