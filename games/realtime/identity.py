"""Who is on the other end of a connection, from its headers."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from games.accounts.models import Player
from games.accounts.tokens import token_in
from games.common.refusals import Refused


class Credentials(NamedTuple):
    authorization: str
    session_key: str

    @classmethod
    def of(cls, headers: dict[str, str]) -> "Credentials":
        cookies = parse_cookie(headers.get("cookie", ""))
        return cls(headers.get("authorization", ""), cookies.get(settings.SESSION_COOKIE_NAME, ""))

    def player(self) -> Player | None:
        if self.authorization:
            if token := token_in(self.authorization):
                return token.player
            raise Refused("bad_token", "This API token is unknown or revoked.", 401)
        if not self.session_key.isalnum():
            return None
        request = HttpRequest()
        request.session = SessionStore(self.session_key)
        user = auth.get_user(request)
        return user if isinstance(user, Player) else None


def header_map(headers: Iterable[tuple[bytes, bytes]]) -> dict[str, str]:
    return {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in headers}


def is_own_origin(headers: dict[str, str]) -> bool:
    """Not Channels' check, which ignores the port, and refuses bots for sending no Origin. Browsers send one."""
    host, origin = headers.get("host", ""), headers.get("origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if origin is None or origin == settings.HANOI_URL or "authorization" in headers:
        return True
    try:
        return urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
