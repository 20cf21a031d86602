"""What a round of 50 sends, from the first join to the standings, when its finishes are 0.2 s apart."""

import asyncio
import json
from collections import Counter

from websockets.asyncio.client import ClientConnection

from tests.harness.load import open_socket
from tests.harness.queuers import MOVES
from tests.harness.server import Server

from .moves import new_server
from .report import figure

_PLAYERS = 50


async def _bytes_by_type(server: Server, query: str) -> Counter[str]:
    clients = [server.client().as_guest() for _ in range(_PLAYERS)]
    code = clients[0].open_room("classic-5")
    sizes: Counter[str] = Counter()
    all_ready = asyncio.Barrier(_PLAYERS)

    async def take_part(number: int) -> None:
        await asyncio.sleep(number * 0.2)
        async with await open_socket(clients[number], f"/ws/race/{code}/{query}") as socket:
            await socket.send(json.dumps({"type": "join", "nickname": f"Участник номер {number:05}"}))
            await socket.send('{"type":"ready"}')
            await socket.send('{"type":"ping"}')
            moving = []
            async for text in socket:
                message = json.loads(text)
                assert message["type"] != "error", message
                sizes[message["type"]] += len(str(text).encode())
                if message["type"] == "pong":
                    moving.append(asyncio.create_task(start(number, socket)))
                elif message["type"] == "attempt" and message["status"] == "playing":
                    moving.append(asyncio.create_task(play(number, socket)))
                elif (
                    message.get("room", message).get("status") == "finished" and message["type"] != "attempt"
                ):
                    return

    async def start(number: int, socket: ClientConnection) -> None:
        await all_ready.wait()
        if number == 0:
            await socket.send('{"type":"start"}')

    async def play(number: int, socket: ClientConnection) -> None:
        for n, move in enumerate(MOVES, 1):
            await asyncio.sleep(0.25 + (number * 0.2 if n == len(MOVES) else 0))
            await socket.send(json.dumps({"type": "move", "n": n, "moves": [move]}))

    async with asyncio.timeout(120):
        await asyncio.gather(*map(take_part, range(_PLAYERS)))
    return sizes


def full_room() -> None:
    with new_server() as server:
        lean, whole = (asyncio.run(_bytes_by_type(server, query)) for query in ("?lean", ""))
    figure("room updates to our own pages", (lean["room"] + lean["change"]) / 1e6, "MB", "<=", 3)
    figure("progress beside them", lean["progress"] / 1e6, "MB")
    figure("room updates to clients that take the whole room each time", whole["room"] / 1e6, "MB")
