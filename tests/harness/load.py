"""Racers who move at a steady pace and time what comes back."""

import asyncio
import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from games.hanoi import Puzzle, solve

from .client import Client
from .server import Server

MOVES_A_SECOND = 4
ROOM = 4
_PUZZLE = {"disks": 12}
_MOVES = list(solve(Puzzle.from_config(_PUZZLE)).moves())


async def open_socket(client: Client, path: str) -> ClientConnection:
    options: dict[str, Any] = {"ping_interval": None, "proxy": None, "compression": None, "close_timeout": 1}
    return await connect(
        client.socket_url(path), additional_headers=client.headers, open_timeout=60, **options
    )


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


@dataclass
class Window:
    """What one stretch of racing measured. Delays are in ms."""

    moves: int = 0
    cpu_seconds: float = 0
    acknowledgements: list[float] = field(default_factory=list)
    sightings: list[float] = field(default_factory=list)

    @property
    def cpu_us(self) -> float:
        return self.cpu_seconds / self.moves * 1e6


class Racer:
    def __init__(self, crowd: "Crowd", socket: ClientConnection) -> None:
        self.crowd, self.socket = crowd, socket
        self.sent_at: list[float] = []
        self.acknowledged = 0
        self.seen: dict[int, int] = {}
        self.is_playing = asyncio.Event()
        self.listening = asyncio.create_task(self._listen())

    async def play(self, seconds: float) -> None:
        due = time.perf_counter() + random.random() / MOVES_A_SECOND
        for _ in range(round(seconds * MOVES_A_SECOND)):
            await asyncio.sleep(due - time.perf_counter())
            due += random.uniform(0.7, 1.3) / MOVES_A_SECOND
            source, target = _MOVES[len(self.sent_at)]
            self.sent_at.append(time.perf_counter())
            self.crowd.window.moves += 1
            await self.socket.send(
                json.dumps({"type": "move", "n": len(self.sent_at), "from": source, "to": target})
            )

    async def _listen(self) -> None:
        async for text in self.socket:
            message, now, window = json.loads(text), time.perf_counter(), self.crowd.window
            if message["type"] in ("ack", "move"):  # The echo server sends the move itself back.
                window.acknowledgements += [
                    (now - at) * 1000 for at in self.sent_at[self.acknowledged : message["n"]]
                ]
                self.acknowledged = message["n"]
            elif message["type"] == "attempt" and message["status"] == "playing":
                self.is_playing.set()
            elif message["type"] == "room" and message["you"]["seat"]:
                self.crowd.seats[message["you"]["seat"]] = self
            for entry in message.get("progress", ()):
                if (rival := self.crowd.seats.get(entry["seat"], self)) is not self:
                    unseen = rival.sent_at[self.seen.get(entry["seat"], 0) : entry["moves"]]
                    window.sightings += [(now - at) * 1000 for at in unseen]
                    self.seen[entry["seat"]] = entry["moves"]


class Crowd:
    def __init__(self, processes: Callable[[], list[psutil.Process]]) -> None:
        self.racers: list[Racer] = []
        self.seats: dict[int, Racer] = {}
        self.window = Window()
        self._processes = processes

    async def add_rooms(self, server: Server, racers: int) -> None:
        for _ in range(racers // ROOM):
            code, clients = await asyncio.to_thread(_signed_up_room, server)
            for client in clients:
                self.racers.append(racer := Racer(self, await open_socket(client, f"/ws/race/{code}/")))
                await racer.socket.send('{"type":"join"}')
                await racer.socket.send('{"type":"ready"}')
        async with asyncio.timeout(120):
            for racer in self.racers:
                await racer.is_playing.wait()
        await asyncio.sleep(1)

    async def race(self, seconds: float) -> Window:
        self.window, processes = Window(), self._processes()
        before = cpu_seconds(processes)
        await asyncio.gather(*(racer.play(seconds) for racer in self.racers))
        await asyncio.sleep(0.3)
        self.window.cpu_seconds = cpu_seconds(processes) - before
        await asyncio.sleep(1.5)  # For anything that is late, rather than lost.
        return self.window

    async def close(self) -> None:
        await asyncio.gather(*(racer.socket.close() for racer in self.racers))
        await asyncio.gather(*(racer.listening for racer in self.racers), return_exceptions=True)


def _signed_up_room(server: Server) -> tuple[str, list[Client]]:
    clients = [server.client().signed_up() for _ in range(ROOM)]
    return clients[0].program().post("/api/v1/races", {"puzzle": _PUZZLE, "seats": ROOM}).json()[
        "code"
    ], clients
