"""What happens to races when an attempt, a result or an account changes."""

from typing import Any

from django.dispatch import receiver

from games.accounts import signals as account_signals
from games.accounts.models import Player
from games.play import signals as play_signals
from games.play.models import Attempt, Submission

from . import rooms, rounds
from .models import Seat, Ticket


@receiver(play_signals.attempt_over)
def place_runner(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.in_race:
        rounds.seat_over(attempt)


@receiver(play_signals.result_reviewed)
def recount_race(submission: Submission, **kwargs: Any) -> None:
    rounds.recount(Seat.objects.filter(submission=submission))


@receiver(account_signals.standing_changed)
def recount_player(player: Player, **kwargs: Any) -> None:
    if not player.is_active:
        withdraw(player)
    rounds.recount(player.seats.all())


@receiver(account_signals.player_leaving)
def make_anonymous(player: Player, **kwargs: Any) -> None:
    withdraw(player)
    player.memberships.update(nickname="")


@receiver(account_signals.guest_claimed)
def keep_guest_races(guest: Player, player: Player, **kwargs: Any) -> None:
    if guest.pk != player.pk:
        for seat in guest.seats.filter(is_racing=True):
            rooms.leave(seat.race.room, guest)
        # Where both are in one room, the guest's place there is not the player's.
        shared = list(player.memberships.values_list("room_id", flat=True))
        guest.seats.exclude(race__room__in=shared).update(player=player)
        guest.memberships.exclude(room__in=shared).update(player=player)
        guest.hosted_rooms.update(host=player)


def withdraw(player: Player) -> None:
    Ticket.objects.filter(player=player).delete()
    rooms.leave_every_room(player)
