"""What a curator may save. The admin form and the import both come through here."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.utils import timezone

from games.common.refusals import Refused
from games.common.transactions import exclusively
from games.common.workers import quick
from games.hanoi.moves import MAX_MOVES

from . import signals
from .catalogue import CUSTOM_PREFIX, DAILY_PREFIX, daily_fields
from .judging import judge
from .models import Challenge, StoredPuzzle

LOCKED = ("puzzle_id", "move_limit", "time_limit", "attempt_limit", "day")
_EDITABLE = [field.attname for field in Challenge._meta.concrete_fields if not field.primary_key]
_LOCKED_MESSAGE = "The rules are locked, because the challenge has results. Copy it as new instead."


def replayed_solution(stored: StoredPuzzle, log: bytes) -> bytes:
    """Its packed moves. This waits for a job process."""
    verdict = quick.run(judge, stored.engine, log, False, None, None)
    if verdict.status != "solved":
        raise ValidationError({"solution": verdict.message})
    return verdict.packed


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


def save_challenge(challenge: Challenge) -> None:
    save_challenges([challenge])


@exclusively()
def save_challenges(challenges: Sequence[Challenge]) -> None:
    """All or none, in a few statements however many there are."""
    before = Challenge.objects.in_bulk([challenge.pk for challenge in challenges if challenge.pk])
    pairs = [(before[challenge.pk], challenge) for challenge in challenges if challenge.pk in before]
    edits = [(old, new) for old, new in pairs if _differing(old, new, _EDITABLE)]
    with_new_rules = [new.pk for old, new in edits if _differing(old, new, LOCKED)]
    # A result may have come since they were checked.
    if Challenge.objects.filter(pk__in=with_new_rules, submissions__isnull=False).exists():
        raise Refused("locked", _LOCKED_MESSAGE)
    Challenge.objects.bulk_create(challenge for challenge in challenges if challenge.pk not in before)
    Challenge.objects.bulk_create(
        [new for _, new in edits], update_conflicts=True, unique_fields=["pk"], update_fields=_EDITABLE
    )
    for old, new in edits:
        if new.pk in with_new_rules or old.is_visible != new.is_visible:
            signals.rules_changed.send(Challenge, challenge=new)
        if old.withhold_solutions != new.withhold_solutions:
            signals.secrecy_changed.send(Challenge, challenge=new)
        if _differing(old, new, ("points", "published", "puzzle_id")):
            signals.scoring_changed.send(Challenge, challenge=new)


def delete_challenge(challenge: Challenge) -> None:
    challenge.published = False
    save_challenge(challenge)  # Ends its attempts, and takes its points out of the standings.
    with exclusively():
        challenge.delete()


def _is_generated(slug: str) -> bool:
    rest = slug.partition("-")[2]
    return len(rest) in (10, 20) and not rest.strip("0123456789abcdef-")


def _differing(old: Challenge, new: Challenge, names: Iterable[str]) -> list[str]:
    return [name for name in names if getattr(old, name) != getattr(new, name)]


def _check_unchanged(challenge: Challenge) -> None:
    if changed := _differing(Challenge.objects.get(pk=challenge.pk), challenge, LOCKED):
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
