"""What oversized and huge requests, huge downloads and a hopeless deal cost the server."""

import json
import re
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from games.hanoi import Puzzle, solve
from games.hanoi.moves import MAX_LOG_BYTES, write_log
from tests.harness.client import Client
from tests.harness.server import Server

from .chores import HOPELESS_DEAL
from .report import figure

_MEGABYTES = 300
_LONG_LOG = {"disks": 22}


def _memory_mb(process: psutil.Process, field: str) -> float:
    """0 for a process that has ended."""
    with suppress(OSError):
        for kilobytes in re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            return int(kilobytes) * 1024 / 10**6
    return 0


def _peak_mb(server: Server) -> float:
    return _memory_mb(server.workers()[0], "VmHWM")


@contextmanager
def _watching_peaks(server: Server) -> Iterator[list[float]]:
    """Of every process from now on. It looks often, since a job process that has grown is replaced."""
    (main,) = server.workers()
    for process in (main, *main.children()):
        with suppress(OSError):
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # Forgets the peak so far.
    peaks: list[float] = []
    is_over = threading.Event()

    def watch() -> None:
        while not is_over.wait(0.05):
            peaks.extend(_memory_mb(process, "VmHWM") for process in (main, *main.children()))

    with ThreadPoolExecutor(1) as watcher:
        watching = watcher.submit(watch)
        try:
            yield peaks
        finally:
            is_over.set()
            watching.result()


def _filled(opening: bytes, unit: bytes, closing: bytes) -> bytes:
    return opening + unit * ((MAX_LOG_BYTES - 100) // len(unit)) + closing


def _huge_values() -> Iterator[tuple[str, bytes]]:
    yield "64 MiB of empty lists", _filled(b"[", b"[],", b"[]]")
    moves = list(solve(Puzzle.from_config(_LONG_LOG)).moves())
    yield "24 MiB of valid moves", json.dumps(moves, separators=(",", ":")).encode()
    lines = b"1-2".ljust(20) + rb"\r\n" + b"2-1".ljust(20) + rb"\r\n"
    yield "64 MiB of text with an arrow", _filled(r'"1→2\n2→1\n'.encode(), lines, b'"')
    yield "64 MiB of text with an emoji", _filled(r'"# (😀)\n'.encode(), lines, b'"')
    yield "64 MiB of text with half an emoji", _filled(rb'"# (\ud83d)\n', lines, b'"')


def _huge_json(server: Server, program: Client, slug: str) -> None:
    submissions = f"puzzles/{slug}/submissions"
    for name, value in _huge_values():
        wrapped = b'{"puzzle":"%s","log":%s}' % (slug.encode(), value)
        sent = [
            (f"verify?puzzle={slug}", value),
            ("verify", wrapped),
            (submissions, value),
            (submissions, wrapped),
        ]
        with _watching_peaks(server) as peaks:
            answers = [
                program.request("POST", f"/api/v1/{route}", body, {"Content-Type": "application/json"}).json()
                for route, body in sent
            ]
        figure(f"largest process for {name}", max(peaks), "MB", "<", 400)
        print(f"    {' | '.join(sorted({answer['message'] for answer in answers}))}")
        figure(
            "  of 4, bare and wrapped, given no verdict", sum("status" not in a for a in answers), "", "==", 0
        )


def _unread_downloads(server: Server, program: Client, slug: str) -> None:
    pk = program.submit(slug, write_log(solve(Puzzle.from_config(_LONG_LOG)).moves())).json()["id"]
    (main,) = server.workers()
    before = _memory_mb(main, "VmRSS")
    with ExitStack() as stack:
        for _ in range(10):
            reader = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            reader.sendall(f"GET /api/v1/submissions/{pk}/log HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            assert reader.recv(12) == b"HTTP/1.1 200"
        time.sleep(3)
        figure(
            "growth with ten downloads of 16 MiB left unread",
            _memory_mb(main, "VmRSS") - before,
            "MB",
            "<",
            40,
        )


def _hopeless_deals(server: Server) -> None:
    def seconds_for_one(_: int) -> float:
        began = time.monotonic()
        assert server.client().get(HOPELESS_DEAL).status in (200, 503)
        return time.monotonic() - began

    for count in (1, 8):
        with ThreadPoolExecutor(count) as threads:
            slowest = max(threads.map(seconds_for_one, range(count)))
        figure(f"slowest answer to a hopeless deal, {count} at once", slowest, "s", "<=", 5)


def bodies() -> None:
    with Server().prepared() as server:
        senders, before = (server.client(), server.client().signed_up().program()), _peak_mb(server)
        for sender in senders:
            for headers in ({}, {"Content-Length": str(_MEGABYTES * 10**6)}):  # Chunked, and declared.
                body = (b"1-3\n" * 250_000 for _ in range(_MEGABYTES))
                with suppress(ConnectionError):
                    assert (
                        sender.request("POST", "/api/v1/puzzles/classic-3/submissions", body, headers).status
                        == 413
                    )
        figure("growth after four bodies of 300 MB", _peak_mb(server) - before, "MB", "<", 80)
        _hopeless_deals(server)
        made = server.client().signed_up().form("/custom/", puzzle=json.dumps(_LONG_LOG))
        slug = made.headers["Location"].split("/")[2]
        _unread_downloads(server, senders[1], slug)
        _huge_json(server, senders[1], slug)
