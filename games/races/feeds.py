"""When a room's sockets are told of it: at most ten times a second. audience.py says what each is told."""

import asyncio
import logging

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import Error

from games.hanoi.rules import Position
from games.realtime.hub import hub
from games.realtime.messages import Outgoing
from games.realtime.tasks import in_database, spawn

from .audience import Watcher, tell_progress, tell_room
from .news import room_topic
from .snapshots import Snapshot, take_snapshot

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.1
feeds: dict[int, "RoomFeed"] = {}


class RoomFeed:
    """This process's view of one room. It runs only while there is something to tell."""

    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.sockets: set[Watcher] = set()
        self.snapshot: Snapshot | None = None
        self._progress: dict[int, Outgoing] = {}
        self._fresh: set[int] = set()  # Seats whose progress the sockets have not had.
        self._is_stale = self._is_running = False
        self._alarm: asyncio.TimerHandle | None = None

    @classmethod
    def add(cls, room_id: int, socket: Watcher) -> "RoomFeed":
        if room_id not in feeds:
            feeds[room_id] = cls(room_id)
            hub.listen(room_topic(room_id), feeds[room_id].hear)
        feeds[room_id].sockets.add(socket)
        feeds[room_id].hear(None)
        return feeds[room_id]

    def remove(self, socket: Watcher) -> None:
        self.sockets.discard(socket)
        if not self.sockets:
            del feeds[self.room_id]
            hub.ignore(room_topic(self.room_id), self.hear)

    def moved(self, seat: int, moves: int, position: Position) -> None:
        if self.snapshot:
            hub.publish(room_topic(self.room_id), [self.snapshot.progress(seat, moves, position)])

    def hear(self, progress: list[Outgoing] | None) -> None:
        if progress is None:
            self._is_stale = True
        for entry in progress or ():
            self._keep_progress(entry)
        self._wake()

    def _keep_progress(self, entry: Outgoing) -> None:
        if entry["moves"] > self._progress.get(entry["seat"], {"moves": -1})["moves"]:
            self._progress[entry["seat"]] = entry
            self._fresh.add(entry["seat"])

    def _wake(self) -> None:
        if not self._is_running:
            self._is_running = True
            spawn(self._run())

    async def _run(self) -> None:
        try:
            while self.sockets and (self._is_stale or self._fresh):
                if self._is_stale:
                    await self._reload()
                self._tell_progress()
                await asyncio.sleep(TICK_SECONDS)
        finally:
            self._is_running = False

    async def _reload(self) -> None:
        self._is_stale = False
        try:
            snapshot, progress, late = await in_database(self._read)
        except ObjectDoesNotExist:
            for socket in self.sockets:
                socket.shut(404)
            return
        except Error as error:
            logger.warning("A room can't be read: %s", error)
            self._is_stale = True
            await asyncio.sleep(1)
            return
        self.snapshot = snapshot
        self._progress = {seat: entry for seat, entry in self._progress.items() if seat in snapshot.logs}
        for entry in progress:
            self._keep_progress(entry)
        self._fresh.clear()
        for socket in tuple(self.sockets):
            socket.follow(snapshot)
            tell_room(socket, snapshot, self._progress.values(), late)
        self._set_alarm(snapshot)

    def _read(self) -> tuple[Snapshot, list[Outgoing], list[Outgoing]]:
        snapshot = take_snapshot(self.room_id)
        if snapshot.public["status"] == "countdown":
            return snapshot, [], []
        is_over = snapshot.public["status"] == "finished"
        now = float("inf") if is_over else snapshot.elapsed_ms()
        progress = [snapshot.progress_at(seat, now) for seat in snapshot.logs]
        then = now - settings.HANOI_SPECTATOR_DELAY_SECONDS * 1000
        is_late = snapshot.is_rated_and_on
        return (
            snapshot,
            progress,
            [snapshot.progress_at(seat, then) for seat in snapshot.logs] if is_late else [],
        )

    def _set_alarm(self, snapshot: Snapshot) -> None:
        """Some changes come from the clock alone: the start, a pacer's move, the spectators' late view."""
        if self._alarm:
            self._alarm.cancel()
        if snapshot.public["status"] not in ("countdown", "running"):
            return
        now = snapshot.elapsed_ms()
        moments = [0.0] if snapshot.public["status"] == "countdown" else []
        for seat in snapshot.scripted:
            told = self._progress.get(seat, {"moves": 0})["moves"]
            moments += [move.ms for move in snapshot.logs[seat][told : told + 1]]
        if snapshot.is_rated_and_on and any(socket.seat is None for socket in self.sockets):
            moments.append(now + 500)
        if moments:
            self._alarm = asyncio.get_running_loop().call_later(
                max(min(moments) - now, 0) / 1000, self._on_alarm
            )

    def _on_alarm(self) -> None:
        snapshot = self.snapshot
        if snapshot is None or not self.sockets:
            return
        due = [snapshot.progress_at(seat, snapshot.elapsed_ms()) for seat in snapshot.scripted]
        is_quiet = due and all(entry["moves"] < len(snapshot.logs[entry["seat"]]) for entry in due)
        if is_quiet and snapshot.public["status"] == "running":
            self.hear(due)
            self._set_alarm(snapshot)
        else:
            self.hear(None)

    def _tell_progress(self) -> None:
        snapshot = self.snapshot
        if snapshot is None:
            return
        if snapshot.public["status"] == "countdown":
            self._is_stale |= bool(self._fresh)  # Someone has moved, so the start has come.
            return
        fresh = [self._progress[seat] for seat in self._fresh if seat in snapshot.logs]
        self._fresh.clear()
        tell_progress(self.sockets, snapshot, fresh)
