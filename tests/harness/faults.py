"""The fault drill: races, an arena and uploads while things break."""

import asyncio
import json
import resource
import secrets
import signal
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPException

from .client import Client
from .events import classic_arena, joined
from .regulars import Ledger, race_until, stay_in_arena
from .server import Server
from .services import Postgres, wait_for

_UPLOADERS = 3
_AUDIT = """
import json
from games.events.models import Entry, Runner
from games.play.models import Attempt
from games.play.models import Submission
from games.races.models import Race, Rating, Seat
print(json.dumps({
    "moves": dict(Attempt.objects.values_list("pk", "move_count")),
    "uploads": list(Submission.objects.filter(time_ms=None).values_list("pk", flat=True)),
    "results": Submission.objects.exclude(time_ms=None).count(),
    "finishers": Seat.objects.filter(outcome="finished").count(),
    "races": Race.objects.count(),
    "arena_seats": Seat.objects.filter(race__room__kind="event").count(),
    "runners": Runner.objects.count(),
    "scored": sum(map(len, Entry.objects.values_list("cells", flat=True))),
    "unfinished": Race.objects.filter(finished_at=None).count(),
    "rated": Seat.objects.exclude(rating_after=None).count(),
    "ratings": sum(Rating.objects.values_list("races", flat=True)),
}))
"""


class Faults:
    def __init__(self, server: Server, ledger: Ledger, cluster: Postgres | None) -> None:
        self.server, self.ledger, self.cluster = server, ledger, cluster

    def each(self) -> list[Callable[[], None]]:
        if self.cluster:
            return [self.kill_a_worker, self.restart_redis, self.restart_postgres, self.stop_cleanly]
        return [self.kill_the_server, self.hold_the_write_lock, self.fill_the_disk, self.stop_cleanly]

    def kill_a_worker(self) -> None:
        self.server.workers()[0].kill()

    def kill_the_server(self) -> None:
        self.server.stop(signal.SIGKILL)
        self.server.start()

    def stop_cleanly(self) -> None:
        self.ledger.expect(self.server.stop(signal.SIGTERM) == 0, "SIGTERM did not end in a clean exit")
        self.server.start()

    def restart_redis(self) -> None:
        assert self.server.redis
        self.server.redis.close()
        time.sleep(2)
        self.server.redis.start()

    def restart_postgres(self) -> None:
        assert self.cluster
        self.cluster.crash()
        self._expect_no_storing()
        self.cluster.start()

    def hold_the_write_lock(self) -> None:
        with closing(sqlite3.connect(self.server.folder / "hanoi.sqlite3", timeout=30)) as database:
            database.execute("BEGIN IMMEDIATE")
            self._expect_no_storing()

    def fill_the_disk(self) -> None:
        """With no file allowed to grow, every write fails in the kernel, as it does on a full disk."""
        (process,) = self.server.workers()
        limits = process.rlimit(resource.RLIMIT_FSIZE)
        process.rlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            self._expect_no_storing()
        finally:
            process.rlimit(resource.RLIMIT_FSIZE, limits)

    def _expect_no_storing(self) -> None:
        ledger, warnings = self.ledger, self.ledger.storage_warnings
        time.sleep(0.7)  # For acknowledgements that were on their way.
        before = sum(ledger.acknowledged.values()), len(ledger.uploads)
        wait_for(lambda: ledger.storage_warnings > warnings)
        ledger.expect(self.server.client().get("/readyz").status == 503, "it claimed to be ready")
        time.sleep(1)
        ledger.expect(
            before == (sum(ledger.acknowledged.values()), len(ledger.uploads)),
            "it acknowledged without storing",
        )


def _upload_until(program: Client, ledger: Ledger) -> None:
    while not ledger.is_done:
        key = secrets.token_hex(8)
        while True:
            try:
                if (response := program.submit("classic-3", "AC AB CB AC BA BC AC", key)).status == 201:
                    break
                ledger.expect(response.status == 503, f"an upload got {response.status}")
            except (OSError, HTTPException):
                pass
            time.sleep(0.3)
        ledger.uploads.append(response.json()["id"])
        time.sleep(0.3)


def _wait_for_moves(ledger: Ledger) -> None:
    flowing = sum(ledger.acknowledged.values()) + 20
    wait_for(lambda: sum(ledger.acknowledged.values()) > flowing, 60)


def _break_things(faults: Faults, entrants: int, end_arena: Callable[[], object]) -> None:
    ledger = faults.ledger
    try:
        for fault in faults.each():
            # Each fault strikes while moves are flowing, which also shows that the last one has healed.
            # Twice, since the first rush may be only the moves that waited, and may finish every race.
            _wait_for_moves(ledger)
            time.sleep(0.5)
            _wait_for_moves(ledger)
            print(f"  {fault.__name__.replace('_', ' ')}", flush=True)
            fault()
        finished = ledger.races_finished
        ledger.seated.clear()
        wait_for(lambda: ledger.rated_finishes and ledger.races_finished > finished, 120)
        wait_for(lambda: len(ledger.seated) == entrants, 120)
    finally:
        ledger.is_done = True
        end_arena()


@contextmanager
def _server(cluster: Postgres | None) -> Iterator[Server]:
    arguments = ("--workers", "2") if cluster else ()
    settings = {
        "signups_per_hour": 10**6,
        "submissions_per_hour": 10**6,
        "countdown_seconds": 0.5,
        "max_human_pace": 10**6,
    }
    with Server(
        *arguments, postgres=cluster.url if cluster else "", like=None, **settings
    ).prepared() as server:
        yield server


def run(racers: int, cluster: Postgres | None) -> list[str]:
    """What went wrong, with that many in quick matches and as many in an arena."""
    ledger = Ledger()

    async def play(server: Server) -> None:
        players = [server.client().signed_up() for _ in range(racers)]
        programs = [server.client().signed_up().program() for _ in range(_UPLOADERS)]
        organiser, code = classic_arena(server)
        entrants = [joined(server, code) for _ in range(racers)]
        end_arena = partial(organiser.form, f"/events/{code}/manage/", action="end")
        async with asyncio.timeout(400):
            await asyncio.gather(
                asyncio.to_thread(_break_things, Faults(server, ledger, cluster), racers, end_arena),
                *(asyncio.to_thread(_upload_until, program, ledger) for program in programs),
                *(race_until(player, ledger) for player in players),
                *(stay_in_arena(entrant, code, ledger) for entrant in entrants),
            )

    with _server(cluster) as server:
        asyncio.run(play(server))
        stored = json.loads(server.shell(_AUDIT))
        ledger.expect(
            all(stored["moves"][str(pk)] >= n for pk, n in ledger.acknowledged.items()), "a move was lost"
        )
        ledger.expect(
            sorted(stored["uploads"]) == sorted(ledger.uploads), "an upload was lost or stored twice"
        )
        ledger.expect(stored["results"] == stored["finishers"], "a result was lost or counted twice")
        ledger.expect(stored["ratings"] == stored["rated"], "a rating was lost or counted twice")
        ledger.expect(
            stored["arena_seats"] == stored["runners"] == stored["scored"],
            "an arena's race was lost or scored twice",
        )
        ledger.expect(not stored["unfinished"], "a race has not ended")
        ledger.expect(
            not server.run("rebuild", "--check", check=False).returncode, "the boards differ from the logs"
        )
    moves = sum(ledger.acknowledged.values())
    print(
        f"  {stored['races']} races, {moves:,} moves, {stored['rated']} ratings, {len(ledger.uploads)} uploads"
    )
    return ledger.problems
