import asyncio
from typing import Any

from django.db import Error

from games.common.refusals import Refused
from games.hanoi.rules import Position
from games.play.live.game import Game, GameSocket
from games.puzzles.catalogue import read_puzzle
from games.realtime.hub import hub
from games.realtime.socket import LiveSocket, Message
from games.realtime.tasks import in_database, spawn

from . import matchmaking, rooms, rounds
from .feeds import RoomFeed
from .models import Member, Room, Seat
from .snapshots import Snapshot


class RaceSocket(GameSocket):
    """Everyone begins as a spectator. `join` takes a seat, and a seat in a race brings its attempt."""

    MESSAGES = frozenset(
        {"join", "ready", "leave", "move", "resign", "sync", "start", "stop", "choose", "remove"}
    )
    feed: RoomFeed | None = None
    member: Member | None = None
    seat: Seat | None = None
    _claimed: int | None = None

    async def opened(self) -> None:
        self.room = await in_database(rooms.find_room, self.scope["url_route"]["kwargs"]["code"])
        if self.by_token and self.room.kind != Room.Kind.PRIVATE:
            self.player = None  # A token may watch people's races, and no more.
        self.feed = RoomFeed.add(self.room.pk, self)
        if self.player:
            await self.guarded(in_database(rooms.arrive, self.room, self.player))

    def closed(self) -> None:
        super().closed()
        if self.feed:
            self.feed.remove(self)

    def follow(self, snapshot: Snapshot) -> None:
        """Keep up with this player's place in the room."""
        player_id = self.player.pk if self.player else 0
        member = snapshot.members.get(player_id)
        self.member = member if member and not member.has_left else None
        self.seat = snapshot.seats.get(player_id)
        if self.seat and self.seat.attempt_id and self.seat.attempt_id != self._claimed:
            self._claimed = self.seat.attempt_id
            self.background(self.hold(self.seat.attempt_id))

    def moved(self, game: Game, count: int, position: Position) -> None:
        if self.feed and self.seat and self.seat.attempt_id == game.attempt.pk:
            self.feed.moved(self.seat.pk, count, position)

    async def on_sync(self, message: Message) -> None:
        await super().on_sync(message)
        if self.feed:
            self.feed.hear(None)

    async def on_join(self, message: Message) -> None:
        is_playing = message.get("playing") is not False
        await in_database(rooms.join, self.room, self.require_player(), message.get("nickname"), is_playing)

    async def on_ready(self, message: Message) -> None:
        await in_database(
            rooms.set_ready, self.room, self.require_player(), message.get("ready") is not False
        )

    async def on_leave(self, message: Message) -> None:
        await in_database(rooms.leave, self.room, self.require_player())

    async def on_start(self, message: Message) -> None:
        await in_database(lambda: rounds.start(rooms.as_host(self.room, self.require_player())))

    async def on_stop(self, message: Message) -> None:
        await in_database(rooms.stop_race, self.room, self.require_player())

    async def on_remove(self, message: Message) -> None:
        await in_database(rooms.remove, self.room, self.require_player(), message.get("member"))

    async def on_choose(self, message: Message) -> None:
        host = self.require_player()
        await in_database(rooms.as_host, self.room, host)
        await in_database(lambda: rooms.choose_puzzle(self.room, host, read_puzzle(message.get("puzzle"))))


class Lobby:
    """This process's lobby sockets, told of changes at most twice a second."""

    def __init__(self) -> None:
        self.sockets: set[LobbySocket] = set()
        self._is_stale = self._is_running = False
        hub.listen("lobby", self.hear)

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
                    shared, waiting, racing = await in_database(matchmaking.lobby_state)
                except Error:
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
    MESSAGES = frozenset({"seek", "cancel"})
    ticket: int | None = None

    async def opened(self) -> None:
        lobby.sockets.add(self)
        lobby.hear()

    def closed(self) -> None:
        lobby.sockets.discard(self)
        if self.ticket:
            self.background(self.on_cancel({}))

    async def on_seek(self, message: Message) -> None:
        self.ticket = await in_database(
            matchmaking.seek, self.require_player(), message.get("pool"), self.by_token
        )

    async def on_cancel(self, message: Message) -> None:
        if self.ticket is None:
            raise Refused("not_waiting", "You are not in a queue.")
        ticket, self.ticket = self.ticket, None
        await in_database(matchmaking.cancel, ticket)
