from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from games.accounts.auth import Bearer, token_holder
from games.puzzles.catalogue import read_puzzle
from games.realtime.socket import now_ms

from . import rooms
from .models import MAX_SEATS, Room
from .reading import read_room
from .state import RoomState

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
    by_program: bool = Field(description="It was played with an API token.")
    untimed: bool = Field(description="It finished while the server was down, so it may share its place.")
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
    public = RoomState(read_room(room.pk)).shown(now_ms())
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
