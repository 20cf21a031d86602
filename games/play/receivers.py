from typing import Any

from django.dispatch import receiver

from games.puzzles.models import Challenge
from games.puzzles.signals import rules_changed

from . import endings


@receiver(rules_changed)
def void_attempts(challenge: Challenge, **kwargs: Any) -> None:
    for pk in challenge.attempts.under_way().values_list("pk", flat=True):
        endings.void(pk)
