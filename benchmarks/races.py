"""The headline: players who queue, race 31 moves, get a result and queue again."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from statistics import fmean

from tests.harness.queuers import MOVES, Queuers, Stretch
from tests.harness.server import Server
from tests.harness.services import Postgres

from .moves import new_server
from .report import figure, percentile, without_own_pauses
from .yardstick import echoing

RACERS = 200
_STEP = 50
_MOST_ACKNOWLEDGEMENT_MS, _MOST_RESULT_MS = 200, 500
_AUDIT = """
import json
from games.play.models import Submission
from games.races.models import Seat
print(json.dumps([Submission.objects.count(), Seat.objects.exclude(rating_after=None).count()]))
"""


@asynccontextmanager
async def queueing(server: Server, racers: int) -> AsyncIterator[Queuers]:
    queuers = Queuers(server, server.processes)
    await queuers.add(racers)
    with without_own_pauses():
        yield queuers
    await queuers.stop()


def _p99s(stretches: list[Stretch]) -> tuple[float, float, float]:
    def p99(name: str) -> float:
        return percentile([ms for stretch in stretches for ms in getattr(stretch, name)], 0.99)

    return p99("acknowledgements"), p99("results"), p99("places")


def races() -> None:
    async def run(server: Server) -> None:
        async with queueing(server, RACERS) as queuers:
            stretches = [await queuers.measure(20) for _ in range(3)]
            queuers.loads_pages = True
            with_pages = await queuers.measure(20)
        # Apart from the races, since two cores can't carry both loads and both servers.
        async with echoing(server, RACERS) as echo:
            echo_us = fmean([(await echo.race(10)).cpu_us for _ in range(2)])
        run_us = fmean(stretch.cpu_us_a_run for stretch in stretches)
        acknowledgement, result, places = _p99s(stretches)
        stored, rated = json.loads(server.shell(_AUDIT))
        figure(f"runs in 60 s, {RACERS} racers", sum(stretch.moves for stretch in stretches) // len(MOVES))
        figure("CPU a run", run_us / 1000, "ms")
        figure("CPU a message, stock echo", echo_us, "µs")
        figure("a run, against the echo", run_us / echo_us, "times", "<=", 70)
        figure("the same, loading the room's page for every race", with_pages.cpu_us_a_run / echo_us, "times")
        figure("acknowledgement p99", acknowledgement, "ms", "<=", _MOST_ACKNOWLEDGEMENT_MS)
        figure("own result p99", result, "ms", "<=", _MOST_RESULT_MS)
        figure("places and ratings p99", places, "ms", "<=", _MOST_RESULT_MS)
        figure("results not stored", queuers.runs_finished - stored, "", "==", 0)
        figure("results not rated", queuers.runs_finished - rated, "", "==", 0)

    with new_server() as server:
        asyncio.run(run(server))


def capacity() -> None:
    async def most_held(server: Server) -> int:
        """0 if it does not hold even the first step."""
        held = 0
        async with queueing(server, RACERS - _STEP) as queuers:
            while True:
                acknowledgement, *results = _p99s([await queuers.measure(20)])
                print(
                    f"    {len(queuers.tasks)}: {acknowledgement:.0f} and {max(results):.0f} ms", flush=True
                )
                if acknowledgement > _MOST_ACKNOWLEDGEMENT_MS or max(results) > _MOST_RESULT_MS:
                    return held
                held = len(queuers.tasks)
                await queuers.add(_STEP)

    for name in ("daphne", "uvicorn"):
        with new_server("--server", name) as server:
            figure(f"most racers, {name}", asyncio.run(most_held(server)))
    with closing(Postgres()) as cluster, new_server("--workers", "2", postgres=cluster.url) as server:
        figure("most racers, two workers with PostgreSQL and Redis", asyncio.run(most_held(server)))
