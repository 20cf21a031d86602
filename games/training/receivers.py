"""What happens in training when a run ends or is reviewed."""

from typing import Any

from django.dispatch import receiver

from games.play import signals
from games.play.models import Attempt, Source, Submission

from . import drills, rushes


@receiver(signals.attempt_over)
def file_run(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.source == Source.TRAINING:
        drills.attempt_over(attempt)
        rushes.attempt_over(attempt)


@receiver(signals.result_reviewed)
def recount_rush(submission: Submission, **kwargs: Any) -> None:
    if submission.source == Source.TRAINING:
        rushes.follow_review(submission)
