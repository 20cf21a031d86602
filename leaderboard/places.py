"""Where marks stand on a leaderboard, for one mark or for hundreds at once.

In plain SQL, since the ORM takes longer to build these statements than the database takes to run them.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from django.db import connection

from .bests import Mark
from .models import Best

NEIGHBOURS = 2
_MARKS_A_STATEMENT = 150  # Keeps under the 999 parameters that any SQLite takes.


class LeaderboardKey(NamedTuple):
    challenge_id: int
    board: str
    period: str


class Neighbours(NamedTuple):
    """Submission ids, best first."""

    above: list[int]
    below: list[int]


_ROWS = f"""FROM {Best._meta.db_table} best
    WHERE best.challenge_id = wanted.challenge_id AND best.board = wanted.board AND best.period = wanted.period"""

# Those ahead of a mark have fewer moves, or else a better time, or else came earlier. Both databases count
# these three plain ranges of the index much faster than one comparison of rows.
_COUNTS = f"""
    (SELECT COUNT(*) {_ROWS} AND best.moves >= mark.from_moves AND best.moves < mark.moves),
    (SELECT COUNT(*) {_ROWS} AND best.moves = mark.moves
        AND best.time_ms >= mark.from_time AND best.time_ms < mark.time_ms),
    (SELECT COUNT(*) {_ROWS} AND best.moves = mark.moves AND best.time_ms = mark.time_ms
        AND best.submission_id >= mark.from_submission AND best.submission_id < mark.submission_id)"""


def _neighbour(sign: str, direction: str, skipped: int) -> str:
    return f"""(SELECT best.submission_id {_ROWS}
        AND (best.moves, best.time_ms, best.submission_id) {sign} (mark.moves, mark.time_ms, mark.submission_id)
        ORDER BY best.moves {direction}, best.time_ms {direction}, best.submission_id {direction}
        LIMIT 1 OFFSET {skipped})"""


_NEIGHBOURS = ", ".join(
    [_neighbour("<", "DESC", skipped) for skipped in reversed(range(NEIGHBOURS))]
    + [_neighbour(">", "ASC", skipped) for skipped in range(NEIGHBOURS)]
)


def ranks_of(key: LeaderboardKey, marks: Collection[Mark]) -> dict[Mark, int]:
    """Each count goes on from the mark before, so many marks cost little more than the last one alone."""
    ordered = sorted(set(marks))
    starts = [_start_of_count(before, mark) for before, mark in zip([None, *ordered], ordered, strict=False)]
    columns = (*Mark._fields, "from_moves", "from_time", "from_submission")
    rows = [(*mark, *start) for mark, start in zip(ordered, starts, strict=True)]
    ranks = {}
    shorter = faster = earlier = 0
    for mark, start, counts in zip(ordered, starts, _select(_COUNTS, key, columns, rows), strict=True):
        # A range that starts from 0 has been counted afresh.
        shorter = counts[0] + (shorter if start.moves else 0)
        faster = counts[1] + (faster if start.time_ms else 0)
        earlier = counts[2] + (earlier if start.submission_id else 0)
        ranks[mark] = 1 + shorter + faster + earlier
    return ranks


def neighbours_of(key: LeaderboardKey, marks: Collection[Mark]) -> dict[Mark, Neighbours]:
    ordered = sorted(set(marks))
    found = {}
    for mark, ids in zip(ordered, _select(_NEIGHBOURS, key, Mark._fields, ordered), strict=True):
        above = [pk for pk in ids[:NEIGHBOURS] if pk is not None]
        below = [pk for pk in ids[NEIGHBOURS:] if pk is not None]
        found[mark] = Neighbours(above, below)
    return found


def _start_of_count(before: Mark | None, mark: Mark) -> Mark:
    """How far each of the three ranges has been counted already."""
    if before is None:
        return Mark(0, 0, 0)
    if before.moves != mark.moves:
        return Mark(before.moves, 0, 0)
    if before.time_ms != mark.time_ms:
        return Mark(before.moves, before.time_ms, 0)
    return before


def _select(
    answers: str, key: LeaderboardKey, columns: Sequence[str], marks: Sequence[tuple[int, ...]]
) -> Iterator[tuple[Any, ...]]:
    """One row of answers for each mark, best first."""
    blanks = f"({', '.join(['%s'] * len(columns))})"
    for first in range(0, len(marks), _MARKS_A_STATEMENT):
        some = marks[first : first + _MARKS_A_STATEMENT]
        statement = f"""
            WITH wanted (challenge_id, board, period) AS (VALUES (%s, %s, %s)),
                mark ({", ".join(columns)}) AS (VALUES {", ".join([blanks] * len(some))})
            SELECT {answers} FROM wanted, mark ORDER BY mark.moves, mark.time_ms, mark.submission_id"""
        with connection.cursor() as cursor:
            cursor.execute(statement, [*key, *(number for mark in some for number in mark)])
            rows = cursor.fetchall()
        yield from rows
