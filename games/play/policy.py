"""Who may see a start, a log, a distance or a board, and whose runs rank.

Pages, routes and sockets ask here, and decide nothing themselves.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.utils import timezone

from games.accounts.models import Player
from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.hanoi.describe import spec_of
from games.hanoi.positions import stacked_on
from games.puzzles.models import Challenge, Par, StoredPuzzle

from .models import Source, Submission

# Ranking


def attempts_left(player: Player | None, challenge: Challenge) -> int | None:
    """Ranked attempts, where they are limited."""
    if challenge.attempt_limit is None:
        return None
    spent = player.attempts.filter(challenge=challenge).count() if player else 0
    return max(challenge.attempt_limit - spent, 0)


def would_rank(player: Player, challenge: Challenge, source: Source) -> bool:
    """Whether a run that began now would count on the challenge's leaderboards."""
    if not challenge.is_open or challenge.attempt_limit is None:
        return challenge.is_open
    if player.is_guest:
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


# Distances: a par, a hint, a pacer and an analysis all come from the solver.


def may_see_distances(puzzle: Puzzle) -> bool:
    """Any start counts: a hint one move in would give the rest away."""
    return _family(puzzle) not in map(_family, _withheld_puzzles())


def require_distances(puzzle: Puzzle) -> None:
    if not may_see_distances(puzzle):
        raise Refused(
            "withheld", "Solutions to this puzzle are withheld while a challenge on it is open.", 403
        )


def shown_par(puzzle: StoredPuzzle, challenge: Challenge | None) -> Par:
    return puzzle.known_par


def shown_pars(challenges: Iterable[Challenge]) -> dict[int, Par]:
    return {challenge.pk: challenge.puzzle.known_par for challenge in challenges}


# Results and their logs


def visible_submission(player: Player | None, pk: int) -> Submission:
    """The result, whether or not its log may be shown."""
    submissions = Submission.objects.select_related("player", "puzzle", "challenge__puzzle")
    submissions = submissions.defer("log", "puzzle__plan", "challenge__puzzle__plan")
    if not _is_reviewer(player):
        submissions = submissions.filter(challenge__in=Challenge.objects.visible(), player__is_active=True)
    if submission := submissions.filter(pk=pk).first():
        return submission
    raise Refused("no_such_submission", "There is no result with this number.", 404)


def watchable_submission(player: Player | None, pk: int) -> Submission:
    submission = visible_submission(player, pk)
    require_log(player, submission)
    return submission


def require_log(player: Player | None, submission: Submission) -> None:
    if _is_reviewer(player) or (player and player.pk == submission.player_id):
        return
    if submission.private_until and submission.private_until > timezone.now():
        raise Refused("withheld", "This replay opens when its race is over.", 403)
    if is_sealed(submission.challenge) and attempts_left(player, submission.challenge):
        raise Refused("withheld", "This replay opens once you have used your own attempts.", 403)
    if are_logs_withheld(submission.puzzle.engine):
        raise Refused("withheld", "Solutions to this puzzle are withheld until its challenge closes.", 403)


def are_logs_withheld(puzzle: Puzzle) -> bool:
    return not may_see_distances(puzzle)


# A challenge's page


@dataclass(frozen=True)
class PageSecrets:
    """What a challenge's own page shows and offers to one viewer."""

    spec: dict[str, Any]
    is_sealed: bool
    attempts_left: int | None
    offers_pacers: bool
    offers_ghosts: bool
    offers_sandbox: bool

    @classmethod
    def of(cls, player: Player | None, challenge: Challenge) -> "PageSecrets":
        shows_distances = may_see_distances(challenge.puzzle.engine)
        return cls(
            spec=shown_spec(player, challenge),
            is_sealed=is_sealed(challenge),
            attempts_left=attempts_left(player, challenge) if challenge.is_open else None,
            offers_pacers=shows_distances,
            offers_ghosts=shows_distances,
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
    are_logs_withheld: bool
    shows_distances: bool

    @classmethod
    def of(cls, puzzle: Puzzle, challenge: Challenge | None, runners: Collection[int]) -> "RaceSecrets":
        return cls(is_sealed(challenge), are_logs_withheld(puzzle), may_see_distances(puzzle))

    def spectators_view(self, is_rated_and_on: bool) -> View:
        if self.is_sealed or self.are_logs_withheld:
            return View.NONE
        return View.LATE if is_rated_and_on else View.FULL

    def runners_view(self, player_id: int, is_rated_and_on: bool, has_finished: bool) -> View:
        could_copy = is_rated_and_on and not has_finished
        return View.NUMBERS if could_copy or self.are_logs_withheld else View.FULL


def _is_reviewer(player: Player | None) -> bool:
    return player is not None and player.has_perm("play.view_submission")


def _withheld_puzzles() -> list[Puzzle]:
    withholding = Challenge.objects.open().filter(withhold_solutions=True).order_by()
    return [Puzzle.undealt(config) for config in withholding.values_list("puzzle__config", flat=True)]


def _family(puzzle: Puzzle) -> Puzzle:
    return puzzle.starting_from(stacked_on(puzzle.settings, puzzle.rules.starts))
