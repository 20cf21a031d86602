"""Who is on the other end of a connection, from its headers."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.accounts.models import Player
from games.accounts.tokens import token_in
from games.common import sql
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
        return _signed_in(self.session_key) if self.session_key.isalnum() else None


def _signed_in(session_key: str) -> Player | None:
    """The checks of `django.contrib.auth.get_user` at a fifth of its cost, since every run makes them."""
    unexpired = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
    found = sql.rows(unexpired, session_key, timezone.now())
    player_id, password_digest = _claim_of(found[0][0]) if found else (None, "")
    player = sql.first(Player, "id = %s AND is_active", int(player_id)) if player_id else None
    return (
        player if player and constant_time_compare(password_digest, player.get_session_auth_hash()) else None
    )


@lru_cache(maxsize=4096)
def _claim_of(session_data: str) -> tuple[str | None, str]:
    """Whose session it is, and a digest of the password that they signed in with."""
    session = SessionStore().decode(session_data)
    return session.get(auth.SESSION_KEY), session.get(auth.HASH_SESSION_KEY, "")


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
