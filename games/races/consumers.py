from games.accounts.models import Player
from games.hanoi.rules import Position
from games.play import attempts
from games.play.live.game import Game
from games.play.live.socket import GameSocket
from games.play.models import Attempt
from games.realtime.hub import hub
from games.realtime.messages import Incoming
from games.realtime.tasks import WAITING, in_database

from . import finishing, hosts, interruptions, members, presence, rooms, rounds
from .facts import MemberFacts, SeatFacts
from .feeds import RoomFeed
from .messages import AboutMember, Choose, Join, Ready
from .models import Room
from .news import Progress
from .state import RoomState


class RaceSocket(GameSocket):
    """Everyone begins as a spectator. `join` takes a seat, and a seat in a race brings its attempt."""

    MESSAGES = GameSocket.MESSAGES | {
        "join": Join,
        "ready": Ready,
        "leave": Incoming,
        "start": Incoming,
        "stop": Incoming,
        "choose": Choose,
        "remove": AboutMember,
        "bench": AboutMember,
        "admit": AboutMember,
    }
    feed: RoomFeed | None = None
    member: MemberFacts | None = None
    seat: SeatFacts | None = None
    is_removed = False
    _claimed: int | None = None
    _is_arriving = _has_offered = False

    async def opened(self) -> None:
        self.room = await in_database(rooms.find_room, self.scope["url_route"]["kwargs"]["code"])
        if self.by_token and self.room.kind != Room.Kind.PRIVATE:
            self.player = None  # A token may watch people's races, and no more.
        self.is_lean, self._only_watches = self.asked_for("lean"), self.asked_for("watch")
        self.feed = RoomFeed.add(self.room.pk, self)

    def closed(self) -> None:
        super().closed()
        if self.feed:
            self.feed.remove(self)
            if self._is_last_page(self.feed):
                self.background(self._depart(self.feed.state))

    def follow(self, state: RoomState) -> None:
        """Keep up with this player's place in the room."""
        member = state.member_of(self.player.pk) if self.player else None
        self.member = member if member and not member.has_left else None
        self.is_removed = bool(member and member.is_removed)
        self.seat = state.seat_of(self.player.pk) if self.player and not self._only_watches else None
        if self.member and self.member.is_away and not self._is_arriving:
            self._is_arriving = True
            self.background(self._arrive())
        if self.seat and self.seat.attempt_id and self.seat.attempt_id != self._claimed:
            self._claimed = self.seat.attempt_id
            self.background(self._claim(self.seat.attempt_id))

    def moved(self, game: Game, count: int, ms: int, position: Position) -> None:
        if self.feed and self.seat and self.seat.attempt_id == game.attempt.pk:
            hub.publish(self.feed.topic, Progress(self.seat.id, count, ms, position))

    def lost_hold(self, game: Game) -> None:
        super().lost_hold(game)
        if self.feed and not game.over:
            self.feed.hear(None)  # If that news was missed, so was the room's.

    async def on_sync(self, message: Incoming) -> None:
        await super().on_sync(message)
        if self.feed:
            self.feed.tell_whole(self)

    async def on_join(self, message: Join) -> None:
        await self.as_player(members.join, self.room.pk, message.nickname, message.playing)

    async def on_ready(self, message: Ready) -> None:
        self._has_offered = True
        await self.as_player(members.set_ready, self.room.pk, message.ready)
        await self._start_if_ready()

    async def on_leave(self, message: Incoming) -> None:
        await self.as_player(members.leave, self.room.pk)
        await self._start_if_ready()

    async def on_start(self, message: Incoming) -> None:
        await self.as_player(hosts.start_round, self.room.pk, may_wait=True)

    async def on_stop(self, message: Incoming) -> None:
        await self.as_player(hosts.stop_race, self.room.pk)

    async def on_choose(self, message: Choose) -> None:
        await self.as_player(hosts.choose_puzzle, self.room.pk, message.puzzle, may_wait=True)

    async def on_remove(self, message: AboutMember) -> None:
        await self.as_player(hosts.remove, self.room.pk, message.member)

    async def on_bench(self, message: AboutMember) -> None:
        await self.as_player(hosts.bench, self.room.pk, message.member)

    async def on_admit(self, message: AboutMember) -> None:
        await self.as_player(hosts.admit, self.room.pk, message.member)

    async def _start_if_ready(self) -> None:
        if self.room.starts_itself:
            await in_database(rounds.start_if_ready, self.room.pk, threads=WAITING)

    async def _arrive(self) -> None:
        await self.as_player(presence.arrive, self.room.pk)
        self._is_arriving = False

    def _is_last_page(self, feed: RoomFeed) -> bool:
        """A restart is not the player's leaving, and a program may get ready and come back for the start."""
        if self.member is None or self.is_draining or self.by_token:
            return False
        return not any(other.member and other.member.id == self.member.id for other in feed.watchers)

    async def _depart(self, state: RoomState | None) -> None:
        if self.player is None or self.member is None or state is None or state.race is None:
            return
        if self.room.kind == Room.Kind.PRIVATE and not (self._has_offered or self.member.is_ready):
            return
        if await in_database(presence.depart, self.player, self.room.pk):
            await self._start_if_ready()

    async def _claim(self, attempt_id: int) -> None:
        claimed = await self.as_player(self._take_over, attempt_id, None)
        while isinstance(claimed, str):
            await interruptions.notice([claimed])
            claimed = await self.as_player(self._take_over, attempt_id, claimed)
        self.hold(claimed)

    def _take_over(self, player: Player, attempt_id: int, checked: str | None) -> Attempt | str:
        """The attempt; or first the name of another process that held it, and may have died."""
        process = interruptions.other_process(attempt_id)
        if process and process != checked:
            return process
        attempt = attempts.take_over(attempt_id, self.by_token)
        if self.by_token:
            finishing.mark_as_program(attempt_id, self.room.pk)
        return attempt
