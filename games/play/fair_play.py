"""Timing that no person produces."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, pstdev

from django.conf import settings

from .models import Submission

Reason = Submission.Reason

_FEWEST_FOR_PACE = 5
_FEWEST_FOR_RHYTHM = 20
_EXPLANATIONS: dict[str, str] = {
    Reason.TOO_FAST: "It averaged {pace:.0f} moves a second, which is more than people manage.",
    Reason.TOO_EVEN: "Its moves came at intervals as even as a machine's.",
    Reason.BEATS_PROOF: "It is shorter than a proven par, which means a bug here. The admins have been told.",
    Reason.BAD_LOG: "Its stored log does not replay.",
}


def suspicion(times: Sequence[int]) -> Reason | None:
    """Why a run is held for review, if it is."""
    if len(times) < _FEWEST_FOR_PACE:
        return None
    # Over the whole run, so that a burst of moves after lag costs nothing.
    pace = _pace(len(times), times[-1])
    if pace > settings.HANOI_MAX_HUMAN_PACE:
        return Reason.TOO_FAST
    gaps = [later - earlier for earlier, later in pairwise(times)]
    if len(gaps) >= _FEWEST_FOR_RHYTHM and pstdev(gaps) < settings.HANOI_MIN_HUMAN_JITTER * fmean(gaps):
        return Reason.TOO_EVEN
    return None


def explanation(submission: Submission) -> str:
    """Its `reason`, in words for its player."""
    sentence = _EXPLANATIONS.get(submission.reason, "")
    return sentence.format(pace=_pace(submission.moves, submission.time_ms or 0))


def _pace(moves: int, ms: int) -> float:
    return moves * 1000 / max(ms, 1)
