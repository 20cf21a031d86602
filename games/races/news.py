"""What rooms and the lobby are told."""

from msgspec import Struct

from games.hanoi.rules import Position
from games.realtime.hub import Topic, hub

from .facts import MemberFacts, RaceFacts, RoomFacts, SeatFacts


class Progress(Struct, tag=True):
    seat: int
    moves: int
    ms: int
    position: Position


class Finish(Struct):
    race_id: int
    seats: list[SeatFacts]
    points: dict[int, int]  # By member, over all of the room's rounds.


class RoomChange(Struct, tag=True):
    """What one transaction changed, with the room locked. Parts that did not change are left out."""

    version: int
    room: RoomFacts | None = None
    members: list[MemberFacts] = []
    new_race: RaceFacts | None = None
    finish: Finish | None = None


# A seat's own news needs no version: it only ever goes from racing to over.
RoomNews = Progress | SeatFacts | RoomChange
LOBBY: Topic[None] = Topic("lobby")


def room_topic(room_id: int) -> Topic[RoomNews]:
    return Topic(f"room {room_id}", RoomNews, has_own_channel=True)


def tell_room(room_id: int) -> None:
    """For a rare change from outside the room, such as a review. Its feeds read it again."""
    hub.announce(room_topic(room_id))
