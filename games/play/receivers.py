"""What happens to results and sockets when an account changes."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts import signals
from games.accounts.models import Player
from games.puzzles.models import Challenge, StoredPuzzle
from games.realtime.hub import hub

from . import attempts
from .models import Attempt


@receiver(signals.guest_claimed)
def keep_guest_results(guest: Player, player: Player, **kwargs: Any) -> None:
    # The standings of a closed challenge are final.
    guest.submissions.exclude(challenge__in=Challenge.objects.open()).update(is_ranked=False)
    if guest.pk != player.pk:
        end_attempts(guest)
        guest.submissions.update(player=player)
        guest.attempts.update(player=player)
        StoredPuzzle.objects.filter(par_holder=guest).update(par_holder=player)


@receiver(signals.player_leaving)
def end_attempts(player: Player, **kwargs: Any) -> None:
    for attempt in player.attempts.filter(status__in=[Attempt.Status.PLAYING, Attempt.Status.SOLVED]):
        attempts.end(attempt.pk, "left")


@receiver(signals.standing_changed)
def end_attempts_when_banned(player: Player, **kwargs: Any) -> None:
    if not player.is_active:
        end_attempts(player)


@receiver(signals.access_revoked)
def recheck_sockets(player_id: int, **kwargs: Any) -> None:
    hub.announce(f"player {player_id}")


@receiver(user_logged_out)
def recheck_sockets_on_sign_out(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        request.session.flush()  # Django does this only afterwards, and the sockets would find it still valid.
        recheck_sockets(user.pk)
