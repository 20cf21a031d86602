"""Reads a whole log, in pieces, and applies the rules that look across its lines."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..board import NO_DISK
from ..moves import MAX_MOVES
from .records import LONG_STATEMENT, NAMED, RECORD, NotCacheable, Records, counting_leads
from .statement import Statement, Table, read_header, read_statement
from .text import SOFT_BREAK, UnreadableLog, has_brackets, line_at, prepare
from .tokens import Kind, decode, tokenize

_PIECE = 128 * 1024
# Statements end at a line end, and between the records of a list. Each break is one byte wide.
_BREAK = re.compile(
    rb"\n|(?<=[\])}])[,;\s](?=[,;\s]{0,8}+[\[({])|\[(?= {0,8}+[\[({])|(?<=[\])}])[\])}]|[\])}](?=[\[({])"
)
_LINE_BREAK = re.compile(rb"\n")
_WORD = re.compile(r"[A-Za-z0-9]+")
_FOUR_NUMBERS = re.compile(rb"\s*(\d+)([\s,;])\s*\d+\2\s*\d+\2\s*\d+\s*")


@dataclass(frozen=True)
class MoveLog:
    packed: bytes
    sizes: bytes  # The disk that each move names, or NO_DISK.
    tower_base: int
    disk_base: int
    line_of: Callable[[int], int]  # From a move's number.


def read_log(
    log: str | bytes,
    tower_count: int,
    tower_base: int | None = None,
    disk_base: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> MoveLog:
    """
    >>> list(read_log("[[1, 0, 2], [2, 0, 1]]", tower_count=3).packed)
    [1, 3, 1, 2]
    """
    reader = _Reader(prepare(log), tower_count)
    records = reader.read(progress)
    moves = len(records) // RECORD
    packed = bytearray(2 * moves)
    packed[::2], packed[1::2] = records[::RECORD], records[1::RECORD]
    sizes, leads = bytes(records[2::RECORD]), bytes(records[3::RECORD])
    has_leads = leads.count(NO_DISK) < moves
    if has_leads and not (leads[0] < 2 and leads == counting_leads(leads[0], moves)):
        sizes = leads if sizes.count(NO_DISK) == moves else bytes(map(min, sizes, leads))
    if tower_base is None:
        tower_base = int(0 not in packed)
    if disk_base is None:
        disk_base = int(0 not in sizes)
    towers = bytes(code - NAMED if code >= NAMED else code + 1 - tower_base for code in range(256))
    disks = bytes(code if code >= NO_DISK - 1 else code + 1 - disk_base for code in range(256))
    return MoveLog(
        bytes(packed.translate(towers)), sizes.translate(disks), tower_base, disk_base, reader.line_of
    )


class _Reader:
    def __init__(self, data: bytes, tower_count: int) -> None:
        self.data = data
        self.breaks = _BREAK if has_brackets(data) else _LINE_BREAK
        self.start, table = self._find_table(tower_count)
        self.known = Records(tower_count, table)
        self.records = bytearray()
        self.counts: list[tuple[int, int, Statement]] = []  # Offset, moves before it, what it says.
        self.marks: list[tuple[int, int, int]] = []  # For each piece: moves before it, its start and its end.

    @property
    def moves(self) -> int:
        return len(self.records) // RECORD

    def read(self, progress: Callable[[float], None] | None) -> bytearray:
        for start, end in self._pieces():
            self.marks.append((self.moves, start, end))
            try:
                self._add(b"".join(map(self.known.__getitem__, self._statements(start, end))), start)
            except NotCacheable:
                for offset, line in self._located(start, end):
                    self._read_in_place(offset, line)
            if progress:
                progress(end / len(self.data))
        if not self.records:
            raise UnreadableLog("No moves were found. Write one a line, such as 1-3 or A to C.", 1)
        self._check_counts()
        return self.records

    def line_of(self, move: int) -> int:
        before, start, end = self.marks[bisect_right(self.marks, move - 1, key=lambda mark: mark[0]) - 1]
        for offset, line in self._located(start, end):
            for at, record in self._parts(offset, line):
                if before + len(record) // RECORD >= move:
                    return self._line_within(at, offset + len(line), move - before)
                before += len(record) // RECORD
        return line_at(self.data, end)

    def _line_within(self, start: int, end: int, move: int) -> int:
        """The line of a move in a statement that soft breaks spread over several."""
        text = decode(self.data[start : min(end, start + _PIECE)])
        line = line_at(self.data, start)
        if SOFT_BREAK.decode() not in text:
            return line
        moves = self.known.parse(text).moves
        at = moves[move - 1].source.at if move <= len(moves) else 0
        return line + text.count(SOFT_BREAK.decode(), 0, at)

    def _find_table(self, tower_count: int) -> tuple[int, Table | None]:
        """A header before the first move; or rows of step, disk, from and to that have none."""
        offset = 0
        lines = self.data[:8192].split(b"\n")[:40]
        for index, line in enumerate(lines):
            text = decode(line)
            rows = [_FOUR_NUMBERS.fullmatch(row) for row in lines[index : index + 3]]
            if rows[0] and [row and row[1] for row in rows] == [b"1", b"2", b"3"]:
                return offset, Table(rows[0][2].decode().strip() or None, ["", "disk", "from", "to"])
            # "source target" is a move, not a header, where the next line names towers by role too.
            below = tokenize(decode(b" ".join(lines[index + 1 : index + 2])))
            is_move = Kind.FROM not in [t.kind for t in tokenize(text)] and Kind.PLACE in [
                t.kind for t in below
            ]
            if not is_move and (table := read_header(text)):
                return offset + len(line), table
            if read_statement(text, tower_count).moves:
                break
            offset += len(line) + 1
        return 0, None

    def _pieces(self) -> Iterator[tuple[int, int]]:
        start = self.start
        while start < len(self.data):
            cut = self.breaks.search(self.data, start + _PIECE)
            end = cut.start() if cut else len(self.data)
            yield start, end
            start = end + 1

    def _statements(self, start: int, end: int) -> list[bytes]:
        piece = self.data[start:end]
        return piece.split(b"\n") if self.breaks is _LINE_BREAK else self.breaks.split(piece)

    def _located(self, start: int, end: int) -> Iterator[tuple[int, bytes]]:
        for line in self._statements(start, end):
            yield start, line
            start += len(line) + 1

    def _add(self, records: bytes, offset: int) -> None:
        self.records += records
        if self.moves > MAX_MOVES:
            raise UnreadableLog(
                f"The log has more than the limit of {MAX_MOVES:,} moves.", line_at(self.data, offset)
            )

    def _read_in_place(self, offset: int, line: bytes) -> None:
        for at, record in self._parts(offset, line):
            self._add(record, at)
            if record or len(line) > LONG_STATEMENT or line in self.known:
                continue
            statement = self.known.parse(decode(line))
            if statement.total is not None:
                self.counts.append((offset, self.moves, statement))
                if len(self.counts) > 8:
                    raise self._fault(offset, "A lone number is a count, and this log has too many of them.")
            elif statement.fault and (self.records or not statement.may_be_title):
                raise self._fault(offset, statement.fault)

    def _parts(self, offset: int, line: bytes) -> Iterator[tuple[int, bytes]]:
        if len(line) > LONG_STATEMENT:
            yield from self._windows(offset, line)
            return
        try:
            yield offset, self.known[line]
        except NotCacheable:
            yield offset, b""

    def _windows(self, offset: int, line: bytes) -> Iterator[tuple[int, bytes]]:
        """A long statement, a window at a time. The moves near a window's cut end are read again in the next."""
        at = next_shortcut = 0
        while at < len(line):
            window = line[at : at + LONG_STATEMENT]
            is_last = at + len(window) == len(line)
            text = _a_character_a_byte(window)
            statement = read_statement(text, self.known.tower_count)
            moves = statement.moves if is_last else statement.moves[:-8] or statement.moves[:1]
            if statement.fault and (is_last or not moves):
                raise self._fault(offset + at, statement.fault)
            yield offset + at, self.known.encode(moves)
            if is_last or not moves:
                at += len(window)
                continue
            ends = [max(move.source.end, move.target.end) for move in moves[-2:]]
            at += ends[-1]
            if at >= next_shortcut:
                for length, records in self._alike(line, at, len(_WORD.findall(text, ends[0], ends[-1]))):
                    yield offset + at, records
                    at += length
                next_shortcut = at + _PIECE

    def _alike(self, line: bytes, at: int, words: int) -> Iterator[tuple[int, bytes]]:
        """For as long as every move has this many words, cut them out and look them up."""
        alike = re.compile(rb"(?:[^A-Za-z0-9]{1,40}+[A-Za-z0-9]{1,40}+){%d}" % max(words, 1))
        with suppress(NotCacheable):
            while at + _PIECE + LONG_STATEMENT < len(line):
                found = alike.findall(line, at, at + _PIECE)[:-1]
                records, span = b"".join(map(self.known.__getitem__, found)), b"".join(found)
                if not found or len(records) != RECORD * len(found) or not line.startswith(span, at):
                    return
                yield len(span), records
                at += len(span)

    def _check_counts(self) -> None:
        for offset, before, statement in self.counts:
            if statement.is_lone_count and 0 < before < self.moves:
                raise self._fault(offset, "A lone number between moves is neither a move nor a count.")
            if statement.total != self.moves:
                raise self._fault(
                    offset, f"The log says {statement.total:,} moves, but holds {self.moves:,}."
                )

    def _fault(self, offset: int, cause: str) -> UnreadableLog:
        quoted = decode(self.data[offset : offset + 60].split(b"\n")[0])
        quoted = " ".join("".join(c if c.isprintable() else " " for c in quoted).split())
        return UnreadableLog(f"“{quoted}”. {cause}", line_at(self.data, offset))


def _a_character_a_byte(data: bytes) -> str:
    """So that an offset in the text is one in the bytes."""
    text = data.decode(errors="surrogateescape")
    return text if text.isascii() else "".join(c.ljust(len(c.encode(errors="surrogateescape"))) for c in text)
