"""Who may see a start, a log, a distance or a board, and whose runs rank.

Pages, routes and sockets ask here, and decide nothing themselves.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.common import sql
from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.hanoi.config import Config
from games.hanoi.describe import spec_of
from games.hanoi.likeness import same_puzzle, same_rules_and_goal
from games.puzzles.models import Challenge, Par, StoredPuzzle, puzzle_of

from .models import Attempt, Ending, Source, Submission

_WITHHELD = Par("withheld", method="withheld while a challenge with these rules is open")

# Ranking


def attempts_left(player: Player | None, challenge: Challenge) -> int | None:
    """Ranked attempts, where they are limited."""
    if challenge.attempt_limit is None:
        return None
    spent = _spent_attempts(challenge).filter(player=player).count() if player else 0
    return max(challenge.attempt_limit - spent, 0)


def is_in_ranked_attempt(player: Player | None, challenge: Challenge) -> bool:
    """Of those that are limited."""
    if player is None or not is_sealed(challenge):
        return False
    return player.attempts.under_way().filter(challenge=challenge, is_ranked=True).exists()


def would_rank(player: Player, challenge: Challenge, source: Source) -> bool:
    """Whether a run that began now would count on the challenge's leaderboards."""
    if not challenge.is_open or challenge.attempt_limit is None:
        return challenge.is_open
    if player.is_guest and not challenge.day:
        return False
    return source == Source.UPLOAD or (source == Source.SOLO and bool(attempts_left(player, challenge)))


# Starts


def is_sealed(challenge: Challenge | None) -> bool:
    """Whether the start is hidden from those who have not begun an attempt."""
    return challenge is not None and challenge.attempt_limit is not None and challenge.is_open


def may_see_start(player: Player | None, challenge: Challenge) -> bool:
    return not is_sealed(challenge) or attempts_left(player, challenge) != challenge.attempt_limit


def require_start(player: Player | None, challenge: Challenge) -> None:
    if not may_see_start(player, challenge):
        raise Refused("sealed", "This puzzle's start is hidden until you begin an attempt at it.", 403)


def shown_spec(player: Player | None, challenge: Challenge) -> dict[str, Any]:
    return spec_of(challenge.puzzle.engine, hide_start=not may_see_start(player, challenge))


def preview_spec(config: Config, challenge: Challenge | None) -> dict[str, Any]:
    """A room's next puzzle, which anyone with its code can see."""
    is_hidden = challenge is not None and (is_sealed(challenge) or not challenge.is_visible)
    return spec_of(puzzle_of(config), hide_start=is_hidden)


def hides_start(source: str, has_started: bool) -> bool:
    """A race's start, or a contest's, is shown as its clock starts. Alone, the countdown is for looking at it."""
    return source in (Source.RACE, Source.EVENT) and not has_started


# Distances: a par, a hint, a pacer and an analysis all come from the solver.


def may_see_distances(puzzle: Puzzle) -> bool:
    return not _hides_distances(puzzle, _withheld_puzzles())


def require_distances(player: Player | None, puzzle: Puzzle) -> None:
    if not may_see_distances(puzzle):
        message = "Solutions and distances are withheld while a challenge with these rules is open."
        raise Refused("withheld", message, 403)
    if _hides_distances(puzzle, _limited_runs_under_way(player)):
        raise Refused("withheld", "The solver is off until your ranked attempt is over.", 403)


def may_see_par(puzzle: Puzzle, challenge: Challenge | None) -> bool:
    """A curator's challenge publishes its par. A player's own puzzle could ask for the distance from anywhere."""
    return _publishes_par(challenge) or may_see_distances(puzzle)


def shown_par(puzzle: StoredPuzzle, challenge: Challenge | None) -> Par:
    return puzzle.known_par if may_see_par(puzzle.engine, challenge) else _WITHHELD


def shown_pars(challenges: Collection[Challenge]) -> dict[int, Par]:
    """As `shown_par`, by challenge, with one query at most."""
    private = [challenge for challenge in challenges if not _publishes_par(challenge)]
    withheld = _withheld_puzzles() if private else []
    hidden = {challenge.pk for challenge in private if _hides_distances(challenge.puzzle.engine, withheld)}
    return {each.pk: _WITHHELD if each.pk in hidden else each.puzzle.known_par for each in challenges}


# Results and their logs


def visible_submission(player: Player | None, pk: int) -> Submission:
    """The result, whether or not its log may be shown."""
    submissions = Submission.objects.select_related("player", "puzzle", "challenge__puzzle")
    submissions = submissions.defer("log", "puzzle__plan", "challenge__puzzle__plan")
    if not _is_reviewer(player):
        is_visible = Q(challenge=None) | Q(challenge__in=Challenge.objects.visible())
        submissions = submissions.filter(is_visible, player__is_active=True)
    if submission := submissions.filter(pk=pk).first():
        _require_contest_over(player, submission)
        return submission
    raise Refused("no_such_submission", "There is no result with this number.", 404)


def watchable_submission(player: Player | None, pk: int) -> Submission:
    submission = visible_submission(player, pk)
    require_log(player, submission)
    return submission


def require_log(player: Player | None, submission: Submission) -> None:
    if _is_reviewer(player) or (player and player.pk == submission.player_id):
        return
    if submission.puzzle.is_private and submission.moves <= (submission.puzzle.par or 0):
        raise Refused(
            "withheld", "This log is as short as the record, and stays private until that is beaten.", 403
        )
    if _is_second_try(submission):
        raise Refused("withheld", "A second try from a replay is shown only to its player.", 403)
    if submission.private_until and submission.private_until > timezone.now():
        raise Refused("withheld", "This replay opens when its race is over.", 403)
    challenge = submission.challenge
    may_still_rank = (
        challenge and is_sealed(challenge) and (player is None or _may_still_rank(challenge, [player.pk]))
    )
    if may_still_rank or _hides_logs(submission.puzzle.engine, _limited_runs_under_way(player)):
        raise Refused("withheld", "This replay opens once your own ranked attempts are over.", 403)
    if _hides_logs(submission.puzzle.engine, _withheld_puzzles()):
        raise Refused("withheld", "Solutions to this puzzle are withheld until its challenge closes.", 403)


def why_no_log(player: Player | None, submission: Submission) -> Refused | None:
    try:
        require_log(player, submission)
    except Refused as refusal:
        return refusal
    return None


def why_no_ghost(submission: Submission) -> Refused | None:
    """For its own player too, since a race makes a new run on the same start, which anyone may see."""
    if submission.time_ms is None or submission.status == Submission.Status.DISQUALIFIED:
        why = "This run was uploaded or disqualified, so it has no ghost to race."
    elif _is_second_try(submission):
        why = "A second try from a replay has no ghost to race."
    elif (trial := _trial_of(submission)) and not trial.entry.event.is_settled:
        why = "This run can be raced when its contest is over and its table is shown."
    else:
        return None
    return Refused("no_ghost", why, 404)


def may_report(player: Player | None, submission: Submission) -> bool:
    """Whether there is anything for them to report. They will have to sign in to do it."""
    is_own = player is not None and player.pk == submission.player_id
    return not is_own and submission.status != Submission.Status.DISQUALIFIED


# A challenge's page


@dataclass(frozen=True)
class PageSecrets:
    """What a challenge's own page shows and offers to one viewer."""

    spec: dict[str, Any]
    is_sealed: bool
    attempts_left: int | None
    is_in_ranked_attempt: bool
    offers_pacers: bool
    offers_ghosts: bool
    offers_sandbox: bool

    @classmethod
    def of(cls, player: Player | None, challenge: Challenge) -> "PageSecrets":
        puzzle, withheld = challenge.puzzle.engine, _withheld_puzzles()
        shows_distances = not _hides_distances(puzzle, withheld)
        return cls(
            spec=shown_spec(player, challenge),
            is_sealed=is_sealed(challenge),
            attempts_left=attempts_left(player, challenge) if challenge.is_open else None,
            is_in_ranked_attempt=is_in_ranked_attempt(player, challenge),
            offers_pacers=shows_distances,
            offers_ghosts=not _hides_logs(puzzle, withheld),
            offers_sandbox=shows_distances and not is_sealed(challenge),
        )


# Boards in a race


class View(StrEnum):
    FULL = "full"
    NUMBERS = "numbers"  # Rivals' move counts and distances, with no boards and nothing about oneself.
    LATE = "late"
    NONE = "none"


@dataclass(frozen=True)
class RaceSecrets:
    is_sealed: bool
    hides_logs: bool
    shows_distances: bool
    shows_par: bool
    is_dealt: bool
    may_still_rank: frozenset[int]  # Runners for whom a rival's board would spoil a ranked attempt.

    @classmethod
    def of(
        cls, puzzle: Puzzle, challenge: Challenge | None, runners: Collection[int], is_dealt: bool
    ) -> "RaceSecrets":
        withheld = _withheld_puzzles()
        shows_distances = not _hides_distances(puzzle, withheld)
        return cls(
            is_sealed=is_sealed(challenge),
            hides_logs=_hides_logs(puzzle, withheld),
            shows_distances=shows_distances,
            shows_par=shows_distances or _publishes_par(challenge),
            is_dealt=is_dealt,
            may_still_rank=frozenset(
                _may_still_rank(challenge, runners) if challenge and is_sealed(challenge) else ()
            ),
        )

    def spectators_view(self, is_guarded: bool, is_on: bool) -> View:
        """A runner can be a spectator too, in another window. Of a fresh deal, even an opening is worth copying."""
        if self.is_sealed or self.hides_logs:
            return View.NONE
        if is_on and self.is_dealt:
            return View.NUMBERS
        return View.LATE if is_on and is_guarded else View.FULL

    def spectators_delay_ms(self, is_guarded: bool, is_on: bool) -> float:
        seconds: float = settings.HANOI_SPECTATOR_DELAY_SECONDS if is_on and is_guarded else 0
        return seconds * 1000

    def runners_view(self, player_id: int, is_guarded_and_on: bool, has_finished: bool) -> View:
        could_copy = (is_guarded_and_on and not has_finished) or player_id in self.may_still_rank
        return View.NUMBERS if could_copy or self.hides_logs else View.FULL


def _is_reviewer(player: Player | None) -> bool:
    return player is not None and player.has_perm("play.view_submission")


def _is_second_try(submission: Submission) -> bool:
    """Its start is a position from another run, which may be of a sealed puzzle or a contest's."""
    drill = getattr(submission, "drill", None) if submission.source == Source.TRAINING else None
    return drill is not None and not drill.preset


def _trial_of(submission: Submission) -> Any:
    """None unless it was played in a contest."""
    return getattr(submission, "trial", None) if submission.source == Source.EVENT else None


def _require_contest_over(player: Player | None, submission: Submission) -> None:
    """Even without its log, a contest's result would give away its problem and a hidden table."""
    trial = _trial_of(submission)
    if trial is None or _is_reviewer(player) or (player and player.pk == submission.player_id):
        return
    event = trial.entry.event
    if not event.admits(player):
        raise Refused("withheld", "This run belongs to a group's contest.", 403)
    if not (event.is_settled or event.is_run_by(player)):
        raise Refused("withheld", "This run opens when its contest is over and its table is shown.", 403)


def _withheld_puzzles() -> list[Puzzle]:
    withholding = sql.select(Challenge, "withhold_solutions AND published AND NOT archived")
    ids = [challenge.puzzle_id for challenge in withholding if challenge.is_open]
    found = sql.select(StoredPuzzle, f"id IN {sql.marks(ids)}", *ids, without=("plan",)) if ids else []
    return [stored.engine for stored in found]


def _hides_distances(puzzle: Puzzle, withheld: list[Puzzle]) -> bool:
    """Any start counts: a hint one move in would give the rest away."""
    return any(same_rules_and_goal(puzzle, secret) for secret in withheld)


def _hides_logs(puzzle: Puzzle, withheld: list[Puzzle]) -> bool:
    return any(same_puzzle(puzzle, secret) for secret in withheld)


def _publishes_par(challenge: Challenge | None) -> bool:
    return challenge is not None and not challenge.is_custom


def _spent_attempts(challenge: Challenge) -> QuerySet[Attempt]:
    """An edit gives back those that it ended, and those at the puzzle that it replaced."""
    return challenge.attempts.filter(puzzle=challenge.puzzle_id).exclude(end_reason=Ending.CHANGED)


def _limited_runs_under_way(player: Player | None) -> list[Puzzle]:
    """The puzzles on which one of their few ranked attempts is running."""
    if player is None:
        return []
    limited = player.attempts.under_way().filter(is_ranked=True, challenge__attempt_limit__isnull=False)
    return [puzzle_of(config) for config in limited.values_list("puzzle__config", flat=True)]


def _may_still_rank(challenge: Challenge, player_ids: Collection[int]) -> set[int]:
    """Those who have an attempt left, or a ranked one under way."""
    running = Count("pk", filter=Q(is_ranked=True, status=Attempt.Status.PLAYING))
    spent = _spent_attempts(challenge).filter(player__in=player_ids).values("player")
    counted = spent.annotate(spent=Count("pk"), running=running)
    done = counted.filter(spent__gte=challenge.attempt_limit, running=0).values_list("player", flat=True)
    return set(player_ids) - set(done)
