"""Every table, as JSON with paging or as CSV."""

from collections.abc import Iterable
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from games.accounts.players import listed_player
from games.common.schemas import OR_CSV, TablePaging
from games.common.spreadsheet import csv_response
from games.puzzles.catalogue import visible_challenge

from . import schemas
from .rankings import Entry, Leaderboard
from .tables import Overall, Ratings, Streaks, Table

router = Router(tags=["Leaderboards"])
BoardName = Literal["live", "open"]
Answer = dict[str, Any] | HttpResponse


@router.get("puzzles/{slug}/leaderboard", response=schemas.BoardOut, openapi_extra=OR_CSV)
def puzzle_board(
    request: HttpRequest,
    slug: str,
    paging: Query[TablePaging],
    board: BoardName = "live",
    period: Literal["all", "week", "today"] = "all",
    around: str = "",
) -> Answer:
    """One row a player, their best. With `around`, that player's row and its neighbours."""
    chosen = Leaderboard(visible_challenge(slug), board, period)
    if paging.format == "csv":
        return _entries_as_csv(f"{slug}-{board}-{period}", chosen.everything())
    if around:
        best = chosen.best_of(listed_player(around))
        return _board(chosen, chosen.count(), chosen.around(best) if best else [])
    return _board(chosen, chosen.count(), chosen.entries(paging.offset, paging.limit))


@router.get("puzzles/{slug}/records", response=schemas.BoardOut, openapi_extra=OR_CSV)
def records(request: HttpRequest, slug: str, paging: Query[TablePaging], board: BoardName = "live") -> Answer:
    """Each result that was the best when it arrived, newest first."""
    chosen = Leaderboard(visible_challenge(slug), board)
    entries = chosen.records()
    if paging.format == "csv":
        return _entries_as_csv(f"{slug}-{board}-records", entries)
    return _board(chosen, len(entries), entries[paging.offset : paging.offset + paging.limit])


@router.get("standings", response=schemas.PointsTable, openapi_extra=OR_CSV)
def standings(request: HttpRequest, paging: Query[TablePaging], board: BoardName = "live") -> Answer:
    """Challenge points, scaled by efficiency and added up."""
    return _table(f"standings-{board}", Overall(board), paging)


@router.get("ratings/{pool}", response=schemas.RatingTable, openapi_extra=OR_CSV)
def ratings(request: HttpRequest, pool: str, paging: Query[TablePaging]) -> Answer:
    """The pools are classic-5, classic-7, scramble and four-towers."""
    return _table(f"ratings-{pool}", Ratings(pool), paging)


@router.get("streaks", response=schemas.StreakTable, openapi_extra=OR_CSV)
def streaks(request: HttpRequest, paging: Query[TablePaging]) -> Answer:
    """Dailies solved on consecutive days, up to today or yesterday."""
    return _table("streaks", Streaks(), paging)


def _board(board: Leaderboard, count: int, entries: list[Entry]) -> dict[str, Any]:
    return {
        **board.par.to_json(),
        "count": count,
        "entries": [entry._asdict() for entry in entries],
    }


def _entries_as_csv(name: str, entries: Iterable[Entry]) -> HttpResponse:
    return csv_response(name, Entry._fields, (entry._asdict() for entry in entries))


def _table(name: str, table: Table, paging: TablePaging) -> Answer:
    if paging.format == "csv":
        return csv_response(
            name, ("rank", "player", "is_bot", *table.COLUMNS), table.entries(0, table.count())
        )
    return {"count": table.count(), "entries": table.entries(paging.offset, paging.limit)}
