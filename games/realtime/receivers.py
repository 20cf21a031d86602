"""A player's sockets check their credentials again whenever those may have lapsed."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts.models import Player
from games.accounts.signals import access_revoked

from .hub import hub
from .news import access_topic


@receiver(access_revoked)
def recheck_sockets(player_id: int, **kwargs: Any) -> None:
    hub.announce(access_topic(player_id))


@receiver(user_logged_out)
def recheck_sockets_on_sign_out(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        request.session.flush()  # Django does this only afterwards, and the sockets would find it still valid.
        recheck_sockets(user.pk)
