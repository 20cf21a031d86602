"""Reading an event's table. Equal rows share a rank, and the disqualified come last with none."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from . import entering
from .models import Entry, Event


class Row(NamedTuple):
    rank: int | None
    entry: Entry
    name: str
    score: int
    tiebreak: int
    cells: list[Any]

    @property
    def points(self) -> float:
        return self.score / 1000

    @property
    def is_resting(self) -> bool:
        return self.entry.is_paused or not entering.is_here(self.entry)


class Standings:
    """With `is_whole`, as its organiser sees a contest: with what a freeze keeps back."""

    def __init__(self, event: Event, is_whole: bool = False) -> None:
        self.event = event
        self._prefix = "" if is_whole and event.is_contest else "shown_"
        self._score, self._tiebreak = f"{self._prefix}score", f"{self._prefix}tiebreak"
        self._entries = event.entries.exclude(status=Entry.Status.REMOVED)

    def count(self) -> int:
        return self._entries.count()

    def rows(self, offset: int, limit: int) -> list[Row]:
        # Only the rows that are shown are read whole.
        ids = list(self._ordered().values_list("pk", flat=True)[offset : offset + limit])
        unused = "shown_cells" if not self._prefix else "cells"
        found = self.event.entries.select_related("player").defer(unused).in_bulk(ids)
        entries = [found[pk] for pk in ids if pk in found]
        marks = [(getattr(entry, self._score), getattr(entry, self._tiebreak)) for entry in entries]
        # The first row of a later page may share its rank with rows before it.
        first = self.rank_of(*marks[0]) if marks and offset else 1
        rows = []
        for entry, (score, tiebreak), rank in zip(
            entries, marks, _shared_ranks(marks, first, offset), strict=True
        ):
            name, cells = entry.name_in(self.event), getattr(entry, f"{self._prefix}cells")
            if entry.counts:
                rows.append(Row(rank, entry, name, score, tiebreak, cells))
            else:
                rows.append(
                    Row(None, entry, name, 0, tiebreak, [{} for _ in cells] if self.event.is_contest else [])
                )
        return rows

    def everything(self) -> list[Row]:
        return self.rows(0, self.count())

    def podium(self) -> list[Row]:
        """Only those who have scored, or who are a knockout's finalists."""
        is_knockout = self.event.kind == Event.Kind.KNOCKOUT
        top = [row for row in self.rows(0, 6) if row.rank and row.rank <= 3]
        has_result = bool(top and top[0].score)
        return [row for row in top if row.score or (is_knockout and has_result)]

    def ranks(self) -> Iterator[tuple[int, int]]:
        """Each counted entry's id and rank."""
        rows = self._ordered().filter(counts=True).values_list("pk", self._score, self._tiebreak)
        return zip((row[0] for row in rows), _shared_ranks([row[1:] for row in rows]), strict=True)

    def rank_of(self, score: int, tiebreak: int) -> int:
        ahead = Q(**{f"{self._score}__gt": score}) | Q(
            **{self._score: score, f"{self._tiebreak}__lt": tiebreak}
        )
        return 1 + self._entries.filter(ahead, counts=True).count()

    def _ordered(self) -> QuerySet[Entry]:
        return self._entries.order_by("-counts", f"-{self._score}", self._tiebreak, "number")


def rank_of(entry: Entry) -> int:
    return Standings(entry.event).rank_of(entry.shown_score, entry.shown_tiebreak)


def _shared_ranks(marks: Sequence[object], first: int = 1, offset: int = 0) -> Iterator[int]:
    """For marks in order, of which `offset` come before."""
    rank = first
    for index, mark in enumerate(marks):
        if index and mark != marks[index - 1]:
            rank = offset + index + 1
        yield rank
