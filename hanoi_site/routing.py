"""Static files, pages and sockets as one ASGI application. Set Django up before importing this."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.urls import path, re_path

from .server.gate import Gate, refuse_socket
from .static_files import with_static_files
from .urls import SOCKETS

_consumers: dict[str, Any] = {route: consumer.as_asgi() for route, consumer in SOCKETS.items()}
_unknown: Any = refuse_socket
_sockets: list[Any] = [
    *(path(route, consumer) for route, consumer in _consumers.items()),
    re_path("", _unknown),
]

application = Gate(
    ProtocolTypeRouter({"http": with_static_files(ASGIHandler()), "websocket": URLRouter(_sockets)})
)
