"""One hub a process: it tells listeners what has changed, here and through Redis in other processes.

News may be lost between processes, so it is never the only record. A listener that hears None reads
the database again, and after a gap every listener hears None.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers
from django.conf import settings
from django.db import transaction

from . import metrics
from .tasks import spawn

Listener = Callable[[Any], None]
logger = logging.getLogger(__name__)

_GROUP = "hub"
_HEARTBEAT_SECONDS = 1
_SILENCE_SECONDS = 4


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.relay: Relay | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if settings.CHANNEL_LAYERS:
            self.relay = Relay(self)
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


class Relay:
    """Numbered batches over the channel layer. An empty one each second shows a gap at the end too."""

    def __init__(self, hub: Hub) -> None:
        self.is_up = False
        self._hub, self._name, self._number = hub, secrets.token_hex(8), 0
        self._outbox: list[tuple[str, Any]] = []
        self._wake = asyncio.Event()
        self._heard: dict[str, tuple[int, float]] = {}

    def send(self, topic: str, news: Any) -> None:
        self._outbox.append((topic, news))
        self._wake.set()

    async def run(self) -> None:
        while True:
            layer = channel_layers.make_backend("default")
            try:
                async with asyncio.timeout(_SILENCE_SECONDS):
                    channel = await layer.new_channel()
                    await layer.group_add(_GROUP, channel)
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._send_batches(layer))
                    group.create_task(self._receive_batches(layer, channel))
            except Exception as error:
                logger.warning("Redis is out of reach: %r", error)
            self.is_up = False
            self._outbox.clear()
            self._number += 1  # The others will see the gap.
            with suppress(Exception):
                await asyncio.wait_for(layer.flush(), 1)
            self._hub.resync()  # Meanwhile, rooms are kept up from the database.
            await asyncio.sleep(1)

    async def _send_batches(self, layer: Any) -> None:
        while True:
            self._wake.clear()
            batch, self._outbox = self._outbox, []
            self._number += 1
            async with asyncio.timeout(_SILENCE_SECONDS):
                await layer.group_send(_GROUP, {"from": self._name, "number": self._number, "batch": batch})
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await self._wake.wait()

    async def _receive_batches(self, layer: Any, channel: str) -> None:
        while True:
            # Our own heartbeat comes back, so silence means that the subscription is dead.
            async with asyncio.timeout(_SILENCE_SECONDS):
                message = await layer.receive(channel)
            now, sender = time.monotonic(), message["from"]
            has_gap = not self.is_up or message["number"] != self._heard.get(sender, (0, 0))[0] + 1
            self._heard[sender], self.is_up = (message["number"], now), True
            alive = {name: last for name, last in self._heard.items() if now - last[1] < _SILENCE_SECONDS}
            if has_gap or len(alive) < len(self._heard):
                self._heard = alive
                self._hub.resync()
            if sender != self._name:
                for topic, news in message["batch"]:
                    self._hub.deliver(topic, news)


hub = Hub()
