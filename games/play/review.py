"""An admin's word on a result."""

from games.common.transactions import serialized

from . import signals
from .models import Submission


def accept(submission: Submission) -> None:
    """Approve a held run, or restore a disqualified one."""
    _decide(submission, Submission.Status.ACCEPTED)


def disqualify(submission: Submission) -> None:
    _decide(submission, Submission.Status.DISQUALIFIED)


@serialized()
def _decide(submission: Submission, status: Submission.Status) -> None:
    submission.status = status
    submission.save(update_fields=["status"])
    signals.result_reviewed.send(Submission, submission=submission)
