"""Writes the snapshots that the promises are tested against: `python -m tests.promises.record`.

Each release adds a folder. An existing one is never recorded again.
"""

import gzip
import importlib.metadata
import inspect
import json
import re
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import games.hanoi
from tests.harness.server import ROOT, Server
from tests.harness.sockets import Socket

SEVEN = [[1, 3], [1, 2], [3, 2], [1, 3], [2, 1], [2, 3], [1, 3]]
SETTINGS = {"countdown_seconds": 0.2, "max_human_pace": 10**6}
# For each socket: what is sent, or the type and status of what is then awaited.
CONVERSATIONS = {
    "/ws/play/classic-3/": [
        "idle", {"type": "ping"}, "pong", {"type": "start"}, "attempt countdown", "attempt playing",
        {"type": "move", "n": 1, "from": 1, "to": 3}, "ack", {"type": "move", "n": 2, "from": 1, "to": 3}, "error",
        {"type": "move", "n": 1, "moves": SEVEN}, "attempt finished",
        {"type": "start"}, {"type": "resign"}, "attempt ended", {"type": "sync"}, "attempt ended",
    ],
    "/ws/race/{code}/": [
        "room lobby", {"type": "join"}, {"type": "ready"}, {"type": "choose", "puzzle": "classic-3"}, {"type": "start"},
        "attempt playing", "room running", {"type": "ping"}, "pong",
        {"type": "move", "n": 1, "from": 1, "to": 3}, "progress",
        {"type": "move", "n": 1, "moves": SEVEN}, "room finished", {"type": "leave"},
    ],
    "/ws/lobby/": [{"type": "seek", "pool": "classic-7"}, "lobby", {"type": "cancel"}, "lobby"],
    "/ws/boards/classic-3/": ["watching"],
}  # fmt: skip


def converse(client, conversations):
    """Each step of each conversation, with the message that was heard for it."""
    code, transcript = client.open_room("classic-4"), {}
    for path, steps in conversations.items():
        with closing(Socket(client, path.format(code=code))) as socket:
            transcript[path] = []
            for step in steps:
                if isinstance(step, dict):
                    socket.raw.send(json.dumps(step))
                    transcript[path].append({"send": step})
                else:
                    kind, *status = step.split()
                    transcript[path].append(
                        {
                            "await": step,
                            "heard": socket.until(kind, **dict(zip(["status"], status, strict=False))),
                        }
                    )
    return transcript


def interface(server):
    """The Python names and their parameters, the commands' flags, and the settings."""
    names = {name: getattr(games.hanoi, name) for name in games.hanoi.__all__}
    for owner, kind in list(names.items()):
        if inspect.isclass(kind):
            members = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
            names |= {
                f"{owner}.{name}": getattr(kind, name, None)
                for name in members - set(dir(Exception))
                if not name.startswith("_")
            }
    commands = ("serve", "verify", "solve", "bot", "token", "challenges import", "rebuild")
    return {
        "python": {
            name: list(inspect.signature(value).parameters)
            if inspect.isroutine(value) and callable(value)
            else []
            for name, value in sorted(names.items())
        },
        "flags": {
            name: sorted(set(re.findall(r"--[a-z-]+", server.run(*name.split(), "--help").stdout)))
            for name in commands
        },
        "settings": sorted(
            set(re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', (ROOT / "hanoi_site/settings.py").read_text()))
        ),
    }


def _fill(server):
    """A little of everything that is stored. Returns the pages that show it."""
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


def main():
    folder = Path(__file__).with_name(importlib.metadata.version("hanoi-challenge"))
    folder.mkdir()

    def write(name, value):
        (folder / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")

    with Server(**SETTINGS).prepared() as server:
        write("openapi.json", server.client().get("/api/v1/openapi.json").json())
        write("interface.json", interface(server))
        write("sockets.json", converse(server.client().signed_up("cy"), CONVERSATIONS))
        write("answers.json", {path: server.client().get(path).body.decode() for path in _fill(server)})
        server.stop()
        with closing(sqlite3.connect(server.folder / "hanoi.sqlite3")) as database:
            database.execute("DELETE FROM django_session")
            (folder / "data.sql.gz").write_bytes(
                gzip.compress("\n".join(database.iterdump()).encode(), mtime=0)
            )


if __name__ == "__main__":
    main()
