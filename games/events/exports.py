"""An event's table as data: for the API, and for a spreadsheet."""

from typing import Any

from django.http import HttpResponse

from games.common.spreadsheet import csv_response

from .arena_scores import wins_in
from .models import Event
from .standings import Row, Standings


def row_as_json(event: Event, row: Row) -> dict[str, Any]:
    is_timed = event.is_contest and event.mode == Event.Mode.LIVE and row.score
    return {
        "rank": row.rank,
        "player": row.name,
        "points": row.points,
        "is_guest": bool(row.entry.player.is_guest if row.entry.player else row.entry.nickname),
        "disqualified": not row.entry.counts,
        "time_ms": row.tiebreak if is_timed else None,
        "wins": wins_in(row.tiebreak) if event.kind == Event.Kind.ARENA and row.rank else None,
        "problems": [_cell_as_json(cell) for cell in row.cells] if event.is_contest else [],
    }


def standings_csv(standings: Standings) -> HttpResponse:
    event = standings.event
    own = {"contest": ["time_ms"] if event.mode == Event.Mode.LIVE else [], "arena": ["wins"]}.get(
        event.kind, []
    )
    numbers = range(1, event.problems.count() + 1) if event.is_contest else ()
    by_problem = {f"problem_{n}_{name}": (n - 1, name) for n in numbers for name in ("points", "moves")}
    rows = [row_as_json(event, row) for row in standings.everything()]
    for row in rows:
        row |= {column: row["problems"][index][name] for column, (index, name) in by_problem.items()}
    columns = ["rank", "player", "points", *own, *by_problem, "is_guest", "disqualified"]
    return csv_response(f"event-{event.code}", columns, rows)


def _cell_as_json(cell: dict[str, Any]) -> dict[str, Any]:
    return {
        "points": cell.get("score", 0) / 1000,
        "moves": cell.get("moves"),
        "time_ms": cell.get("time_ms"),
        "held": cell.get("is_held", False),
        "frozen": cell.get("is_frozen", False),
    }
