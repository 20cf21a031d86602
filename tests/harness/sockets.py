import json
import time
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.hanoi import Puzzle, solve
from games.hanoi.rules import Disk


def moves_left(attempt):
    position = [[Disk(*disk) for disk in tower] for tower in attempt["position"]]
    return list(solve(Puzzle.from_config(attempt["spec"]["config"]).starting_from(position)).moves())


class Socket:
    def __init__(self, client, path, headers=None, **options):
        self._stack = ExitStack()
        headers = client.headers | (headers or {})
        options = {"additional_headers": headers, "max_queue": None, "proxy": None, **options}
        self.raw = self._stack.enter_context(connect(client.socket_url(path), **options))
        self.heard = []
        self._unread = []

    def close(self):
        self._stack.close()

    def send(self, kind, **fields):
        self.raw.send(json.dumps({"type": kind, **fields}))

    def move(self, n, source, target, **extra):
        self.send("move", n=n, **{"from": source, "to": target}, **extra)

    def until(self, kind, where=lambda message: True, **fields):
        """The next message that fits. Messages of other types wait for their own call."""
        deadline = time.monotonic() + 30
        while True:
            while not (of_kind := [message for message in self._unread if message["type"] == kind]):
                try:
                    self._receive(deadline - time.monotonic())
                except TimeoutError:
                    raise AssertionError(f"No {kind} with {fields}. Last heard: {self.heard[-3:]}") from None
            self._unread.remove(message := of_kind[0])
            if message.items() >= fields.items() and where(message):
                return message

    def sees_a_move(self):
        """The first progress past move 0, whether it came in a tick or with the whole room."""
        while not (moved := [entry for entry in self.progress() if entry["moves"]]):
            self._receive()
        return moved[0]

    def progress(self):
        return [entry for message in self.heard for entry in message.get("progress", [])]

    def error(self, kind, **fields):
        self.send(kind, **fields)
        return self.until("error")["code"]

    def close_code(self):
        try:
            while True:
                self._receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    def begin(self):
        self.send("start")
        return self.until("attempt", status="playing")

    def finish(self, attempt=None):
        attempt = attempt or self.until("attempt", status="playing")
        self.send("move", n=attempt["n"] + 1, moves=moves_left(attempt))
        return self.until("attempt", status="finished", id=attempt["id"])["result"]

    def _receive(self, seconds=30):
        self.heard.append(json.loads(self.raw.recv(max(seconds, 0))))
        self._unread.append(self.heard[-1])
