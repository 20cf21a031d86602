"""Starting a process's background work, and draining it before an exit."""

import asyncio
import gc
from contextlib import suppress

from games.common.refusals import Refused
from games.play.live.writer import writer
from games.realtime.hub import hub
from games.realtime.socket import open_sockets
from games.realtime.tasks import spawn

from ..sqlite.base import DatabaseWrapper
from . import housekeeping

DRAIN_SECONDS = 10
requests: set[object] = set()
_has_started = False


def start() -> None:
    """On the event loop, any number of times: Daphne has no start-up event."""
    global _has_started
    if not _has_started:
        _has_started = True
        gc.freeze()  # What is loaded by now lives for ever, and scanning it would pause every player.
        # A collection stops every player, so young ones are kept small, and full ones rare.
        gc.set_threshold(5000, 2, 200)
        DatabaseWrapper.begin_sharing()
        hub.start()
        spawn(housekeeping.run())


async def drain() -> None:
    """After the listener has closed: store what has been received, finish requests, send players on."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            for socket in tuple(open_sockets):
                socket.is_draining = True
            await writer.drain()
            if hub.relay:
                await hub.relay.retire()
            for socket in tuple(open_sockets):
                socket.shut(503, Refused("restarting", "The server is restarting. Reconnect in a moment."))
            while requests:
                await asyncio.sleep(0.05)
    await asyncio.sleep(0.2)  # For the close frames to leave.
