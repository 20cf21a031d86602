"""Every table, as JSON with paging or as CSV."""

from collections.abc import Iterable
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from games.puzzles.catalogue import visible_challenge

from ..boards import Board, Entry
from ..profiles import listed_player, profile_of
from ..spreadsheet import csv_response
from ..tables import Overall, Ratings, Streaks, Table
from . import schemas

router = Router(tags=["Leaderboards"])
BoardName = Literal["live", "open"]
_OR_CSV = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}
Answer = dict[str, Any] | HttpResponse


@router.get("puzzles/{slug}/leaderboard", response=schemas.BoardOut, openapi_extra=_OR_CSV)
def puzzle_board(
    request: HttpRequest,
    slug: str,
    paging: Query[schemas.TablePaging],
    board: BoardName = "live",
    period: Literal["all", "week", "today"] = "all",
    around: str = "",
) -> Answer:
    """One row a player, their best. With `around`, that player's row and its neighbours."""
    chosen = Board(visible_challenge(slug), board, period)
    if paging.format == "csv":
        return _entries_as_csv(f"{slug}-{board}-{period}", chosen.everything())
    if around:
        best = chosen.best_of(listed_player(around))
        return _board(chosen, chosen.count(), chosen.around(best) if best else [])
    return _board(chosen, chosen.count(), chosen.entries(paging.offset, paging.limit))


@router.get("puzzles/{slug}/records", response=schemas.BoardOut, openapi_extra=_OR_CSV)
def records(
    request: HttpRequest, slug: str, paging: Query[schemas.TablePaging], board: BoardName = "live"
) -> Answer:
    """Each result that was the best when it arrived, newest first."""
    chosen = Board(visible_challenge(slug), board)
    entries = chosen.records()
    if paging.format == "csv":
        return _entries_as_csv(f"{slug}-{board}-records", entries)
    return _board(chosen, len(entries), entries[paging.offset : paging.offset + paging.limit])


@router.get("standings", response=schemas.PointsTable, openapi_extra=_OR_CSV)
def standings(request: HttpRequest, paging: Query[schemas.TablePaging], board: BoardName = "live") -> Answer:
    """Challenge points, scaled by efficiency and added up."""
    return _table(f"standings-{board}", Overall(board), paging)


@router.get("ratings/{pool}", response=schemas.RatingTable, openapi_extra=_OR_CSV)
def ratings(request: HttpRequest, pool: str, paging: Query[schemas.TablePaging]) -> Answer:
    """The pools are classic-5, classic-7, scramble and four-towers."""
    return _table(f"ratings-{pool}", Ratings(pool), paging)


@router.get("streaks", response=schemas.StreakTable, openapi_extra=_OR_CSV)
def streaks(request: HttpRequest, paging: Query[schemas.TablePaging]) -> Answer:
    """Dailies solved on consecutive days, up to today or yesterday."""
    return _table("streaks", Streaks(), paging)


@router.get("players/{name}", response=schemas.ProfileOut, openapi_extra=_OR_CSV)
def player(request: HttpRequest, name: str, format: Literal["json", "csv"] = "json") -> Answer:
    """A profile. As CSV, its personal bests."""
    profile = profile_of(listed_player(name))
    columns = [name for name in schemas.BestOut.model_fields if name != "times_ms"]
    return csv_response("bests", columns, profile["bests"]) if format == "csv" else profile


def _board(board: Board, count: int, entries: list[Entry]) -> dict[str, Any]:
    return {
        **board.challenge.puzzle.par_json(),
        "count": count,
        "entries": [entry._asdict() for entry in entries],
    }


def _entries_as_csv(name: str, entries: Iterable[Entry]) -> HttpResponse:
    return csv_response(name, Entry._fields, (entry._asdict() for entry in entries))


def _table(name: str, table: Table, paging: schemas.TablePaging) -> Answer:
    if paging.format == "csv":
        return csv_response(
            name, ("rank", "player", "is_bot", *table.COLUMNS), table.entries(0, table.count())
        )
    return {"count": table.count(), "entries": table.entries(paging.offset, paging.limit)}
