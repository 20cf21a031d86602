"""Everything that writes an account."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone

from games.common.refusals import Refused
from games.common.transactions import serialized

from . import signals
from .limits import address_of, spend
from .models import GUEST_PREFIX, ApiToken, Player, Usage, name_key

BACKEND = "django.contrib.auth.backends.ModelBackend"


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def listed_player(name: str) -> Player:
    listed = Player.objects.filter(is_active=True, is_guest=False)
    if name.isprintable() and (player := listed.filter(name_key=name_key(name)).first()):
        return player
    raise Refused("no_such_player", "There is no player with this name.", 404)


def player_or_new_guest(request: HttpRequest) -> Player:
    if player := viewer(request):
        return player
    spend("guests", address_of(request))
    guest = Player.objects.create_user(GUEST_PREFIX + secrets.token_hex(8), is_guest=True)
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest, BACKEND)
    if csrf_secret:
        # A guest proves nothing by arriving, and the forms already on their page must keep working.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


@serialized()
def sign_up(player: Player) -> None:
    """Save a new player, or a guest who has chosen a name and password."""
    if player.is_guest:
        signals.guest_claimed.send(Player, guest=player, player=player)
    player.is_guest = False
    save_player(player)


@serialized()
def merge_guest(guest: Player, player: Player) -> None:
    signals.guest_claimed.send(Player, guest=guest, player=player)
    signals.standing_changed.send(Player, player=player)
    delete_player(guest)


@serialized()
def save_player(player: Player) -> None:
    player.save()
    signals.standing_changed.send(Player, player=player)
    if not player.is_active:
        signals.access_revoked.send(Player, player_id=player.pk)


@serialized()
def delete_player(player: Player) -> None:
    signals.player_leaving.send(Player, player=player)
    signals.access_revoked.send(Player, player_id=player.pk)
    player.delete()


@serialized()
def create_token(player: Player, label: str) -> str:
    """The token itself, which is stored nowhere."""
    if player.tokens.count() >= settings.HANOI_TOKENS_PER_PLAYER:
        raise Refused(
            "too_many_tokens", f"A player may hold {settings.HANOI_TOKENS_PER_PLAYER} tokens. Revoke one."
        )
    secret = f"hanoi_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(player=player, label=label, digest=_digest(secret))
    return secret


@serialized()
def revoke_token(token: ApiToken) -> None:
    signals.access_revoked.send(Player, player_id=token.player_id)
    token.delete()


def token_in(authorization: str) -> ApiToken | None:
    """The live token that an Authorization header carries."""
    scheme, _, secret = authorization.partition(" ")
    tokens = ApiToken.objects.select_related("player").filter(player__is_active=True)
    return tokens.filter(digest=_digest(secret.strip())).first() if scheme.lower() == "bearer" else None


def clear_abandoned() -> None:
    now = timezone.now()
    Usage.objects.filter(resets_at__lt=now).delete()
    cutoff = now - timedelta(days=settings.HANOI_GUEST_DAYS)
    for guest in Player.objects.filter(is_guest=True, last_played__lt=cutoff)[:500]:
        delete_player(guest)


def _digest(secret: str) -> str:
    # A fast hash is enough: the secret is 256 random bits.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
