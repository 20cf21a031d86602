"""Live races under load: real sockets and sign-in, with the load coming from this process."""

import asyncio
import resource
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from itertools import islice
from statistics import fmean

import psutil

from games.hanoi import Puzzle, solve
from games.hanoi.moves import MAX_MOVES
from tests.harness.client import Client
from tests.harness.load import ROOM, Crowd, Racer, Window, open_socket
from tests.harness.server import Server
from tests.harness.services import Postgres, free_port, is_listening, wait_for

from .report import figure, percentile

_ONE_ADDRESS = {"signups_per_hour": 10**6, "sockets_per_address": 10**6, "log_level": "warning"}
_IDLE_SOCKETS = 4000
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


@asynccontextmanager
async def _racing(racers: int, *arguments: str, postgres: str = "") -> AsyncIterator[tuple[Server, Crowd]]:
    with Server(*arguments, postgres=postgres, like=None, **_ONE_ADDRESS).prepared() as server:
        crowd = Crowd(server.workers)
        await crowd.add_rooms(server, racers)
        await crowd.race(2)
        yield server, crowd
        await crowd.close()


@asynccontextmanager
async def _echoing(server: Server, racers: int) -> AsyncIterator[Crowd]:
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


def races() -> None:
    async def run() -> None:
        async with _racing(200) as (server, crowd):
            async with _echoing(server, 200) as echo:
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


def busy() -> None:
    moves = islice(solve(Puzzle.from_config({"disks": 23})).moves(), MAX_MOVES)
    log = "".join(f"from {source} to {target}    \n" for source, target in moves).encode()

    def keep_busy(server: Server, stop: asyncio.Event) -> int:
        program, verified = server.client().signed_up().program(), 0
        hard = {
            "puzzle": {"disks": 13, "shades": 2, "change": True, "restriction": "no_different_shade"},
            "limit": 0,
        }
        while not stop.is_set():
            assert program.post("/api/v1/solve", hard).json()["pending"]
            answer = program.request(
                "POST", "/api/v1/verify?puzzle=disks%3D23", log, {"Content-Type": "text/plain"}
            )
            assert answer.json()["moves"] == MAX_MOVES
            verified += 1
        return verified

    async def run() -> None:
        async with _racing(200) as (server, crowd):
            quiet, stop = await crowd.race(20), asyncio.Event()
            working = asyncio.create_task(asyncio.to_thread(keep_busy, server, stop))
            loud = await crowd.race(20)
            stop.set()
            figure("64 MiB logs verified meanwhile", await working)
            calm, loaded = (percentile(window.acknowledgements, 0.99) for window in (quiet, loud))
            figure("acknowledgement p99, quiet", calm, "ms")
            figure("with a log and a search running", loaded / calm, "times", "<=", 2)

    asyncio.run(run())


def capacity() -> None:
    async def run(name: str) -> None:
        async with _racing(400, "--server", name) as (server, crowd):
            held = 0
            while True:
                window = await crowd.race(15)
                is_whole = len(window.sightings) == window.moves * (ROOM - 1)
                if (
                    not is_whole
                    or percentile(window.acknowledgements, 0.99) > 150
                    or percentile(window.sightings, 0.99) > 250
                ):
                    break
                held = len(crowd.racers)
                await crowd.add_rooms(server, 200)
            figure(f"most racers within the delay targets, {name}", held)

    for name in ("daphne", "uvicorn"):
        asyncio.run(run(name))


def postgres() -> None:
    async def run(url: str) -> None:
        async with _racing(400, "--workers", "2", postgres=url) as (server, crowd):
            print("  400 racers for 60 s, on two workers with PostgreSQL and Redis:")
            _report_delays(server, crowd, await crowd.race(60))

    with closing(Postgres()) as cluster:
        asyncio.run(run(cluster.url))
