"""Carries the hub's news between processes, through Redis pub/sub.

Redis keeps order and loses nothing while both ends are connected. So a process that has been cut off says so
in its next heartbeat, and a process that dies falls silent. Either way the others read the database again.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from django.conf import settings
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)

SHARED = "all"  # The channel that every process hears.
_HEARTBEAT_SECONDS = 1
_SILENCE_SECONDS = 4
_GATHERING_SECONDS = 0.01


class Batch(msgspec.Struct, array_like=True):
    sender: str
    outages: int  # How often the sender has been cut off.
    news: list[tuple[str, bytes]]


class Relay:
    def __init__(self, name: str, deliver: Callable[[str, bytes], None], resync: Callable[[], None]) -> None:
        self.is_up = False
        self._name, self._deliver, self._resync = name, deliver, resync
        self._outages = 0
        self._doubts_until = 0.0  # After an outage, the others may not be back yet.
        self._client: Any = None
        self._outbox: dict[str, list[tuple[str, bytes]]] = {}
        self._wake = asyncio.Event()
        self._wanted: dict[str, asyncio.Event] = {}  # By channel. Set once Redis has confirmed it.
        self._subscribed: dict[str, asyncio.Event] = {}
        self._heard: dict[str, tuple[int, float]] = {}  # By sender: its outages, and when.
        self._prefix = ""
        self.subscribe(SHARED)
        self.subscribe(_presence(name))

    def send(self, channel: str, topic: str, news: bytes) -> None:
        self._outbox.setdefault(channel, []).append((topic, news))
        self._wake.set()

    def subscribe(self, channel: str) -> None:
        self._wanted.setdefault(channel, asyncio.Event())
        self._wake.set()

    def unsubscribe(self, channel: str) -> None:
        self._wanted.pop(channel, None)

    async def confirm(self, channel: str) -> None:
        """Wait until it is heard. If Redis is down meanwhile, its return makes every listener read again."""
        if self.is_up and channel in self._wanted:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted[channel].wait(), _SILENCE_SECONDS)

    async def is_alive(self, process: str) -> bool:
        """Each process subscribes to a channel of its own name. When in doubt, it counts as alive."""
        if not self.is_up or time.monotonic() < self._doubts_until:
            return True
        try:
            asked = self._client.pubsub_numsub(self._prefix + _presence(process))
            ((_, subscribers),) = await asyncio.wait_for(asked, _HEARTBEAT_SECONDS)
        except Exception as error:
            logger.warning("Redis can't say whether a process is alive: %r", error)
            return True
        return bool(subscribers)

    async def retire(self) -> None:
        """From here on the others count this process as gone."""
        self.unsubscribe(_presence(self._name))
        self._wake.set()
        while self.is_up and _presence(self._name) in self._subscribed:
            await asyncio.sleep(_GATHERING_SECONDS)

    async def run(self) -> None:
        from redis.asyncio import Redis  # It comes with an extra.

        while True:
            self._client = Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=None)
            # Pub/sub ignores database numbers, so sites that share a Redis need names of their own.
            database = self._client.connection_pool.connection_kwargs.get("db", 0)
            self._prefix = f"hanoi:{database}:{salted_hmac('relay', '').hexdigest()[:12]}:"
            try:
                async with self._client, self._client.pubsub() as pubsub, asyncio.TaskGroup() as group:
                    await asyncio.wait_for(self._update_subscriptions(pubsub), _SILENCE_SECONDS)
                    group.create_task(self._send_batches(pubsub))
                    group.create_task(self._receive_batches(pubsub))
            except Exception as error:
                logger.warning("Redis is out of reach: %r", error)
            self.is_up = False
            self._outages += 1
            self._outbox.clear()
            self._subscribed.clear()
            self._resync()  # Meanwhile, rooms are kept up from the database.
            await asyncio.sleep(1)

    async def _update_subscriptions(self, pubsub: Any) -> None:
        wanted, subscribed = dict(self._wanted), self._subscribed
        if added := [channel for channel, event in wanted.items() if subscribed.get(channel) is not event]:
            await pubsub.subscribe(*(self._prefix + channel for channel in added))
        if dropped := subscribed.keys() - wanted.keys():
            await pubsub.unsubscribe(*(self._prefix + channel for channel in dropped))
        self._subscribed = wanted

    async def _send_batches(self, pubsub: Any) -> None:
        last_heartbeat = 0.0
        while True:
            self._wake.clear()
            outbox, self._outbox = self._outbox, {}
            if time.monotonic() - last_heartbeat >= _HEARTBEAT_SECONDS:
                last_heartbeat = time.monotonic()
                outbox.setdefault(SHARED, [])
            pipeline = self._client.pipeline(transaction=False)
            for channel, news in outbox.items():
                pipeline.publish(
                    self._prefix + channel, msgspec.msgpack.encode(Batch(self._name, self._outages, news))
                )
            async with asyncio.timeout(_SILENCE_SECONDS):
                await self._update_subscriptions(pubsub)
                await pipeline.execute()
            await asyncio.sleep(_GATHERING_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), _HEARTBEAT_SECONDS)

    async def _receive_batches(self, pubsub: Any) -> None:
        confirmations = 0
        # Our own heartbeat comes back, so silence means that the subscription is dead.
        async with asyncio.timeout(_SILENCE_SECONDS) as silence:
            async for message in pubsub.listen():
                channel = message["channel"].decode().removeprefix(self._prefix)
                if message["type"] == "subscribe" and channel in self._wanted:
                    confirmations += channel == SHARED
                    if confirmations > 1:
                        raise ConnectionError("The client has reconnected by itself, so news may be lost.")
                    self._wanted[channel].set()
                elif message["type"] == "message":
                    batch = msgspec.msgpack.decode(message["data"], type=Batch)
                    if channel == SHARED:
                        self._note_heartbeat(batch)
                        silence.reschedule(asyncio.get_running_loop().time() + _SILENCE_SECONDS)
                    for topic, news in batch.news if batch.sender != self._name else ():
                        self._deliver(topic, news)

    def _note_heartbeat(self, batch: Batch) -> None:
        now = time.monotonic()
        if self._outages and not self.is_up:
            self._doubts_until = now + _SILENCE_SECONDS
        has_gap = not self.is_up or batch.outages != self._heard.get(batch.sender, (0, now))[0]
        self._heard[batch.sender], self.is_up = (batch.outages, now), True
        alive = {name: last for name, last in self._heard.items() if now - last[1] < _SILENCE_SECONDS}
        if has_gap or len(alive) < len(self._heard):
            self._heard = alive
            self._resync()


def _presence(process: str) -> str:
    return f"process {process}"
