"""API tokens. Only their digests are stored."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, locked

from . import signals
from .models import ApiToken, Player

_SHOWN_AGAIN_FOR = timedelta(minutes=2)  # Enough for a reload, and not for the next user of the computer.


def create_token(player: Player, label: str, key: str = "") -> str:
    """The token itself, which is stored nowhere. A form that is sent again has the same `key`, and makes no other."""
    key, most = key or secrets.token_hex(16), settings.HANOI_TOKENS_PER_PLAYER
    with locked(Lock(Kind.PLAYER, player.pk)):
        held = list(player.tokens.all())
        token = next((each for each in held if each.digest == _digest(_secret_of(each, key))), None)
        if token and token.created_at < timezone.now() - _SHOWN_AGAIN_FOR:
            raise Refused("made_already", f"The token “{token}” is made already, and can't be shown again.")
        if token is None:
            if len(held) >= most:
                raise Refused("too_many_tokens", f"A player may hold {most} tokens. Revoke one.")
            token = ApiToken(player=player, label=label)
            token.digest = _digest(_secret_of(token, key))
            token.save()
    return _secret_of(token, key)


@locked()
def revoke_token(token: ApiToken) -> None:
    signals.access_revoked.send(Player, player_id=token.player_id)
    token.delete()


def token_in(authorization: str) -> ApiToken | None:
    """The live token that an Authorization header carries."""
    scheme, _, secret = authorization.partition(" ")
    tokens = ApiToken.objects.select_related("player").filter(player__is_active=True)
    return tokens.filter(digest=_digest(secret.strip())).first() if scheme.lower() == "bearer" else None


def _secret_of(token: ApiToken, key: str) -> str:
    """Its moment goes in, so that an old form can't bring a revoked token back."""
    facts = repr((key, token.player_id, token.label, token.created_at.timestamp()))
    return f"hanoi_{salted_hmac('API token', facts, algorithm='sha256').hexdigest()}"


def _digest(secret: str) -> str:
    # A fast hash is enough: the secret comes of a random key and the server's own.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
