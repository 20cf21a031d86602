import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hanoi_site.settings")
pages = get_asgi_application()

# These need Django to be set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from .server.gate import Gate, refuse_socket  # noqa: E402
from .static_files import gathered_static, static_prefix  # noqa: E402
from .urls import SOCKETS  # noqa: E402

_consumers: dict[str, Any] = {route: consumer.as_asgi() for route, consumer in SOCKETS.items()}
_unknown: Any = refuse_socket
_sockets: list[Any] = [
    *(path(route, consumer) for route, consumer in _consumers.items()),
    re_path("", _unknown),
]

application = Gate(
    ProtocolTypeRouter(
        {
            "http": ServeStaticASGI(pages, gathered_static(), static_prefix(), immutable_file_test=""),
            "websocket": URLRouter(_sockets),
        }
    )
)
