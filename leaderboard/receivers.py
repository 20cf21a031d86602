from typing import Any

from django.dispatch import receiver

from games.play import signals as play_signals
from games.play.models import Submission
from games.puzzles import signals as puzzle_signals
from games.puzzles.models import Challenge
from games.races import signals as race_signals
from games.races.models import Race
from games.realtime.hub import hub

from . import bests, entering
from .news import STANDINGS


@receiver(play_signals.result_entered)
def enter_result(submission: Submission, **kwargs: Any) -> None:
    entering.enter(submission)


@receiver(play_signals.result_reviewed)
def follow_review(submission: Submission, **kwargs: Any) -> None:
    if submission.challenge_id:
        bests.refresh(submission.player_id, Challenge.objects.with_par().get(pk=submission.challenge_id))


@receiver(puzzle_signals.scoring_changed)
def rescore(challenge: Challenge, **kwargs: Any) -> None:
    bests.rescore.request(challenge.pk)


@receiver(race_signals.race_finished)
def show_new_ratings(race: Race, **kwargs: Any) -> None:
    if race.is_rated:
        hub.announce(STANDINGS)
