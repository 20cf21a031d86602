"""The same application on uvicorn."""

import socket
from typing import Any

import uvicorn
from django.conf import settings

from . import lifecycle


class HanoiServer(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        lifecycle.start()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        await lifecycle.drain()
        await super().shutdown(sockets)
        self._captured_signals.clear()  # Or uvicorn raises the signal again, and the exit is not a clean one.


def serve(application: Any, listener: socket.socket) -> None:
    config = uvicorn.Config(
        application,
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        ws_max_size=4 * settings.HANOI_MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    HanoiServer(config).run([listener])
