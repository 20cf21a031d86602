"""A database with a little of everything in it, and what the API said of it."""

import gzip
import json
import sqlite3
from contextlib import ExitStack, closing

from tests.harness.server import Server
from tests.harness.sockets import Socket

SETTINGS = {"countdown_seconds": 0.2, "max_human_pace": 10**6}


def fill(server):
    """Returns the routes that show what it stored."""
    ada, bo = server.client().signed_up("ada"), server.client().signed_up("bo")
    with ExitStack() as stack:
        lobbies = [stack.enter_context(closing(Socket(player, "/ws/lobby/"))) for player in (ada, bo)]
        for lobby in lobbies:
            lobby.send("seek", pool="classic-5")
        code = lobbies[0].until("lobby", lambda state: state["you"]["race"])["you"]["race"]
        for player in (ada, bo):
            stack.enter_context(closing(Socket(player, f"/ws/race/{code}/"))).finish()
    upload = bo.program().submit(
        "magnetic-3", json.dumps(bo.post("/api/v1/solve", {"puzzle": "magnetic-3"}).json()["moves"])
    )
    routes = [
        f"races/{code}",
        "puzzles",
        "players/ada",
        "ratings/classic-5",
        "standings",
        "puzzles/classic-5/leaderboard",
    ]
    return [
        f"/api/v1/{route}" for route in (*routes, f"submissions/{upload.json()['id']}", "submissions/1/log")
    ]


def dump(server):
    server.stop()
    with closing(sqlite3.connect(server.folder / "hanoi.sqlite3")) as database:
        database.execute("DELETE FROM django_session")
        return gzip.compress("\n".join(database.iterdump()).encode(), mtime=0)


def server_with(release):
    """Not yet started."""
    server = Server(**SETTINGS)
    with closing(sqlite3.connect(server.folder / "hanoi.sqlite3")) as database:
        database.executescript(gzip.decompress((release / "data.sql.gz").read_bytes()).decode())
    return server
