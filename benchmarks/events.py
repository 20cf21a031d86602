"""A large contest's table, and an arena of 100."""

import asyncio

from tests.harness.events import classic_arena, joined, organised
from tests.harness.load import open_socket
from tests.harness.queuers import ArenaEntrants, Stretch
from tests.harness.server import Server

from .boards import filled_server, p95_of
from .moves import new_server
from .report import figure, percentile, without_own_pauses

_ENTRANTS, _PROBLEMS, _IN_THE_ARENA = 1000, 10, 100
_WATCHERS = 10
# Every entrant has solved every problem. The table is derived as `hanoi rebuild` derives it.
_FILL = """
from random import randrange
from django.utils import timezone
from games.accounts.models import Player
from games.events import entering, recounting
from games.events.models import Entry, Event, Trial
event = Event.objects.get()
players = Player.objects.order_by("pk")[:%d]
entries = Entry.objects.bulk_create(entering.new_entry(event, player, n) for n, player in enumerate(players))
problems = list(event.problems.all())
Trial.objects.bulk_create(
    Trial(entry=entry, problem=problem, solved_at=timezone.now(), moves=7 + randrange(20))
    for entry in entries for problem in problems
)
recounting.recount(event.pk)
"""


def contest_table() -> None:
    with filled_server(_ENTRANTS) as server:
        _, code = organised(server, mode="open", problems=[{"puzzle": "classic-3"}] * _PROBLEMS)
        server.shell(_FILL % _ENTRANTS)
        visitor, entrant, api = server.client(), joined(server, code), f"/api/v1/events/{code}"
        assert visitor.get(f"{api}/standings").json()["count"] == _ENTRANTS + 1
        board = p95_of(lambda: visitor.get("/puzzles/classic-3/leaderboard/"))
        figure("a leaderboard's top page p95", board, "ms")
        for name, path in {"page": f"/events/{code}/", "API standings": f"{api}/standings"}.items():
            ms = p95_of(lambda path=path: visitor.get(path))  # type: ignore[misc]
            figure(f"the contest's {name}, against that", ms / board, "times", "<=", 2)
        figure("every row as CSV p95", p95_of(lambda: visitor.get(f"{api}/standings?format=csv")), "ms")
        program, log = entrant.program(), {"log": "AC AB CB AC BA BC AC"}
        figure("entering a log p95", p95_of(lambda: program.post(f"{api}/problems/1/submissions", log)), "ms")


def arena() -> None:
    async def watch(server: Server, code: str) -> None:
        async with await open_socket(server.client(), f"/ws/events/{code}/?show=table") as socket:
            async for _ in socket:
                pass

    async def run(server: Server) -> Stretch:
        organiser, code = classic_arena(server)
        entrants = ArenaEntrants(server, code)
        watching = [asyncio.create_task(watch(server, code)) for _ in range(_WATCHERS)]
        await entrants.add(_IN_THE_ARENA)
        with without_own_pauses():
            stretch = await entrants.measure(60)
        await asyncio.to_thread(organiser.form, f"/events/{code}/manage/", action="end")
        await entrants.stop()
        for task in watching:
            task.cancel()
        return stretch

    with new_server() as server:
        stretch = asyncio.run(run(server))
    figure(f"runs in 60 s, {_IN_THE_ARENA} entrants", len(stretch.results))
    figure("acknowledgement p99", percentile(stretch.acknowledgements, 0.99), "ms", "<=", 200)
    figure("own result p99", percentile(stretch.results, 0.99), "ms", "<=", 500)
    figure("from a result to the next race p95", percentile(stretch.seatings, 0.95) / 1000, "s", "<=", 5)
