"""Every table, as JSON with paging or as CSV."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router

from games.accounts.players import listed_player, viewer
from games.common.schemas import OR_CSV, TablePaging
from games.common.spreadsheet import csv_response
from games.groups.access import known_player
from games.groups.models import Group
from games.puzzles.catalogue import visible_challenge

from . import schemas
from .narrowed import board_for, chosen_group, overall_for, ratings_for, streaks_for
from .rankings import Entry, Leaderboard
from .tables import Table

router = Router(tags=["Leaderboards"])
BoardName = Literal["live", "open"]
GroupCode = Annotated[
    str, Field(description="A group's code, to rank only its members. Needs a member's token.")
]
Answer = dict[str, Any] | HttpResponse


@router.get("puzzles/{slug}/leaderboard", response=schemas.BoardOut, openapi_extra=OR_CSV)
def puzzle_board(
    request: HttpRequest,
    slug: str,
    paging: Query[TablePaging],
    board: BoardName = "live",
    period: Literal["all", "week", "today"] = "all",
    around: str = "",
    group: GroupCode = "",
) -> Answer:
    """One row a player, their best. With `around`, that player's row and its neighbours."""
    chosen = board_for(_group(request, group), visible_challenge(slug), board, period)
    if paging.format == "csv":
        return _entries_as_csv(f"{slug}-{board}-{period}", chosen.everything())
    if around:
        best = chosen.best_of(known_player(viewer(request), around) if group else listed_player(around))
        return _board(chosen, chosen.count(), chosen.around(best) if best else [])
    return _board(chosen, chosen.count(), chosen.entries(paging.offset, paging.limit))


@router.get("puzzles/{slug}/records", response=schemas.BoardOut, openapi_extra=OR_CSV)
def records(
    request: HttpRequest,
    slug: str,
    paging: Query[TablePaging],
    board: BoardName = "live",
    group: GroupCode = "",
) -> Answer:
    """Each result that was the best when it arrived, newest first."""
    chosen = board_for(_group(request, group), visible_challenge(slug), board)
    entries = chosen.records()
    if paging.format == "csv":
        return _entries_as_csv(f"{slug}-{board}-records", entries)
    return _board(chosen, len(entries), entries[paging.offset : paging.offset + paging.limit])


@router.get("standings", response=schemas.PointsTable, openapi_extra=OR_CSV)
def standings(
    request: HttpRequest, paging: Query[TablePaging], board: BoardName = "live", group: GroupCode = ""
) -> Answer:
    """Challenge points, scaled by efficiency and added up."""
    return _table(f"standings-{board}", overall_for(_group(request, group), board), paging)


@router.get("ratings/{pool}", response=schemas.RatingTable, openapi_extra=OR_CSV)
def ratings(request: HttpRequest, pool: str, paging: Query[TablePaging], group: GroupCode = "") -> Answer:
    """The pools are classic-5, classic-7, scramble and four-towers."""
    return _table(f"ratings-{pool}", ratings_for(_group(request, group), pool), paging)


@router.get("streaks", response=schemas.StreakTable, openapi_extra=OR_CSV)
def streaks(request: HttpRequest, paging: Query[TablePaging], group: GroupCode = "") -> Answer:
    """Dailies solved on consecutive days, up to today or yesterday."""
    return _table("streaks", streaks_for(_group(request, group)), paging)


def _group(request: HttpRequest, code: str) -> Group | None:
    return chosen_group(viewer(request), code)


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
