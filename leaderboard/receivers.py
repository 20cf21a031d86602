from typing import Any

from django.dispatch import receiver

from games.play import signals as play_signals
from games.play.models import Submission
from games.puzzles import signals as puzzle_signals
from games.puzzles.models import Challenge

from . import bests


@receiver([play_signals.result_entered, play_signals.result_reviewed])
def enter_result(submission: Submission, **kwargs: Any) -> None:
    if submission.is_ranked and submission.player.is_listed:
        bests.refresh(submission.player_id, Challenge.objects.with_par().get(pk=submission.challenge_id))


@receiver(puzzle_signals.scoring_changed)
def rescore(challenge: Challenge, **kwargs: Any) -> None:
    bests.rescore(challenge)
