from games.hanoi.rules import Position
from games.play.live.game import Game
from games.play.live.socket import GameSocket
from games.realtime.messages import Incoming
from games.realtime.tasks import in_database

from . import hosts, members, presence, rooms
from .feeds import RoomFeed
from .messages import Choose, Join, Ready, Remove
from .models import Member, Room, Seat
from .snapshots import Snapshot


class RaceSocket(GameSocket):
    """Everyone begins as a spectator. `join` takes a seat, and a seat in a race brings its attempt."""

    MESSAGES = GameSocket.MESSAGES | {
        "join": Join,
        "ready": Ready,
        "leave": Incoming,
        "start": Incoming,
        "stop": Incoming,
        "choose": Choose,
        "remove": Remove,
    }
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
            await self.guarded(in_database(presence.arrive, self.room, self.player))

    def closed(self) -> None:
        super().closed()
        if self.feed:
            self.feed.remove(self)

    def follow(self, snapshot: Snapshot) -> None:
        """Keep up with this player's place in the room."""
        player_id = self.player.pk if self.player else 0
        member = snapshot.member_of.get(player_id)
        self.member = member if member and not member.has_left else None
        self.seat = snapshot.seat_of.get(player_id)
        if self.seat and self.seat.attempt_id and self.seat.attempt_id != self._claimed:
            self._claimed = self.seat.attempt_id
            self.background(self._claim(self.seat.attempt_id))

    async def _claim(self, attempt_id: int) -> None:
        await self.confirmed_player()
        await self.take_over(attempt_id)

    def moved(self, game: Game, count: int, position: Position) -> None:
        if self.feed and self.seat and self.seat.attempt_id == game.attempt.pk:
            self.feed.moved(self.seat.pk, count, position)

    def lost_hold(self, game: Game) -> None:
        super().lost_hold(game)
        if self.feed:
            self.feed.hear(None)  # If that news was missed, so was the room's.

    async def on_sync(self, message: Incoming) -> None:
        await super().on_sync(message)
        if self.feed:
            self.feed.hear(None)

    async def on_join(self, message: Join) -> None:
        await in_database(
            members.join, self.room, await self.confirmed_player(), message.nickname, message.playing
        )

    async def on_ready(self, message: Ready) -> None:
        await in_database(members.set_ready, self.room, await self.confirmed_player(), message.ready)

    async def on_leave(self, message: Incoming) -> None:
        await in_database(members.leave, self.room, await self.confirmed_player())

    async def on_start(self, message: Incoming) -> None:
        await in_database(hosts.start_round, self.room, await self.confirmed_player())

    async def on_stop(self, message: Incoming) -> None:
        await in_database(hosts.stop_race, self.room, await self.confirmed_player())

    async def on_remove(self, message: Remove) -> None:
        await in_database(hosts.remove, self.room, await self.confirmed_player(), message.member)

    async def on_choose(self, message: Choose) -> None:
        await in_database(hosts.choose_puzzle, self.room, await self.confirmed_player(), message.puzzle)
