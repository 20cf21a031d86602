"""A log as a row of statements. Each distinct one is parsed once, and is then only a number."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..moves import MAX_MOVES
from .cutting import WINDOW, cut, cut_long
from .footers import Footers
from .glued import find_glued
from .marks import ANSWER_MARK
from .names import find_names, records_of
from .noise import without_noise
from .positions import find_tower_labels, is_a_tower
from .prompts import find_prompts
from .remarks import is_a_note, split_off_remark, with_plain_opening
from .runs import Runs
from .shapes import BIG, Shape, Statement, statement_of
from .sketch import Dialect, parse
from .stems import find_stem
from .tables import find_table, numbers_its_rows
from .text import SOFT_BREAK, UnreadableLog, in_quotes, quoted, text_pieces, tidied

MOST_STATEMENTS = 2 * MAX_MOVES + 1000
_BIG_NUMBER = re.compile(r"(?!100(?!\d))[1-9]\d{2,}")
_MOST_DISTINCT = 50_000  # Each is coded as a character, and these come before the surrogates.
_MOST_UNCUT = 1_000_000  # Such text is the slowest to read.
_LINE_END = "\0"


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

    def where(self, test: Callable[[Statement], object]) -> NDArray[np.intp]:
        passes = np.array([bool(test(statement)) for statement in self.distinct])
        return np.flatnonzero(passes.take(self.order) if passes.any() else [])

    def on(self, lines: NDArray[np.uint32]) -> NDArray[np.intp]:
        return np.flatnonzero(np.isin(self.lines, lines, kind="table") if len(lines) else [])

    def count_on(self, lines: NDArray[np.uint32]) -> NDArray[np.intp]:
        return self.lines.searchsorted(lines, "right") - self.lines.searchsorted(lines)

    def counted(self) -> dict[Statement, int]:
        counts = np.bincount(self.order).tolist()
        return {statement: count for statement, count in zip(self.distinct, counts, strict=False) if count}

    def shapes(self) -> set[Shape]:
        return {statement.shape for statement in self.counted()}

    def fault(self, at: int, cause: str) -> UnreadableLog:
        return UnreadableLog(f"{in_quotes(self.quote(at))}. {cause}", int(self.lines[at]))


def read_statements(
    data: bytes, tower_count: int, progress: Callable[[float], None], hash_starts_a_move: bool = False
) -> Statements:
    """It stops soon after MOST_STATEMENTS."""

    def tidy(text: str) -> str:
        return tidied(re.sub(r"#(?=\d)|(?m:^)##+", " ", text) if hash_starts_a_move else text)

    codes = _Codes(tower_count, tidy(next(text_pieces(data), ("",))[0][:8192]).split("\n")[:60])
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
        whole, line_end, unfinished = tidy(unfinished + piece).rpartition("\n")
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

    def __init__(self, tower_count: int, first_lines: list[str]) -> None:
        self.tower_labels = find_tower_labels(first_lines, tower_count)
        texts = [line for line in first_lines if not is_a_tower(line, self.tower_labels)]
        blanked = {text: without_noise(text, tower_count) for text in set(texts)}
        plain = [blanked[text] for text in texts]
        records = records_of(plain)
        glued = find_glued({token.text for _, tokens in records for token in tokens if token.sign == "w"})
        self.dialect = Dialect(tower_count, find_names(records, tower_count), numbers_its_rows(plain), glued)
        self.table = find_table(first_lines, self.dialect)
        self.prompts = {} if self.table else find_prompts(first_lines, self.dialect)
        self.footers = Footers(first_lines, self.dialect)
        self.stem = None if self.table else find_stem(first_lines, self.dialect)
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
        is_in_list = parts and SOFT_BREAK in end and not re.search(r"[\[({]", end)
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
        coded, at = "", 0
        for mark in ANSWER_MARK.finditer(text):
            coded += self[text[at : mark.start()]] + self._code(Statement(mark=mark.lastgroup), mark[0])
            at = mark.end()
        if coded:
            return coded + self[text[at:]]
        if is_a_tower(text, self.tower_labels):
            return self._code(Statement(mark="tower"), text) + _LINE_END * text.count(SOFT_BREAK)
        if text in self.prompts:
            return self._of_each(self.prompts[text])
        if not text.strip():
            return _LINE_END * text.count(SOFT_BREAK)
        if self.stem and is_a_note(text, self.stem, self.dialect):
            return self._code(Statement(), text) + _LINE_END * text.count(SOFT_BREAK)
        tokens = None
        if self.stem and (line := self.stem.found_in(text, self.dialect)):
            if split := split_off_remark(line, self.stem):
                coded = self[split.move] + self[split.total]
                return "".join(self._discussed(code, text) for code in coded) if split.is_discussed else coded
            tokens = with_plain_opening(line, self.stem)
        if not (tokens or self.table) and (joined := self.footers.split(text)):
            return self._of_each(joined)
        sentence = self.table.sentence(text, self.dialect.names) if self.table else None
        if tokens is None:
            if sentence is None and len(parts := cut(text, self.dialect)) > 1:
                return self._of_each(parts)
            tokens = parse(text if sentence is None else sentence, self.dialect)[0]
        start = next((token.start for token in tokens if token.sign in "9ADS"), 0)
        before, after = (_LINE_END * half.count(SOFT_BREAK) for half in (text[:start], text[start:]))
        return before + self._code(statement_of(sentence or text, tokens, self.dialect.names), text) + after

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
