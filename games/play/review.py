"""The review queue: runs that were held or reported, and an admin's word on them."""

from django.db.models import Q, QuerySet

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, exclusively, locked

from . import signals
from .models import Report, Submission


def report(reporter: Player, submission: Submission, note: str) -> Report:
    """A player reports a run once. Doing so again gives the first report."""
    with locked(Lock(Kind.PLAYER, reporter.pk)):
        if earlier := submission.reports.filter(reporter=reporter).first():
            return earlier
        spend("reports", player_key(reporter))
        return submission.reports.create(reporter=reporter, note=note)


def waiting(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    reported = Report.objects.filter(is_open=True).values("submission")
    undecided = submissions.exclude(status=Submission.Status.DISQUALIFIED)
    return undecided.filter(Q(status=Submission.Status.HELD) | Q(pk__in=reported))


def accept(submission: Submission) -> None:
    """Approve a held or reported run, or restore a disqualified one."""
    if submission.reason == Submission.Reason.BAD_LOG:
        raise Refused("bad_log", f"Submission {submission.pk} stays disqualified: its log does not replay.")
    _decide(submission, Submission.Status.ACCEPTED)


def disqualify(submission: Submission) -> None:
    _decide(submission, Submission.Status.DISQUALIFIED)


@exclusively()
def _decide(submission: Submission, status: Submission.Status) -> None:
    submission.status = status
    submission.save(update_fields=["status"])
    submission.reports.update(is_open=False)
    signals.result_reviewed.send(Submission, submission=submission)
