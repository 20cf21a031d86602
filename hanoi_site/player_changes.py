"""What happens in every app when a player signs up, is merged, is banned or is deleted."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.signals import access_revoked
from games.common.transactions import serialized
from games.play import endings
from games.puzzles.models import Challenge, StoredPuzzle
from games.races import matchmaking, members, placing
from games.races.models import Race
from leaderboard import bests


@serialized()
def sign_up(player: Player) -> None:
    """Save a new player, or a guest who has chosen a name and password."""
    if player.is_guest:
        _unrank_on_closed_challenges(player)
    player.is_guest = False
    player.save()
    bests.refresh_player(player)


@serialized()
def merge_guest(guest: Player, player: Player) -> None:
    """Give a guest's results and races to the account that they have signed in to."""
    _stop_playing(guest)
    _unrank_on_closed_challenges(guest)
    guest.submissions.update(player=player)
    guest.attempts.update(player=player)
    StoredPuzzle.objects.filter(par_holder=guest).update(par_holder=player)
    members.hand_over(guest, player)
    bests.refresh_player(player)
    delete_player(guest)


@serialized()
def save_player(player: Player) -> None:
    """Save an admin's edit, which may be a ban or the lifting of one."""
    player.save()
    if not player.is_active:
        _withdraw(player)
    bests.refresh_player(player)
    placing.recount(Race.objects.filter(seats__player=player, is_rated=True))


@serialized()
def delete_player(player: Player) -> None:
    """Their results go. Their races stay, without the name, so that rivals keep their places and ratings."""
    _withdraw(player)
    player.memberships.update(nickname="")
    bests.refresh_player(player, is_leaving=True)
    player.delete()


def clear_abandoned_guests() -> None:
    cutoff = timezone.now() - timedelta(days=settings.HANOI_GUEST_DAYS)
    for guest in Player.objects.filter(is_guest=True, last_played__lt=cutoff)[:500]:
        delete_player(guest)


def _stop_playing(player: Player) -> None:
    matchmaking.leave_queue(player)
    members.leave_races(player)
    for attempt in player.attempts.under_way():
        endings.abandon(attempt.pk)


def _withdraw(player: Player) -> None:
    _stop_playing(player)
    members.leave_every_room(player)
    access_revoked.send(Player, player_id=player.pk)


def _unrank_on_closed_challenges(guest: Player) -> None:
    """Their leaderboards are final, so a guest who gets a name later does not join them."""
    guest.submissions.exclude(challenge__in=Challenge.objects.open()).update(is_ranked=False)
