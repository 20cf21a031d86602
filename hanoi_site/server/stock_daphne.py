"""Daphne as it comes, under its own command or under `runserver`."""

# First, because importing it installs Twisted's asyncio reactor.
from daphne.server import Server  # isort: skip

from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from twisted.internet import reactor as _reactor

from . import lifecycle
from .processes import exit_at_once

reactor: Any = _reactor


def follow_reactor() -> None:
    """Daphne tells an application of neither its start nor its end, but Twisted does."""
    reactor.callLater(0, lifecycle.start)
    reactor.addSystemEventTrigger("after", "shutdown", exit_at_once, 0)


def serve(application: Any, host: str, port: int, on_listening: Callable[[], None]) -> None:
    """Runs on any thread, and leaves signals to its caller. It returns only if it can't listen."""
    endpoints = build_endpoint_description_strings(host=host, port=port)
    follow_reactor()
    Server(application, endpoints, signal_handlers=False, ready_callable=on_listening).run()
