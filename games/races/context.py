"""What every page knows of its viewer's races."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.accounts.players import viewer
from games.common import sql

_ROOMS = """
    SELECT room.code, true FROM races_seat seat JOIN races_race race ON race.id = seat.race_id
    JOIN races_room room ON room.id = race.room_id
    WHERE seat.player_id = %s AND seat.is_racing AND room.kind <> 'practice'
    UNION ALL
    SELECT room.code, false FROM races_member member JOIN races_room room ON room.id = member.room_id
    WHERE member.player_id = %s AND member.is_playing AND NOT (member.is_away OR member.has_left OR room.is_closed)
        AND (room.kind = 'private' OR member.is_ready)
"""


class OwnRace(NamedTuple):
    code: str  # Of the race that they are in, unless this is its page.
    may_change: bool  # They are in a race elsewhere, or one may start: a host's round, or their rematch.


def own_race(request: HttpRequest) -> dict[str, Any]:
    return {"own_race": SimpleLazyObject(lambda: _own_race(request))}


def _own_race(request: HttpRequest) -> OwnRace:
    player = viewer(request) if hasattr(request, "user") else None
    rooms = sql.rows(_ROOMS, player.pk, player.pk) if player else []
    elsewhere = [(code, is_racing) for code, is_racing in rooms if request.path.upper() != f"/RACE/{code}/"]
    return OwnRace(next((code for code, is_racing in elsewhere if is_racing), ""), bool(elsewhere))
