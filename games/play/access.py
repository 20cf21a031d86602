"""Who may see a start or a log, and whose runs rank."""

from django.utils import timezone

from games.accounts.models import Player
from games.common.refusals import Refused
from games.puzzles.catalogue import is_withheld
from games.puzzles.models import Challenge

from .models import Submission


def attempts_left(player: Player | None, challenge: Challenge) -> int | None:
    """Ranked attempts, where they are limited."""
    if challenge.attempt_limit is None:
        return None
    return max(
        0, challenge.attempt_limit - (player.attempts.filter(challenge=challenge).count() if player else 0)
    )


def may_see_start(player: Player | None, challenge: Challenge) -> bool:
    return not challenge.is_sealed or attempts_left(player, challenge) != challenge.attempt_limit


def require_start(player: Player | None, challenge: Challenge) -> None:
    if not may_see_start(player, challenge):
        raise Refused("sealed", "This puzzle's start is hidden until you begin an attempt at it.", 403)


def upload_ranks(player: Player, challenge: Challenge) -> bool:
    return challenge.is_open and not (player.is_guest and challenge.attempt_limit)


def why_log_is_hidden(player: Player | None, submission: Submission) -> str:
    """Empty if the log may be shown."""
    if player and (player.pk == submission.player_id or player.has_perm("play.view_submission")):
        return ""
    if submission.private_until and submission.private_until > timezone.now():
        return "This replay opens when its race is over."
    challenge = submission.challenge
    if challenge.is_sealed and attempts_left(player, challenge):
        return "This replay opens once you have used your own attempts."
    if is_withheld(challenge.puzzle.engine):
        return "Solutions to this puzzle are withheld until its challenge closes."
    return ""


def visible_submission(player: Player | None, pk: int) -> Submission:
    """The result, whether or not its log may be shown."""
    submissions = Submission.objects.select_related("player", "challenge__puzzle").defer(
        "log", "challenge__puzzle__plan"
    )
    if not (player and player.has_perm("play.view_submission")):
        submissions = submissions.filter(challenge__in=Challenge.objects.visible(), player__is_active=True)
    if submission := submissions.filter(pk=pk).first():
        return submission
    raise Refused("no_such_submission", "There is no result with this number.", 404)


def watchable_submission(player: Player | None, pk: int) -> Submission:
    submission = visible_submission(player, pk)
    if reason := why_log_is_hidden(player, submission):
        raise Refused("withheld", reason, 403)
    return submission
