"""API tokens. Only their digests are stored."""

import hashlib
import secrets

from django.conf import settings

from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, locked

from . import signals
from .models import ApiToken, Player


def create_token(player: Player, label: str) -> str:
    """The token itself, which is stored nowhere."""
    secret, most = f"hanoi_{secrets.token_urlsafe(32)}", settings.HANOI_TOKENS_PER_PLAYER
    with locked(Lock(Kind.PLAYER, player.pk)):
        if player.tokens.count() >= most:
            raise Refused("too_many_tokens", f"A player may hold {most} tokens. Revoke one.")
        ApiToken.objects.create(player=player, label=label, digest=_digest(secret))
    return secret


@locked()
def revoke_token(token: ApiToken) -> None:
    signals.access_revoked.send(Player, player_id=token.player_id)
    token.delete()


def token_in(authorization: str) -> ApiToken | None:
    """The live token that an Authorization header carries."""
    scheme, _, secret = authorization.partition(" ")
    tokens = ApiToken.objects.select_related("player").filter(player__is_active=True)
    return tokens.filter(digest=_digest(secret.strip())).first() if scheme.lower() == "bearer" else None


def _digest(secret: str) -> str:
    # A fast hash is enough: the secret is 256 random bits.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
