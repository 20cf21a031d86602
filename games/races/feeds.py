"""One feed for each room that has a socket in this process. It tells them of news at most ten times a second."""

import asyncio
import logging
from typing import NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error

from games.common import sql
from games.hanoi.solvers.distance import Distance
from games.play.timed_moves import read_timed
from games.puzzles.models import puzzle_of
from games.realtime.hub import hub
from games.realtime.socket import now_ms
from games.realtime.tasks import WAITING, in_database, spawn

from .audience import Audience, Watcher, sees_late
from .facts import RaceFacts
from .news import Progress, RoomNews, room_topic
from .reading import read_room
from .state import Gap, RoomState
from .tracks import Tracks, distance_for, steps_of

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.1
_LOGS = """SELECT seat.id, attempt.log FROM races_seat seat
    JOIN play_attempt attempt ON attempt.id = seat.attempt_id WHERE seat.race_id = %s"""
feeds: dict[int, "RoomFeed"] = {}


class _Read(NamedTuple):
    state: RoomState
    steps: list[Progress]
    distance: Distance | None


class RoomFeed:
    def __init__(self, room_id: int) -> None:
        self.room_id, self.topic = room_id, room_topic(room_id)
        self.watchers: set[Watcher] = set()
        self.state: RoomState | None = None
        self._tracks: Tracks | None = None
        self._audience = Audience()
        self._has_changed = False
        self._moved: set[int] = set()  # Seats whose progress the watchers have not had.
        self._moved_late: set[int] = set()  # The same, for spectators who see it late.
        self._status = ""
        self._held: list[RoomNews | None] | None = None  # News that comes while the room is being read.
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._due = 0.0  # The timer's. On uvloop, one that is due at once has no `when`.
        self._last_tick = 0.0

    @classmethod
    def add(cls, room_id: int, watcher: Watcher) -> "RoomFeed":
        feed = feeds.get(room_id)
        if feed is None:
            feed = feeds[room_id] = cls(room_id)
            hub.listen(feed.topic, feed.hear)
            feed.hear(None)
        feed.tell_whole(watcher)
        return feed

    def remove(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._audience.forget(watcher)
        if not self.watchers:
            del feeds[self.room_id]
            hub.ignore(self.topic, self.hear)
            if self._timer:
                self._timer.cancel()

    def tell_whole(self, watcher: Watcher) -> None:
        """From memory, and to nobody else."""
        self.watchers.add(watcher)
        self._audience.forget(watcher)
        if self.state and not self._has_changed and self._status == self.state.status(now_ms()):
            watcher.follow(self.state)
            self._release_late(self.state, now_ms())
            self._audience.tell_whole(watcher, self.state, self._tracks, now_ms())
            self._wake_for_the_clock(self.state)
        elif self.state:
            self._has_changed = True
            self._wake()

    def hear(self, news: RoomNews | None) -> None:
        if self._held is not None:
            self._held.append(news)
        elif news is None or self.state is None:
            self._held = []
            spawn(self._read_again())
        elif isinstance(news, Progress):
            if self._tracks and self._tracks.add(news):
                self._moved.add(news.seat)
                self._wake()
        else:
            try:
                self.state.apply(news)
            except Gap:
                return self.hear(None)
            self._follow_race(self.state.race)
            self._has_changed = True
            self._wake()
        return None

    async def _read_again(self) -> None:
        await hub.confirm(self.topic)
        while self.watchers:
            try:
                read = await in_database(_read, self.room_id, threads=WAITING)
            except Error as error:
                logger.warning("A room can't be read: %s", error)
                await asyncio.sleep(1)
                continue
            except Exception as error:
                is_gone = isinstance(error, ObjectDoesNotExist)
                for watcher in self.watchers:
                    watcher.shut(404 if is_gone else 500)
                if is_gone:
                    return None
                raise
            return self._adopt(read)
        return None

    def _adopt(self, read: _Read) -> None:
        self.state, race = read.state, read.state.race
        if race and not (self._tracks and self._tracks.race_id == race.id):
            self._track(race)
        if self._tracks:
            self._tracks.measure_with(read.distance)
            self._moved |= {step.seat for step in read.steps if self._tracks.add(step)}
        held, self._held, self._has_changed = self._held or [], None, True
        self._wake()
        for news in held:
            self.hear(news)

    def _follow_race(self, race: RaceFacts | None) -> None:
        if race and not (self._tracks and self._tracks.race_id == race.id):
            spawn(self._measure(self._track(race), race))

    def _track(self, race: RaceFacts) -> Tracks:
        self._tracks, self._moved, self._moved_late = Tracks(race), set(), set()
        return self._tracks

    async def _measure(self, tracks: Tracks, race: RaceFacts) -> None:
        tracks.measure_with(await self._loop.run_in_executor(WAITING, distance_for, race))
        if tracks is self._tracks and tracks.distance:
            self._moved |= tracks.latest.keys()
            self._wake()

    def _wake(self, delay: float = 0) -> None:
        due = max(self._loop.time() + delay, self._last_tick + TICK_SECONDS)
        if self.watchers and not (self._timer and self._due <= due):
            if self._timer:
                self._timer.cancel()
            self._timer, self._due = self._loop.call_at(due, self._tick), due

    def _tick(self) -> None:
        self._timer, self._last_tick = None, self._loop.time()
        state, tracks, now = self.state, self._tracks, now_ms()
        if state is None:
            return
        status = state.status(now)
        is_showing = tracks is not None and status != "countdown"
        if tracks and state.race and is_showing:
            self._play_scripts(tracks, state.race, now)
            if status != self._status:
                self._moved |= tracks.latest.keys()
        self._release_late(state, now)
        moved_late, self._moved_late = self._moved_late, set()
        if self._has_changed or status != self._status:
            self._has_changed, self._status = False, status
            self._audience.tell_room(tuple(self.watchers), state, tracks, now)
        if tracks and is_showing:
            moved, self._moved = self._moved, set()
            self._tell_progress(state, tracks, moved, moved_late, now)
        self._wake_for_the_clock(state)

    def _play_scripts(self, tracks: Tracks, race: RaceFacts, now: int) -> None:
        if moved := tracks.play_scripts(float("inf") if race.is_finished else now - race.starts_at):
            self._moved |= moved
            self._has_changed |= tracks.next_scripted_ms() is None  # The rival has finished.

    def _release_late(self, state: RoomState, now: int) -> None:
        if self._tracks and state.race and state.spectators_delay_ms:
            self._moved_late |= self._tracks.release_late(
                now - state.race.starts_at - state.spectators_delay_ms
            )

    def _tell_progress(
        self, state: RoomState, tracks: Tracks, moved: set[int], late: set[int], now: int
    ) -> None:
        for watcher in self.watchers:
            if not sees_late(watcher, state):
                self._audience.tell_progress(watcher, state, tracks, moved)
            elif late and not watcher.is_lean:
                self._audience.tell_whole(watcher, state, tracks, now)  # As release 0.1.0 sent the late view.
            else:
                self._audience.tell_progress(watcher, state, tracks, late)

    def _wake_for_the_clock(self, state: RoomState) -> None:
        """Some changes come from the clock alone: the start, a pacer's move, the spectators' late view."""
        race, tracks = state.race, self._tracks
        if race is None or tracks is None or race.is_finished:
            return
        moments: list[float] = [0] if self._status == "countdown" else []
        if (scripted := tracks.next_scripted_ms()) is not None:
            moments.append(scripted)
        if (
            any(sees_late(watcher, state) for watcher in self.watchers)
            and (late := tracks.next_late_ms()) is not None
        ):
            moments.append(late + state.spectators_delay_ms)
        if moments:
            self._wake((race.starts_at + min(moments) - now_ms() + 1) / 1000)


def _read(room_id: int) -> _Read:
    state = RoomState(read_room(room_id))
    race, now = state.race, now_ms()
    if race is None:
        return _Read(state, [], None)
    steps: list[Progress] = []
    if state.status(now) != "countdown":
        since = now - race.starts_at - state.spectators_delay_ms if not race.is_finished else float("inf")
        for seat, log in sql.rows(_LOGS, race.id):
            steps += steps_of(puzzle_of(race.config), seat, read_timed(log), since)
    return _Read(state, steps, distance_for(race))
