"""The headline racers' delay while somebody else does something heavy."""

import asyncio
import threading
import time
from collections.abc import Callable
from statistics import fmean

from tests.harness.queuers import Queuers

from .chores import RATED_RACES, Chores
from .moves import new_server
from .races import RACERS, queueing
from .report import figure, percentile

_SECONDS = 20


def _repeat(chore: Callable[[], None], stop: threading.Event) -> float:
    """How long it took, on average."""
    seconds: list[float] = []
    while not stop.is_set():
        began = time.monotonic()
        chore()
        seconds.append(time.monotonic() - began)
    return fmean(seconds)


async def _p99(queuers: Queuers) -> float:
    return percentile((await queuers.measure(_SECONDS)).acknowledgements, 0.99)


async def _during(queuers: Queuers, chore: Callable[[], None]) -> tuple[float, float]:
    stop = threading.Event()
    working = asyncio.create_task(asyncio.to_thread(_repeat, chore, stop))
    try:
        delay = await _p99(queuers)
    finally:
        stop.set()
    return delay, await working


def busy() -> None:
    server = new_server()
    chores = Chores(server)
    named = {
        f"banning a player with {RATED_RACES:,} rated races, and lifting it": chores.ban_or_lift_it,
        "importing challenges, one with a million moves": chores.import_challenges,
        "eight hosts choosing a hopeless deal": chores.choose_hopeless_deals,
        "verifying 64 MiB logs beside a search": chores.verify_and_search,
    }

    async def run() -> None:
        async with queueing(server, RACERS) as queuers:
            calm = fmean([await _p99(queuers), await _p99(queuers)])
            figure("acknowledgement p99, quiet", calm, "ms")
            for name, chore in named.items():
                delay, seconds = await _during(queuers, chore)
                figure(f"while {name}", delay / calm, "times", "<=", 2)
                figure("  each took", seconds, "s")

    with server:
        asyncio.run(run())
