"""Players in quick matches or an arena, who reconnect whatever happens and note what they were promised."""

import asyncio
import json
import random
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from games.hanoi import Puzzle, solve

from .client import Client
from .events import next_race
from .load import MOVES_A_SECOND, open_socket

_MOVES = list(solve(Puzzle.from_config({"disks": 5})).moves())


@dataclass
class Ledger:
    acknowledged: dict[int, int] = field(default_factory=dict)  # By attempt.
    uploads: list[int] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    seated: set[Client] = field(default_factory=set)  # In the arena, since the last fault.
    storage_warnings: int = 0
    races_finished: int = 0
    rated_finishes: int = 0
    is_done: bool = False

    def expect(self, holds: bool, otherwise: str) -> None:
        if not holds:
            self.problems.append(otherwise)


async def race_until(client: Client, ledger: Ledger) -> None:
    while True:
        try:
            async with await open_socket(client, "/ws/lobby/") as lobby:
                code = await _find_race(lobby, ledger)
            if code is None:
                return
            async with await open_socket(client, f"/ws/race/{code}/") as room:
                await _race(room, ledger)
        except (OSError, WebSocketException):
            await asyncio.sleep(random.uniform(0.2, 0.6))


async def stay_in_arena(client: Client, code: str, ledger: Ledger) -> None:
    while True:
        try:
            async with await open_socket(client, f"/ws/events/{code}/") as event:
                room_code = None
                while room_code := await next_race(event, room_code or ""):
                    ledger.seated.add(client)
                    async with await open_socket(client, f"/ws/race/{room_code}/") as room:
                        await _race(room, ledger)
                return
        except (OSError, WebSocketException):
            await asyncio.sleep(random.uniform(0.2, 0.6))


async def _find_race(lobby: ClientConnection, ledger: Ledger) -> str | None:
    while True:
        try:
            message = json.loads(await asyncio.wait_for(lobby.recv(), 1))
        except TimeoutError:
            if ledger.is_done:
                await lobby.send('{"type":"cancel"}')
            continue
        if message["type"] == "error" and message["code"] != "already_racing":
            ledger.storage_warnings += message["code"] == "storage"
            raise ConnectionError(message["message"])
        if message["type"] != "lobby":
            continue
        if message["you"]["race"] or (ledger.is_done and not message["you"]["pool"]):
            return message["you"]["race"]  # type: ignore[no-any-return]
        if not message["you"]["pool"]:
            await lobby.send('{"type":"seek","pool":"classic-5"}')


async def _race(room: ClientConnection, ledger: Ledger) -> None:
    async def play(done: int) -> None:
        with suppress(WebSocketException):
            for n, (source, target) in enumerate(_MOVES[done:], done + 1):
                await asyncio.sleep(random.uniform(0.5, 1.5) / MOVES_A_SECOND)
                await room.send(json.dumps({"type": "move", "n": n, "from": source, "to": target}))

    attempt, playing = 0, None
    try:
        while True:
            message = json.loads(await room.recv())
            if message["type"] == "attempt":
                attempt = message["id"]
                ledger.expect(
                    message["stored"] >= ledger.acknowledged.get(attempt, 0), "a move was lost on resuming"
                )
                if message["status"] == "playing" and playing is None:
                    playing = asyncio.create_task(play(message["n"]))
            elif message["type"] == "ack":
                ledger.acknowledged[attempt] = message["n"]
            elif message["type"] == "storage":
                ledger.storage_warnings += not message["ok"]
            elif message["type"] == "error":
                ledger.storage_warnings += message["code"] == "storage"
            elif message["type"] == "room" and message["status"] == "finished":
                ledger.races_finished += 1
                ledger.rated_finishes += message["race"]["rated"]
                return
    finally:
        if playing:
            playing.cancel()
