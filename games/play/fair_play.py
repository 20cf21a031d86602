"""Timing that no person produces."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, pstdev

from django.conf import settings

_FEWEST_FOR_PACE = 5
_FEWEST_FOR_RHYTHM = 20


def suspicion(times: Sequence[int]) -> str:
    """Why a run is held for review, in words for its player; empty if it is not."""
    # Over the whole run, so that a burst of moves after lag costs nothing.
    pace = len(times) * 1000 / max(times[-1], 1)
    if len(times) >= _FEWEST_FOR_PACE and pace > settings.HANOI_MAX_HUMAN_PACE:
        return (
            f"It averaged {pace:.0f} moves a second, and people stay under {settings.HANOI_MAX_HUMAN_PACE:g}."
        )
    gaps = [later - earlier for earlier, later in pairwise(times)]
    if len(gaps) >= _FEWEST_FOR_RHYTHM and pstdev(gaps) < settings.HANOI_MIN_HUMAN_JITTER * fmean(gaps):
        return "Its moves came at intervals as even as a machine's."
    return ""
