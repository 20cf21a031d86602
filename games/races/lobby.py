"""The lobby's sockets: who is waiting, and the races that can be watched."""

import asyncio
import logging
from collections import defaultdict
from typing import NamedTuple

from django.db import Error

from games.accounts.models import HIDDEN_NAME
from games.common import sql
from games.common.refusals import Refused
from games.realtime.hub import hub
from games.realtime.messages import Incoming, Outgoing, encode
from games.realtime.socket import LiveSocket
from games.realtime.tasks import in_database, spawn

from . import matchmaking
from .messages import Seek
from .news import LOBBY
from .pools import POOLS

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_MOST_WAITING = 20
_TICKETS = """SELECT ticket.id, player_id, pool, rating, player.is_guest, player.is_hidden, username
    FROM races_ticket ticket JOIN accounts_player player ON player.id = player_id ORDER BY ticket.id"""
_RACING = """SELECT seat.player_id, room.code FROM races_seat seat JOIN races_race race ON race.id = seat.race_id
    JOIN races_room room ON room.id = race.room_id WHERE seat.is_racing AND room.kind <> 'practice'"""
_PUBLIC_RACES = """
    SELECT shown.code, shown.title, shown.is_rated, player.is_guest, player.is_hidden, player.username FROM (
        SELECT race.id, room.code, race.title, race.is_rated FROM races_race race
        JOIN races_room room ON room.id = race.room_id
        WHERE race.finished_at IS NULL AND room.kind = 'quick' ORDER BY race.id DESC LIMIT 12
    ) shown JOIN races_seat seat ON seat.race_id = shown.id
    LEFT JOIN accounts_player player ON player.id = seat.player_id ORDER BY shown.id DESC, seat.id"""


class LobbyState(NamedTuple):
    shared: str  # What everyone is told, as JSON without its closing brace.
    tickets: set[int]
    pool_of: dict[int, str]  # By player.
    race_of: dict[int, str]


def read_lobby() -> LobbyState:
    # Tickets first: whoever has lost one by then to a match is in a race by the next statement.
    tickets, race_of = sql.rows(_TICKETS), dict(sql.rows(_RACING))
    waiting: dict[str, list[Outgoing]] = defaultdict(list)
    for _, _, pool, rating, is_guest, is_hidden, name in tickets:
        waiting[pool].append(
            {"name": "Guest", "rating": rating, "guest": True}
            if is_guest
            else {"name": HIDDEN_NAME if is_hidden else name, "rating": rating}
        )
    races: dict[str, Outgoing] = {}
    for code, title, is_rated, is_guest, is_hidden, name in sql.rows(_PUBLIC_RACES):
        race = races.setdefault(code, {"code": code, "title": title, "rated": bool(is_rated), "players": []})
        race["players"].append("Guest" if is_guest else HIDDEN_NAME if is_hidden else name or "Anonymous")
    pools = [
        {"pool": slug, "name": pool.name, "waiting": waiting[slug][:_MOST_WAITING]}
        for slug, pool in POOLS.items()
    ]
    shared = encode({"type": "lobby", "pools": pools, "races": list(races.values())})[:-1]
    return LobbyState(shared, {row[0] for row in tickets}, {row[1]: row[2] for row in tickets}, race_of)


class Lobby:
    """This process's lobby sockets. However much happens, it is read and told at most twice a second."""

    def __init__(self) -> None:
        self.sockets: set[LobbySocket] = set()
        self._is_stale = self._is_running = False
        hub.listen(LOBBY, self.hear)

    def hear(self, news: None = None) -> None:
        self._is_stale = True
        if self.sockets and not self._is_running:
            self._is_running = True
            spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._is_stale and self.sockets:
                self._is_stale = False
                tickets = {socket: socket.ticket for socket in self.sockets}
                try:
                    state = await in_database(read_lobby)
                except Error as error:
                    logger.warning("The lobby can't be read: %s", error)
                    self._is_stale = True
                else:
                    for socket, ticket in tickets.items():
                        socket.tell(state, ticket)
                await asyncio.sleep(_TICK_SECONDS)
        finally:
            self._is_running = False


lobby = Lobby()


class LobbySocket(LiveSocket):
    MESSAGES = {"seek": Seek, "cancel": Incoming}
    ticket: int | None = None
    _told = ""

    async def opened(self) -> None:
        lobby.sockets.add(self)
        lobby.hear()

    def closed(self) -> None:
        lobby.sockets.discard(self)
        if self.ticket:
            self.background(self.on_cancel(Incoming()))

    def tell(self, state: LobbyState, ticket: int | None) -> None:
        """`ticket` is the one that it held before the state was read."""
        pk = self.player.pk if self.player else 0
        you = {"pool": state.pool_of.get(pk), "race": state.race_of.get(pk)}
        if (text := f'{state.shared},"you":{encode(you)}}}') != self._told:
            self._told = text
            self.push(text)
        if ticket and ticket == self.ticket and ticket not in state.tickets:
            self.ticket = None
            if not you["race"]:
                self.push({"type": "unqueued"})

    async def on_seek(self, message: Seek) -> None:
        earlier, self.ticket = self.ticket, None  # It is replaced, which is not the same as losing it.
        try:
            self.ticket = await self.as_player(matchmaking.seek, message.pool, self.by_token)
        finally:
            self.ticket, self._told = self.ticket or earlier, ""
            lobby.hear()

    async def on_cancel(self, message: Incoming) -> None:
        if self.ticket is None:
            raise Refused("not_waiting", "You are not in a queue.")
        ticket, self.ticket, self._told = self.ticket, None, ""
        await in_database(matchmaking.cancel, ticket)
