"""Statements as four bytes a move: source, target, disk and lead. Each distinct one is parsed once."""

import re
from itertools import cycle, islice

from ..board import NO_DISK
from .statement import Statement, Table, WrittenMove, read_row, read_statement
from .tokens import Kind, Token, decode

RECORD = 4
NAMED = 128  # Added to a tower given by letter or place, which no tower base shifts.
LONG_STATEMENT = 2048

_MAX_REMEMBERED = 50_000
_LEAD = re.compile(rb"(\D{0,12}?)(\d{3,9})(?!\d)")
_SIDE_LETTERS = {"l": 1, "m": 2, "r": 3}


class NotCacheable(Exception):
    """The statement is a count, a fault or very long, so its place in the log matters."""


def lead_byte(number: int) -> int:
    """Exact for any number that could be a disk; beyond, enough to tell whether leads count up."""
    return number if number < 128 else 128 + number % 127


def counting_leads(first: int, moves: int) -> bytes:
    rest = cycle(lead_byte(number) for number in range(128, 255))
    return (bytes(range(first, 128)) + bytes(islice(rest, moves)))[:moves]


class Records(dict[bytes, bytes]):
    def __init__(self, tower_count: int, table: Table | None) -> None:
        super().__init__()
        self.tower_count, self.table = tower_count, table
        self._numbered: dict[tuple[bytes, bytes], tuple[bytes, bool] | None] = {}

    def parse(self, text: str) -> Statement:
        return (
            read_row(text, self.table, self.tower_count)
            if self.table
            else read_statement(text, self.tower_count)
        )

    def encode(self, moves: tuple[WrittenMove, ...]) -> bytes:
        return bytes(
            byte
            for source, target, disk, lead in moves
            for byte in (
                self._tower(source),
                self._tower(target),
                NO_DISK if disk is None else min(disk, 200),
                NO_DISK if lead is None else lead_byte(lead),
            )
        )

    def __missing__(self, line: bytes) -> bytes:
        if len(line) > LONG_STATEMENT:
            raise NotCacheable
        if (lead := _LEAD.match(line)) and (record := self._renumbered(lead, line)):
            return record
        record = self._record(line)
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        self[line] = record
        return record

    def _record(self, line: bytes) -> bytes:
        statement = self.parse(decode(line))
        if statement.fault or statement.total is not None:
            raise NotCacheable
        return self.encode(statement.moves)

    def _renumbered(self, lead: re.Match[bytes], line: bytes) -> bytes | None:
        """Numbered lines all differ, so they are remembered without their number."""
        key = lead[1], line[lead.end() :]
        if key not in self._numbered:
            if len(self._numbered) > _MAX_REMEMBERED:
                self._numbered.clear()
            one, other = (self._record(key[0] + number + key[1]) for number in (b"110", b"111"))
            is_label = len(one) == RECORD and one[:3] == other[:3]
            self._numbered[key] = (one, one != other) if is_label else None
        if (known := self._numbered[key]) is None:
            return None
        record, is_lead = known
        return record[:3] + bytes([lead_byte(int(lead[2]))]) if is_lead else record

    def _tower(self, token: Token) -> int:
        if token.kind is Kind.NUMBER:
            return min(token.value, NAMED - 2)
        return NAMED + (_SIDE_LETTERS.get(token.text, token.value) if self.tower_count == 3 else token.value)
