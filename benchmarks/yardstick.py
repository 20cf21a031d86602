"""A stock Channels echo under the same load, which races are measured against."""

import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psutil

from tests.harness.client import Client
from tests.harness.load import Crowd, Racer, open_socket
from tests.harness.server import Server
from tests.harness.services import free_port, is_listening, wait_for


@asynccontextmanager
async def echoing(server: Server, racers: int) -> AsyncIterator[Crowd]:
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), "benchmarks.echo:application"]
    with subprocess.Popen(command, env=server.env) as echo:
        try:
            wait_for(lambda: is_listening(port))
            crowd = Crowd(lambda: [psutil.Process(echo.pid)])
            client = Client(f"http://127.0.0.1:{port}")
            crowd.racers = [Racer(crowd, await open_socket(client, "/")) for _ in range(racers)]
            await crowd.race(2)
            yield crowd
            await crowd.close()
        finally:
            echo.kill()
