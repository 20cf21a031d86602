"""The lobby's sockets: who is waiting, and the races that can be watched."""

import asyncio
import logging
from typing import Any

from django.db import Error

from games.common.refusals import Refused
from games.realtime.hub import hub
from games.realtime.messages import Incoming
from games.realtime.socket import LiveSocket
from games.realtime.tasks import in_database, spawn

from . import matchmaking
from .messages import Seek
from .models import Race, Room, Seat, Ticket
from .news import LOBBY
from .pools import POOLS

logger = logging.getLogger(__name__)


def lobby_state() -> tuple[dict[str, Any], dict[int, str], dict[int, str]]:
    """What everyone sees; and by player, the pool that they wait in and the race that they are in."""
    tickets = list(Ticket.objects.select_related("player").order_by("pk"))
    public = Race.objects.filter(finished_at=None, room__kind=Room.Kind.QUICK).select_related("room")
    races = public.prefetch_related("seats__player").order_by("-pk")[:12]
    shared = {
        "type": "lobby",
        "pools": [
            {
                "pool": slug,
                "name": pool.name,
                "waiting": [{"name": str(t.player), "rating": t.rating} for t in tickets if t.pool == slug][
                    :20
                ],
            }
            for slug, pool in POOLS.items()
        ],
        "races": [
            {
                "code": race.room.code,
                "title": race.room.title,
                "rated": race.is_rated,
                "players": [str(seat.player or "Anonymous") for seat in race.seats.all()],
            }
            for race in races
        ],
    }
    racing = Seat.objects.filter(is_racing=True).exclude(race__room__kind=Room.Kind.PRACTICE)
    return (
        shared,
        {t.player_id: t.pool for t in tickets},
        dict(racing.values_list("player_id", "race__room__code")),
    )


class Lobby:
    """This process's lobby sockets, told of changes at most twice a second."""

    def __init__(self) -> None:
        self.sockets: set[LobbySocket] = set()
        self._is_stale = self._is_running = False
        hub.listen(LOBBY, self.hear)

    def hear(self, news: Any = None) -> None:
        self._is_stale = True
        if self.sockets and not self._is_running:
            self._is_running = True
            spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._is_stale and self.sockets:
                self._is_stale = False
                try:
                    shared, waiting, racing = await in_database(lobby_state)
                except Error as error:
                    logger.warning("The lobby can't be read: %s", error)
                    self._is_stale = True
                else:
                    for socket in self.sockets:
                        pk = socket.player.pk if socket.player else 0
                        socket.push(shared | {"you": {"pool": waiting.get(pk), "race": racing.get(pk)}})
                await asyncio.sleep(0.5)
        finally:
            self._is_running = False


lobby = Lobby()


class LobbySocket(LiveSocket):
    MESSAGES = {"seek": Seek, "cancel": Incoming}
    ticket: int | None = None

    async def opened(self) -> None:
        lobby.sockets.add(self)
        lobby.hear()

    def closed(self) -> None:
        lobby.sockets.discard(self)
        if self.ticket:
            self.background(self.on_cancel(Incoming()))

    async def on_seek(self, message: Seek) -> None:
        self.ticket = await in_database(
            matchmaking.seek, await self.confirmed_player(), message.pool, self.by_token
        )

    async def on_cancel(self, message: Incoming) -> None:
        if self.ticket is None:
            raise Refused("not_waiting", "You are not in a queue.")
        ticket, self.ticket = self.ticket, None
        await in_database(matchmaking.cancel, ticket)
