from typing import Any

from django.dispatch import receiver

from games.accounts import signals as account_signals
from games.accounts.models import Player
from games.play import signals as play_signals
from games.play.models import Submission
from games.puzzles import signals as puzzle_signals
from games.puzzles.models import Challenge

from . import standings


@receiver([play_signals.result_verified, play_signals.result_reviewed])
def enter_result(submission: Submission, **kwargs: Any) -> None:
    if submission.is_ranked and submission.player.is_listed:
        standings.refresh(submission.player_id, Challenge.objects.with_par().get(pk=submission.challenge_id))


@receiver([account_signals.standing_changed, account_signals.player_leaving])
def refresh_player(player: Player, signal: Any, **kwargs: Any) -> None:
    for challenge in Challenge.objects.with_par().filter(pk__in=player.submissions.values("challenge")):
        standings.refresh(player.pk, challenge, is_leaving=signal is account_signals.player_leaving)


@receiver(puzzle_signals.scoring_changed)
def rescore(challenge: Challenge, **kwargs: Any) -> None:
    standings.rescore(challenge)
