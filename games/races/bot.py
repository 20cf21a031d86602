"""The reference client: `hanoi bot`. It needs no database, and picks up again after a lost connection."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidURI, WebSocketException
from websockets.sync.client import ClientConnection, connect

from games.hanoi import Puzzle, solve
from games.hanoi.moves import Move
from games.hanoi.rules import Disk

_BATCH = 200
_PATIENCE_SECONDS = 60
_PASSING_TROUBLE = {"storage", "out_of_order", "too_early", "attempt_over", "too_fast", "worker_lost"}


class BotError(Exception):
    pass


class Bot:
    def __init__(self, delay: float) -> None:
        self.delay = delay
        self.has_connected = False
        self._attempt: int | None = None

    def race(self, socket: ClientConnection) -> dict[str, Any]:
        """Play until the attempt is over, and return its last state."""
        self.has_connected = True
        self._plan: Iterator[Move] = iter(())
        self._sent = 0
        has_asked = False
        while True:
            message = json.loads(socket.recv())
            kind = message["type"]
            if kind == "error" and message["code"] not in _PASSING_TROUBLE:
                raise BotError(message["message"])
            if kind == "error" and message["code"] == "storage":
                time.sleep(1)
                has_asked = False
                socket.send('{"type":"sync"}')
            if kind == "room" and not has_asked and self._attempt is None:
                has_asked = True
                socket.send('{"type":"join"}')
                if message["you"]["seat"] is None or message["status"] == "finished":
                    socket.send('{"type":"ready"}')
            elif kind == "attempt" and message["status"] in ("countdown", "playing"):
                self._attempt = message["id"]
                if message["status"] == "playing":
                    self._plan, self._sent = _solution_from(message), message["n"]
                    self._play(socket)
            elif kind == "attempt" and message["id"] == self._attempt:
                return dict(message)
            elif kind == "ack" and message["n"] == self._sent:
                self._play(socket)

    def _play(self, socket: ClientConnection) -> None:
        if moves := list(islice(self._plan, 1 if self.delay else _BATCH)):
            time.sleep(self.delay)
            socket.send(json.dumps({"type": "move", "n": self._sent + 1, "moves": moves}))
            self._sent += len(moves)


def _solution_from(state: dict[str, Any]) -> Iterator[Move]:
    position = [[Disk(*disk) for disk in tower] for tower in state["position"]]
    return solve(Puzzle.from_config(state["spec"]["config"]).starting_from(position)).moves()


def run(url: str, token: str, code: str, delay: float) -> dict[str, Any]:
    address = f"{url.rstrip('/').replace('http', 'ws', 1)}/ws/race/{code}/"
    bot, lost_at = Bot(delay), None
    while True:
        try:
            with connect(address, additional_headers={"Authorization": f"Bearer {token}"}) as socket:
                lost_at = None
                return bot.race(socket)
        except (OSError, WebSocketException) as error:
            lost_at = lost_at or time.monotonic()
            is_final = isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code in (4401, 4404)
            if isinstance(error, InvalidURI) or is_final or not bot.has_connected:
                raise BotError(f"Can't race at {address}: {error}") from None
            if time.monotonic() - lost_at > _PATIENCE_SECONDS:
                raise BotError("The server has not come back.") from None
            time.sleep(0.5)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="hanoi bot", description="Join a race, get ready, play it and exit."
    )
    parser.add_argument("--url", required=True, help="The server, such as http://127.0.0.1:8000.")
    parser.add_argument("--token", required=True, help="From `hanoi token NAME --bot`.")
    parser.add_argument("--race", required=True, metavar="CODE")
    parser.add_argument("--delay", type=float, default=0, metavar="SECONDS", help="A pause before each move.")
    options = parser.parse_args(arguments)
    try:
        state = run(options.url, options.token, options.race, max(options.delay, 0))
    except BotError as error:
        print(error, file=sys.stderr)
        return 1
    if result := state["result"]:
        print(f"Finished in {result['moves']} moves and {result['time_ms'] / 1000:.2f} s.")
        return 0
    print(f"Did not finish: {state['reason']}.", file=sys.stderr)
    return 1
