"""One hub a process: it tells listeners what has changed, here and through Redis in other processes.

News may be lost between processes, so it is never the only record. A listener that hears None reads
the database again, and after a gap every listener hears None.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from django.conf import settings
from django.db import transaction

from . import metrics
from .relay import Relay
from .tasks import spawn

News = TypeVar("News")
Listener = Callable[[News | None], None]


@dataclass(frozen=True)
class Topic(Generic[News]):
    name: str
    news_type: Any = None  # What news from another process is decoded into.


class Hub:
    def __init__(self) -> None:
        self._topics: dict[str, Topic[Any]] = {}
        self._listeners: dict[str, set[Listener[Any]]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.relay: Relay | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if settings.CHANNEL_LAYERS:
            self.relay = Relay(self._deliver_relayed, self._resync)
            spawn(self.relay.run())

    def listen(self, topic: Topic[News], listener: Listener[News]) -> None:
        self._topics[topic.name] = topic
        self._listeners.setdefault(topic.name, set()).add(listener)

    def ignore(self, topic: Topic[News], listener: Listener[News]) -> None:
        listeners = self._listeners.get(topic.name)
        if listeners is None:
            return
        listeners.discard(listener)
        if not listeners:
            del self._listeners[topic.name], self._topics[topic.name]

    def announce(self, topic: Topic[News], news: News | None = None) -> None:
        """From any thread. It is heard once the transaction in hand has committed."""
        if loop := self._loop:
            transaction.on_commit(lambda: loop.call_soon_threadsafe(self.publish, topic, news))

    def publish(self, topic: Topic[News], news: News | None = None) -> None:
        """From the event loop."""
        self._deliver(topic.name, news)
        if self.relay:
            self.relay.send(topic.name, msgspec.json.encode(news))

    def _deliver(self, name: str, news: Any) -> None:
        for listener in tuple(self._listeners.get(name, ())):
            listener(news)

    def _deliver_relayed(self, name: str, encoded: bytes) -> None:
        if topic := self._topics.get(name):
            news_type = topic.news_type and topic.news_type | None
            self._deliver(name, msgspec.json.decode(encoded, type=news_type))

    def _resync(self) -> None:
        metrics.RESYNCS.inc()
        for name in tuple(self._listeners):
            self._deliver(name, None)


hub = Hub()
