"""What a curator may save. The admin form and the import both come through here."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from games.common.refusals import Refused
from games.common.transactions import serialized
from games.common.workers import quick
from games.hanoi.moves import MAX_MOVES

from . import par, signals
from .catalogue import CUSTOM_PREFIX, DAILY_PREFIX, daily_fields
from .judging import judge
from .models import Challenge, StoredPuzzle

LOCKED = ("puzzle_id", "move_limit", "time_limit", "attempt_limit", "day")
_LOCKED_MESSAGE = "The rules are locked, because the challenge has results. Copy it as new instead."


def attach_solution(stored: StoredPuzzle, log: bytes) -> None:
    verdict = quick.run(judge, stored.engine, log, False, None, None)
    if verdict.status != "solved":
        raise ValidationError({"solution": verdict.message})
    par.offer_solution(stored, verdict.packed, None)


def settle_and_check(challenge: Challenge) -> None:
    """Fill in what a daily implies, and raise a ValidationError by key. `config` stands for the puzzle."""
    if challenge.day:
        for name, value in daily_fields(challenge.day).items():
            setattr(challenge, name, value)
        if Challenge.objects.filter(slug=challenge.slug).exclude(pk=challenge.pk).exists():
            raise ValidationError({"day": "That day has its daily already. Edit that one."})
    elif challenge.slug.startswith((CUSTOM_PREFIX, DAILY_PREFIX)) and _is_generated(challenge.slug):
        raise ValidationError({"slug": "Slugs of this form are kept for custom puzzles and dailies."})
    if challenge.opens_at and challenge.closes_at and challenge.closes_at <= challenge.opens_at:
        raise ValidationError({"closes_at": "It must close after it opens."})
    if challenge.pk and challenge.has_results():
        _check_unchanged(challenge)
    if challenge.published:
        _check_publishable(challenge)


@serialized()
def save_challenge(challenge: Challenge) -> None:
    has_new_rules = bool(_changed_rules(challenge))
    # A result may have come since it was checked.
    if has_new_rules and challenge.has_results():
        raise Refused("locked", _LOCKED_MESSAGE)
    was_visible = Challenge.objects.visible().filter(pk=challenge.pk).exists()
    challenge.save()
    if has_new_rules or was_visible != challenge.is_visible:
        signals.rules_changed.send(Challenge, challenge=challenge)
    signals.scoring_changed.send(Challenge, challenge=challenge)


@serialized()
def delete_challenge(challenge: Challenge) -> None:
    challenge.published = False
    save_challenge(challenge)  # Ends its attempts, and takes its points out of the standings.
    challenge.delete()


def _is_generated(slug: str) -> bool:
    rest = slug.partition("-")[2]
    return len(rest) in (10, 20) and not rest.strip("0123456789abcdef-")


def _changed_rules(challenge: Challenge) -> list[str]:
    saved = Challenge.objects.filter(pk=challenge.pk).first()
    return [name for name in LOCKED if saved and getattr(saved, name) != getattr(challenge, name)]


def _check_unchanged(challenge: Challenge) -> None:
    if changed := _changed_rules(challenge):
        raise ValidationError({"config" if changed[0] == "puzzle_id" else changed[0]: _LOCKED_MESSAGE})
    if challenge.opens_at and challenge.opens_at > timezone.now():
        raise ValidationError({"opens_at": "It has results, so it has opened already."})


def _check_publishable(challenge: Challenge) -> None:
    stored = challenge.puzzle
    if stored.status == "unsolvable":
        raise ValidationError({"config": "This puzzle has no solution, so it can't be published."})
    if stored.par is None:
        why = "Par is still being worked out" if stored.is_pending else "No solution is known"
        raise ValidationError({"config": f"{why}. Save it as a draft for now, or attach a solution."})
    if stored.par > MAX_MOVES:
        message = f"The best known solution has {stored.par:,} moves, past the log limit of {MAX_MOVES:,}."
        raise ValidationError({"config": message})
    if challenge.move_limit and challenge.move_limit < stored.par:
        raise ValidationError({"move_limit": f"No known solution fits: par is {stored.par:,}."})
