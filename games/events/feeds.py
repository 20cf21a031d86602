"""One feed for each event that this process's sockets watch. It reads once for them all."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from django.db import Error
from django.utils import timezone

from games.common.refusals import Refused
from games.realtime.hub import hub
from games.realtime.socket import LiveSocket
from games.realtime.tasks import WAITING, in_database, spawn

from . import entering, messages
from .messages import Viewer
from .news import event_topic

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_READS = 0.5
_LONGEST_SECONDS = 15  # Nothing announces that someone has drifted away, or has left the group.


@dataclass(eq=False)
class Watcher:
    socket: LiveSocket
    viewer: Viewer
    entry_id: int | None = None  # Set while they are here to race.
    told: list[str] = field(default_factory=list)


class Feed:
    def __init__(self, event_id: int) -> None:
        self.event_id = event_id
        self.watchers: set[Watcher] = set()
        self._has_news = asyncio.Event()

    def hear(self, news: None = None) -> None:
        self._has_news.set()

    async def run(self) -> None:
        """Until the last watcher has gone."""
        topic = event_topic(self.event_id)
        hub.listen(topic, self.hear)
        try:
            while self.watchers:
                self._has_news.clear()
                next_change = await self._tell_all()
                await asyncio.sleep(_SECONDS_BETWEEN_READS)
                seconds = (next_change - timezone.now()).total_seconds() if next_change else _LONGEST_SECONDS
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_news.wait(), min(seconds, _LONGEST_SECONDS))
        finally:
            hub.ignore(topic, self.hear)
            del _feeds[self.event_id]

    async def _tell_all(self) -> datetime | None:
        watchers = set(self.watchers)
        try:
            reading = await in_database(
                messages.read, self.event_id, {each.viewer for each in watchers}, threads=WAITING
            )
            await self._note_arrivals(watchers & self.watchers, reading.present)
        except Error as error:
            logger.warning("An event can't be read: %s", error)
            return timezone.now()
        except Exception:
            logger.exception("An event could not be read for its watchers.")
            for watcher in watchers:
                watcher.socket.shut(500)
            return None
        for watcher in watchers:
            texts = reading.messages[watcher.viewer]
            if isinstance(texts, Refused):
                watcher.socket.shut(texts.status, texts)
                continue
            for text in texts:
                if text not in watcher.told:
                    watcher.socket.push(text)
            watcher.told = texts
        return reading.next_change

    async def _note_arrivals(self, watchers: set[Watcher], present: dict[Viewer, int]) -> None:
        arrived = {
            each: present[each.viewer]
            for each in watchers
            if each.entry_id != present.get(each.viewer, each.entry_id)
        }
        if arrived:
            await in_database(entering.arrive, self.event_id, list(arrived.values()))
        for watcher, entry_id in arrived.items():
            watcher.entry_id = entry_id


_feeds: dict[int, Feed] = {}


def join(event_id: int, watcher: Watcher) -> None:
    if event_id not in _feeds:
        _feeds[event_id] = Feed(event_id)
        spawn(_feeds[event_id].run())
    _feeds[event_id].watchers.add(watcher)
    _feeds[event_id].hear()


def leave(event_id: int, watcher: Watcher) -> bool:
    """Whether that was an entrant's last page in this process."""
    # A process that is stopping may have cancelled the feed already.
    if (feed := _feeds.get(event_id)) is None:
        return False
    feed.watchers.discard(watcher)
    if not feed.watchers:
        feed.hear()
    return watcher.entry_id is not None and all(other.entry_id != watcher.entry_id for other in feed.watchers)


def present_entries() -> set[int]:
    return {watcher.entry_id for feed in _feeds.values() for watcher in feed.watchers if watcher.entry_id}
