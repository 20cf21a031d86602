"""What rooms and the lobby are told."""

from typing import Any

from games.realtime.hub import Topic, hub

LOBBY: Topic[None] = Topic("lobby")


def room_topic(room_id: int) -> Topic[list[dict[str, Any]]]:
    """Its news is progress."""
    return Topic(f"room {room_id}", list[dict[str, Any]])


def tell_room(room_id: int) -> None:
    hub.announce(room_topic(room_id))
