"""Carries the hub's news between processes, through Redis."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers

logger = logging.getLogger(__name__)

_GROUP = "hub"
_HEARTBEAT_SECONDS = 1
_SILENCE_SECONDS = 4


class Relay:
    """Numbered batches over the channel layer. An empty one each second shows a gap at the end too."""

    def __init__(self, deliver: Callable[[str, bytes], None], resync: Callable[[], None]) -> None:
        self.is_up = False
        self._deliver, self._resync = deliver, resync
        self._name, self._number = secrets.token_hex(8), 0
        self._outbox: list[tuple[str, bytes]] = []
        self._wake = asyncio.Event()
        self._heard: dict[str, tuple[int, float]] = {}

    def send(self, topic: str, news: bytes) -> None:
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
            self._resync()  # Meanwhile, rooms are kept up from the database.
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
                self._resync()
            if sender != self._name:
                for topic, news in message["batch"]:
                    self._deliver(topic, news)
