"""Reads a log into statements. Each distinct line is parsed once, and is then only a number."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from ...moves import MAX_MOVES
from ...puzzle import Puzzle
from ..text import UnreadableLog, quoted, text_pieces
from ..words.sketch import parse
from ..words.tidying import SOFT_BREAK, tidied
from ..words.tokens import Token
from .cutting import WINDOW, cut, cut_long
from .habits import Habits
from .remarks import is_a_note, split_off_remark, with_plain_opening
from .runs import Runs
from .shapes import BIG
from .statements import Statement, Statements, statement_of

MOST_STATEMENTS = 2 * MAX_MOVES + 1000
_BIG_NUMBER = re.compile(r"(?!100(?!\d))[1-9]\d{2,}")
_MOST_DISTINCT = 50_000  # Each is coded as a character, and these come before the surrogates.
_MOST_UNCUT = 1_000_000  # Such text is the slowest to read.
_LINE_END = "\0"
_HALF_A_MOVE = Statement(is_suspect=True, is_broken=True)


def read_statements(
    data: bytes, puzzle: Puzzle, progress: Callable[[float], None], hash_starts_a_move: bool = False
) -> Statements:
    """It stops soon after MOST_STATEMENTS."""
    codes = _Codes(Habits(data, puzzle, hash_starts_a_move))
    runs = Runs(codes.__getitem__, _LINE_END)
    orders, lines = [], []
    line, count, unfinished = 1, 0, ""

    def add(coded: str) -> None:
        nonlocal line, count
        found = np.frombuffer(coded.encode("utf-16-le"), "<u2")
        places = np.flatnonzero(found != 0)
        orders.append(found.take(places))
        lines.append((places - np.arange(-line, len(places) - line)).astype(np.uint32))
        line, count = line + len(found) - len(places), count + len(places)

    for piece, share in text_pieces(data):
        if "\0" in piece:
            raise UnreadableLog("This is a binary file, not text. Save the moves as plain text.", line)
        whole, line_end, unfinished = tidied(unfinished + piece, hash_starts_a_move).rpartition("\n")
        add(runs.coded(whole) + _LINE_END * len(line_end))
        coded, unfinished = codes.of_most(unfinished)
        add(coded)
        progress(share)
        if count > MOST_STATEMENTS:
            break
    add(codes[unfinished.removesuffix("//")])
    return Statements(codes.statements, codes.quotes, np.concatenate(orders), np.concatenate(lines))


class _Codes(dict[str, str]):
    """For any text, the numbers of its statements as characters, with a zero for each line end."""

    def __init__(self, habits: Habits) -> None:
        self.habits, self.dialect = habits, habits.dialect
        self.distinct = {Statement(mark="line end"): 0}
        self.statements, self.quotes = list(self.distinct), [""]
        self.totals: set[str] = set()
        self.uncut = 0

    def of_most(self, text: str) -> tuple[str, str]:
        """The codes of all but the end of a long text, and that end."""
        parts: list[str] = []
        for found in cut_long(text, self.dialect):
            parts += found
            self.uncut += len(found[0].strip()) if len(found[0]) > WINDOW // 2 else 0
            if self.uncut > _MOST_UNCUT:
                raise UnreadableLog(
                    f"The log's long lines have more than the limit of {_MOST_UNCUT:,} characters that are not moves."
                )
        end = text[sum(map(len, parts)) :]
        is_in_list = parts and SOFT_BREAK in end and set(end).isdisjoint("[({")
        return self._of_each(parts), f"[{end}" if is_in_list else end

    def __missing__(self, text: str) -> str:
        if len(text) > WINDOW:
            coded, end = self.of_most(text)
            return coded + self[end.removeprefix("[") if len(end) > WINDOW else end]
        key = _BIG_NUMBER.sub(str(BIG), text)
        if key in self:
            return self[key]
        coded = self._coded(text)
        if len(self) > _MOST_DISTINCT:
            self.clear()
        is_exact = not self.totals.isdisjoint(coded)  # A count must not stand for other numbers.
        if len(text) < 200 and not (is_exact and str(BIG) in text):
            self[text if is_exact else key] = coded
        return coded

    def _coded(self, text: str) -> str:
        if group := self.habits.groups.get(text):
            halves = "".join(self._code(_HALF_A_MOVE, half) for half in group.halves)
            return (self._of_each(group.moves) + halves) or self._code(Statement(), text)
        coded, at = "", 0
        for mark in self.habits.marks.finditer(text):
            written = re.sub("[\"']", "", mark[0])  # Only a key's closing quote is in it.
            marked = Statement(mark=mark.lastgroup, mark_text=written)
            coded += self[text[at : mark.start()]] + self._code(marked, written)
            at = mark.end()
        return coded + self[text[at:]] if coded else self._of_a_line(text)

    def _of_a_line(self, text: str) -> str:
        habits, dialect, stem = self.habits, self.dialect, self.habits.stem
        if not text.strip():
            return _line_ends(text)
        if habits.is_a_display(text):
            return self._code(Statement(), text) + _line_ends(text)
        if habits.is_drawn(text):
            return self._code(Statement(mark="tower"), text) + _line_ends(text)
        if habits.is_a_heading(text):
            return self._code(Statement(mark="puzzle"), text) + _line_ends(text)
        if text in habits.prompts:
            return self._of_each(habits.prompts[text])
        if not habits.table and (row := habits.move_in(text)):
            return self._of_one(text, parse(row, dialect)[0], row)
        if stem and is_a_note(text, stem, dialect):
            return self._code(Statement(), text) + _line_ends(text)
        if stem and (line := stem.found_in(text, dialect)):
            if split := split_off_remark(line, stem):
                coded = self[split.move] + self[split.total]
                return "".join(self._discussed(code, text) for code in coded) if split.is_discussed else coded
            if tokens := with_plain_opening(line, stem):
                return self._of_one(text, tokens)
        if habits.table and (sentence := habits.table.sentence(text, dialect.names)) is not None:
            return self._of_one(text, parse(sentence, dialect)[0], sentence)
        if len(parts := habits.footers.split(text) or cut(text, dialect)) > 1:
            return self._of_each(parts)
        return self._of_one(text, parse(text, dialect)[0])

    def _of_one(self, text: str, tokens: list[Token], sentence: str = "") -> str:
        """It counts as being on the line of its first value."""
        start = next((token.start for token in tokens if token.sign in "9ADS"), 0)
        code = self._code(statement_of(sentence or text, tokens, self.dialect.names), text)
        return _line_ends(text[:start]) + code + _line_ends(text[start:])

    def _of_each(self, parts: Iterable[str]) -> str:
        return "".join(map(self.__getitem__, parts))

    def _discussed(self, code: str, text: str) -> str:
        statement = self.statements[ord(code)]
        return self._code(statement._replace(is_discussed=True), text) if statement.values else code

    def _code(self, statement: Statement, text: str) -> str:
        if statement not in self.distinct:
            if len(self.distinct) > _MOST_DISTINCT:
                raise UnreadableLog(f"The log has more than the limit of {_MOST_DISTINCT:,} different lines.")
            self.distinct[statement] = len(self.distinct)
            self.statements.append(statement)
            self.quotes.append(quoted(text))
        if statement.total is not None:
            self.totals.add(chr(self.distinct[statement]))
        return chr(self.distinct[statement])


def _line_ends(text: str) -> str:
    return _LINE_END * text.count(SOFT_BREAK)
