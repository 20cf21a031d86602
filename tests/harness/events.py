"""Events on a real server."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

from websockets.asyncio.client import ClientConnection

from .client import Client
from .server import Server


def organised(server: Server, organiser: Client | None = None, **fields: Any) -> tuple[Client, str]:
    """An event that has just started: its organiser, and its code."""
    organiser, now = organiser or server.client().signed_up(), datetime.now(UTC)
    body = {"kind": "contest", "title": "Live", "problems": [{"puzzle": "classic-3"}], "allows_guests": True}
    times = {"starts_at": now.isoformat(), "ends_at": (now + timedelta(minutes=20)).isoformat()}
    return organiser, organiser.program().post("/api/v1/events", body | times | fields).json()["code"]


def classic_arena(server: Server) -> tuple[Client, str]:
    return organised(server, kind="arena", heat_size=4, problems=[{"puzzle": "classic-5"}])


def joined(server: Server, code: str) -> Client:
    client = server.client().signed_up()
    assert client.form(f"/events/{code}/", action="join").status == 302
    return client


async def next_race(event: ClientConnection, last: str = "") -> str | None:
    """Its room's code, or None once the event is over."""
    while True:
        message = json.loads(await event.recv())
        if message["type"] == "event" and message["state"] == "over":
            return None
        if message["type"] == "event" and message["you"]["race"] not in (None, last):
            return str(message["you"]["race"])
