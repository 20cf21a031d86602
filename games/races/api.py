from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from games.accounts.auth import Bearer, token_holder
from games.puzzles.catalogue import read_puzzle

from . import rooms
from .models import MAX_SEATS, Room
from .snapshots import take_snapshot

router = Router(tags=["Races"])


class NewRace(Schema):
    puzzle: str | dict[str, Any] = Field(description="A slug, a config or a share URL.")
    seats: int = Field(2, ge=2, le=MAX_SEATS, strict=True)


class RaceResult(Schema):
    place: int
    player: str
    kind: str = Field(description="player, guest, bot, ghost or computer.")
    outcome: str = Field(description="finished, or why not.")
    moves: int | None
    time_ms: int | None
    submission: int | None
    rating_change: int | None
    review: str = Field(description="accepted; or held or disqualified, which count as last.")


class RaceOut(Schema):
    code: str
    url: str
    title: str
    status: str = Field(description="lobby, countdown, running, finished; or closed, if it never raced.")
    seats: int
    round: int
    rated: bool
    players: list[str]
    results: list[RaceResult]


def _describe(room: Room) -> dict[str, Any]:
    public = take_snapshot(room.pk).public
    race = public["race"] or {"round": 0, "rated": False, "seats": []}
    return public | {
        "url": room.get_absolute_url(),
        "round": race["round"],
        "rated": race["rated"],
        "players": [member["name"] for member in public["members"] if member["playing"]],
        "results": sorted((seat for seat in race["seats"] if seat["place"]), key=lambda seat: seat["place"]),
    }


@router.post("races", auth=Bearer(), response={201: RaceOut})
def create_race(request: HttpRequest, body: NewRace) -> Status[dict[str, Any]]:
    """Open a private room, which starts when its seats are full and ready."""
    room = rooms.open_private(token_holder(request), read_puzzle(body.puzzle), body.seats, starts_itself=True)
    return Status(201, _describe(room))


@router.get("races/{code}", response=RaceOut)
def get_race(request: HttpRequest, code: str) -> dict[str, Any]:
    """A room and the results of its latest round."""
    return _describe(rooms.find_room(code))
