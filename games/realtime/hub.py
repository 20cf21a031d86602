"""One hub a process: it tells listeners what has changed, here and through Redis in other processes.

News may be lost between processes, so it is never the only record. A listener that hears None reads
the database again, and after a gap every listener hears None.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction

from . import metrics
from .relay import Relay
from .tasks import spawn

Listener = Callable[[Any], None]


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.relay: Relay | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if settings.CHANNEL_LAYERS:
            self.relay = Relay(self.deliver, self.resync)
            spawn(self.relay.run())

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    def ignore(self, topic: str, listener: Listener) -> None:
        self._listeners.get(topic, set()).discard(listener)
        if not self._listeners.get(topic, True):
            del self._listeners[topic]

    def announce(self, topic: str, news: Any = None) -> None:
        """From any thread. It is heard once the transaction in hand has committed."""
        if loop := self._loop:
            transaction.on_commit(lambda: loop.call_soon_threadsafe(self.publish, topic, news))

    def publish(self, topic: str, news: Any = None) -> None:
        """From the event loop."""
        self.deliver(topic, news)
        if self.relay:
            self.relay.send(topic, news)

    def deliver(self, topic: str, news: Any) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            listener(news)

    def resync(self) -> None:
        metrics.RESYNCS.inc()
        for topic in tuple(self._listeners):
            self.deliver(topic, None)


hub = Hub()
