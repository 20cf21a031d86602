"""What an oversized request costs the server."""

import re
from contextlib import suppress
from pathlib import Path

from tests.harness.server import Server

from .report import figure

_MEGABYTES = 300


def _peak_mb(server: Server) -> float:
    return (
        int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.workers()[0].pid}/status").read_text())[0])
        / 1000
    )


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
