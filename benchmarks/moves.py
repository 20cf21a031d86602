"""The cost and delay of moves alone, in races too long to end. The load comes from this process."""

import asyncio
import resource
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from statistics import fmean

from tests.harness.load import ROOM, Crowd, Window, open_socket
from tests.harness.server import Server
from tests.harness.services import Postgres

from .report import figure, percentile, without_own_pauses
from .yardstick import echoing

ONE_ADDRESS = {"signups_per_hour": 10**6, "sockets_per_address": 10**6, "log_level": "warning"}
_IDLE_SOCKETS = 4000
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


def new_server(*arguments: str, postgres: str = "") -> Server:
    return Server(*arguments, postgres=postgres, like=None, **ONE_ADDRESS).prepared()


@asynccontextmanager
async def _racing(racers: int, *arguments: str, postgres: str = "") -> AsyncIterator[tuple[Server, Crowd]]:
    with new_server(*arguments, postgres=postgres) as server:
        crowd = Crowd(server.workers)
        await crowd.add_rooms(server, racers)
        await crowd.race(2)
        with without_own_pauses():
            yield server, crowd
        await crowd.close()


def _report_delays(server: Server, crowd: Crowd, window: Window) -> None:
    stored = server.shell(
        "from games.play.models import Attempt\nprint(sum(a.move_count for a in Attempt.objects.all()))"
    )
    figure("moves", window.moves)
    figure("CPU a move", window.cpu_us, "µs")
    figure("acknowledgement p99", percentile(window.acknowledgements, 0.99), "ms", "<=", 150)
    figure("rival's move visible p99", percentile(window.sightings, 0.99), "ms", "<=", 250)
    figure("moves not acknowledged", window.moves - len(window.acknowledgements), "", "==", 0)
    figure("updates not delivered", window.moves * (ROOM - 1) - len(window.sightings), "", "==", 0)
    figure("moves not stored", sum(len(racer.sent_at) for racer in crowd.racers) - int(stored), "", "==", 0)


def moves() -> None:
    async def run() -> None:
        async with _racing(200) as (server, crowd):
            async with echoing(server, 200) as echo:
                # In turns, so that a drift in the machine's speed falls on both.
                pairs = [((await crowd.race(10)).cpu_us, (await echo.race(10)).cpu_us) for _ in range(3)]
            ours, theirs = map(fmean, zip(*pairs, strict=True))
            figure("CPU a move, 200 racers", ours, "µs")
            figure("CPU a message, stock echo", theirs, "µs")
            figure("against the echo", ours / theirs, "times", "<=", 1.25)
            await crowd.add_rooms(server, 200)
            print("  400 racers for 60 s:")
            _report_delays(server, crowd, await crowd.race(60))

    asyncio.run(run())


def idle() -> None:
    async def run() -> None:
        async with _racing(200) as (server, crowd):
            (process,) = server.workers()
            before, memory = await crowd.race(30), process.memory_info().rss
            sockets = [
                await open_socket(server.client(), "/ws/boards/classic-3/") for _ in range(_IDLE_SOCKETS)
            ]
            await asyncio.sleep(3)
            during = await crowd.race(60)  # Long enough to take in the server's pings.
            grown = process.memory_info().rss - memory
            await asyncio.gather(*(socket.close() for socket in sockets))
            await asyncio.sleep(3)
            without = fmean([before.cpu_us, (await crowd.race(30)).cpu_us])
            figure(
                "CPU a move with 4,000 idle sockets", (during.cpu_us / without - 1) * 100, "% more", "<=", 10
            )
            figure("memory an idle socket", grown / _IDLE_SOCKETS / 1000, "KB", "<=", 60)

    asyncio.run(run())


def postgres() -> None:
    async def run(url: str) -> None:
        async with _racing(400, "--workers", "2", postgres=url) as (server, crowd):
            print("  400 racers for 60 s, on two workers with PostgreSQL and Redis:")
            _report_delays(server, crowd, await crowd.race(60))

    with closing(Postgres()) as cluster:
        asyncio.run(run(cluster.url))
