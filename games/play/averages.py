from collections.abc import Sequence
from statistics import fmean


def average_of(count: int, times: Sequence[int]) -> int | None:
    """Of the last `count`, without the best and the worst, as speed cubers reckon it."""
    return round(fmean(sorted(times[-count:])[1:-1])) if len(times) >= count else None
