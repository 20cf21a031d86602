"""Figures, each beside its target."""

import gc
import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

_SIGNS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, "==": operator.eq}
missed: list[str] = []


def figure(name: str, value: float, unit: str = "", sign: str = "", target: float = 0) -> None:
    verdict = ""
    if sign:
        is_met = _SIGNS[sign](value, target)
        verdict = f"  target {sign} {target:g}: {'met' if is_met else 'MISSED'}"
        if not is_met:
            missed.append(name)
    print(
        f"  {name}: {value:,.{0 if value >= 100 or value == int(value) else 2}f} {unit}{verdict}", flush=True
    )


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


@contextmanager
def without_own_pauses() -> Iterator[None]:
    """While this process times a server: its own garbage collections would count as the server's delay."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
