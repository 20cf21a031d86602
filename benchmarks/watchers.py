"""One result on a leaderboard that 300 signed-in players are watching, through a real server on SQLite."""

import asyncio
import json
from statistics import fmean

from websockets.asyncio.client import ClientConnection

from tests.harness.client import Client
from tests.harness.load import cpu_seconds, open_socket
from tests.harness.server import Server

from .boards import filled_server
from .report import figure

_PLAYERS, _WATCHERS, _RESULTS, _FETCHES = 10_000, 300, 8, 50
_SHORTEST_WAY = "AC AB CB AC BA BC AC"
# The worst case: spread down the leaderboard, below where the results land, so that every rank changes.
_SIGN_IN = """
from django.test import Client
from games.accounts.players import BACKEND
from leaderboard.models import Best
rows = Best.objects.filter(board="open", period="all", moves__gt=7).order_by("moves", "submission")
below = list(rows.select_related("player"))
for best in below[:: len(below) // {watchers}][:{watchers}]:
    client = Client()
    client.force_login(best.player, BACKEND)
    print(client.cookies["sessionid"].value)
"""


def _cpu_ms(server: Server) -> float:
    return cpu_seconds(server.workers()) * 1000


def _signed_in(server: Server, session_key: str) -> Client:
    client = server.client()
    client.cookies["sessionid"] = session_key
    return client


def _cpu_a_fetch(server: Server, client: Client) -> float:
    """Of the smallest thing that a page could fetch: the top ten and the player's neighbours."""
    path = "/puzzles/classic-3/leaderboard/?top&board=open"
    assert b"Around you" in client.get(path).body
    before = _cpu_ms(server)
    for _ in range(_FETCHES):
        assert client.get(path).status == 200
    return (_cpu_ms(server) - before) / _FETCHES


async def _own_rank(socket: ClientConnection) -> int:
    while True:
        message = json.loads(await asyncio.wait_for(socket.recv(), 30))
        if message["type"] == "you":
            return int(next(e["rank"] for e in message["around"] if e["submission"] == message["submission"]))


async def _cpu_a_result(server: Server, programs: list[Client], sockets: list[ClientConnection]) -> float:
    ranks = [await _own_rank(socket) for socket in sockets]
    await asyncio.sleep(1.2)
    costs = []
    for landed, program in enumerate(programs, 1):
        before = _cpu_ms(server)
        assert program.submit("classic-3", _SHORTEST_WAY).status == 201
        assert [await _own_rank(socket) - landed for socket in sockets] == ranks
        await asyncio.sleep(1.2)  # So that no two results share a read.
        costs.append(_cpu_ms(server) - before)
    return fmean(costs)


async def _measure(server: Server, clients: list[Client]) -> None:
    programs = [server.client().signed_up().program() for _ in range(2 * _RESULTS + 1)]
    programs.pop().submit("classic-3", _SHORTEST_WAY)  # The first loads the code.
    fetch = _cpu_a_fetch(server, clients[len(clients) // 2])
    unwatched = await _cpu_a_result(server, programs[:_RESULTS], [])
    sockets = [await open_socket(client, "/ws/boards/classic-3/?show=top&board=open") for client in clients]
    watched = await _cpu_a_result(server, programs[_RESULTS:], sockets)
    await asyncio.gather(*(socket.close() for socket in sockets))
    figure("CPU a fetch", fetch, "ms")
    figure("CPU a result, unwatched", unwatched, "ms")
    figure(f"CPU a result, {len(sockets)} watching", watched, "ms")
    figure("telling the watchers, against one fetch", (watched - unwatched) / fetch, "times", "<=", 10)


def watchers() -> None:
    server = filled_server(_PLAYERS)
    session_keys = server.shell(_SIGN_IN.format(watchers=_WATCHERS)).split()
    with server:
        asyncio.run(_measure(server, [_signed_in(server, key) for key in session_keys]))
