"""A million submissions from 100,000 players on one board, through a real server on SQLite."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing

from games.common.paging import PAGE_SIZE
from tests.harness.client import Response
from tests.harness.server import Server

from .report import figure, percentile

# Rows are made in SQL for speed, and the boards by the code that `hanoi rebuild` uses.
_FILL = """
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {players})
INSERT INTO accounts_player (id, password, username, name_key, email, is_guest, is_bot, is_staff, is_active,
    is_superuser, is_hidden, date_joined, last_played)
SELECT i, '!', 'p' || i, 'p' || i, '', 0, 0, 0, 1, 0, 0, datetime(), datetime() FROM n;
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < {players} * 10 - 1)
INSERT INTO play_submission (player_id, challenge_id, puzzle_id, source, moves, log, time_ms, times, is_live, is_ranked,
    status, reason, idempotency_key, request_digest, created_at)
SELECT i % {players} + 1, c.id, c.puzzle_id, 'solo', 7 + abs(random() % 12),
    zeroblob(30), 2000 + abs(random() % 60000), '[]', 1, 1, 'accepted', '', '', '', datetime()
FROM n, puzzles_challenge c WHERE c.slug = 'classic-3';
"""
_RANK = """
from games.common.transactions import exclusively
from leaderboard.rebuild import rebuild_boards
with exclusively():
    rebuild_boards()
"""
_LONG_WAY = "AB BA " * 20 + "AC AB CB AC BA BC AC"


def p95_of(ask: Callable[[], Response]) -> float:
    times = []
    for _ in range(105):
        began = time.perf_counter()
        assert ask().status in (200, 201)
        times.append((time.perf_counter() - began) * 1000)
    return percentile(times[5:], 0.95)


def filled_server(players: int) -> Server:
    """Not started yet. Each player has ten results on `classic-3`."""
    server = Server(signups_per_hour=1000, log_level="warning").prepared()
    with closing(sqlite3.connect(server.folder / "hanoi.sqlite3")) as database:
        database.executescript(_FILL.format(players=players))
    server.shell(_RANK)
    return server


def _measure(players: int) -> dict[str, float]:
    with filled_server(players) as server:
        visitor, last = server.client(), server.client().signed_up()
        # The worst case for each: a player in last place, whose rank takes the longest count.
        last.program().submit("classic-3", _LONG_WAY)
        newcomers = [server.client().signed_up().program() for _ in range(105)]
        board = "/puzzles/classic-3/leaderboard/?board=open"
        assert visitor.get("/api/v1/puzzles/classic-3/leaderboard").json()["count"] == players
        return {
            "top page": p95_of(lambda: visitor.get(board)),
            "last page": p95_of(lambda: visitor.get(f"{board}&page={players // PAGE_SIZE}")),
            "around me": p95_of(lambda: last.get(board)),
            "overall standings": p95_of(lambda: last.get("/leaderboard/?table=open")),
            "entering a result": p95_of(lambda: newcomers.pop().submit("classic-3", _LONG_WAY)),
        }


def boards() -> None:
    tenth, whole = _measure(10_000), _measure(100_000)
    for name, ms in whole.items():
        figure(f"{name} p95", ms, "ms", "<=", 50)
    figure("top page, against a tenth of the data", whole["top page"] / tenth["top page"], "times", "<=", 2)
