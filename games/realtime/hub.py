"""One hub a process: it tells listeners what has changed, here and through Redis in other processes.

News may be lost between processes, so it is never the only record. A listener that hears None reads
the database again, and after a gap every listener hears None.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from django.conf import settings
from django.db import transaction

from . import metrics
from .relay import SHARED, Relay
from .tasks import spawn

logger = logging.getLogger(__name__)

News = TypeVar("News")
Listener = Callable[[News | None], None]


@dataclass(frozen=True)
class Topic(Generic[News]):
    name: str
    news_type: Any = None  # What news from another process is decoded into.
    has_own_channel: bool = False  # For a busy topic, so that only processes with a listener are sent it.

    @property
    def channel(self) -> str:
        return self.name if self.has_own_channel else SHARED


class Hub:
    def __init__(self) -> None:
        self.process_name = secrets.token_hex(8)
        self._topics: dict[str, Topic[Any]] = {}
        self._listeners: dict[str, set[Listener[Any]]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.relay: Relay | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if settings.REDIS_URL:
            self.relay = Relay(self.process_name, self._deliver_relayed, self._resync)
            spawn(self.relay.run())

    def listen(self, topic: Topic[News], listener: Listener[News]) -> None:
        self._topics[topic.name] = topic
        self._listeners.setdefault(topic.name, set()).add(listener)
        if self.relay and topic.has_own_channel:
            self.relay.subscribe(topic.channel)

    async def confirm(self, topic: Topic[News]) -> None:
        """After `listen`, and before reading the database: from here on no news of it is missed."""
        if self.relay:
            await self.relay.confirm(topic.channel)

    async def is_alive(self, process_name: str) -> bool:
        """Without Redis there is only ever one process."""
        if process_name == self.process_name:
            return True
        return self.relay is not None and await self.relay.is_alive(process_name)

    def ignore(self, topic: Topic[News], listener: Listener[News]) -> None:
        listeners = self._listeners.get(topic.name)
        if listeners is None:
            return
        listeners.discard(listener)
        if not listeners:
            del self._listeners[topic.name], self._topics[topic.name]
            if self.relay and topic.has_own_channel:
                self.relay.unsubscribe(topic.channel)

    def announce(self, topic: Topic[News], news: News | None = None) -> None:
        """From any thread. It is heard once the transaction in hand has committed."""
        if loop := self._loop:
            transaction.on_commit(lambda: loop.call_soon_threadsafe(self.publish, topic, news))

    def publish(self, topic: Topic[News], news: News | None = None) -> None:
        """From the event loop."""
        self._deliver(topic.name, news)
        if self.relay:
            self.relay.send(topic.channel, topic.name, msgspec.json.encode(news))

    def _deliver(self, name: str, news: Any) -> None:
        for listener in tuple(self._listeners.get(name, ())):
            try:
                listener(news)
            except Exception:
                logger.exception("A listener of %s failed.", name)  # The others must still hear.

    def _deliver_relayed(self, name: str, encoded: bytes) -> None:
        if topic := self._topics.get(name):
            news_type = topic.news_type and topic.news_type | None
            self._deliver(name, msgspec.json.decode(encoded, type=news_type))

    def _resync(self) -> None:
        metrics.RESYNCS.inc()
        for name in tuple(self._listeners):
            self._deliver(name, None)


hub = Hub()
