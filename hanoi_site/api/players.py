from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.accounts.players import viewer
from games.common.schemas import OR_CSV
from games.common.spreadsheet import csv_response
from games.groups.access import known_player

from ..profiles import profile_of
from . import schemas

router = Router(tags=["Leaderboards"])


@router.get("players/{name}", response=schemas.ProfileOut, openapi_extra=OR_CSV)
def player(
    request: HttpRequest, name: str, format: Literal["json", "csv"] = "json"
) -> dict[str, Any] | HttpResponse:
    """A profile. As CSV, its personal bests."""
    profile = profile_of(known_player(viewer(request), name))
    columns = [name for name in schemas.BestOut.model_fields if name != "times_ms"]
    return csv_response("bests", columns, profile["bests"]) if format == "csv" else profile
