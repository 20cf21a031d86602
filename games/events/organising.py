"""Making an event, and changing it as a whole. Callers have checked who asks."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.accounts.allowances import player_key, spend
from games.accounts.auth import require_organiser
from games.accounts.models import Player
from games.common import codes
from games.common.refusals import Refused
from games.common.transactions import locked

from . import deadlines, problems, recounting
from .changes import changing
from .models import Event, Problem
from .problems import Wanted

LONGEST = timedelta(days=366)
# What an organiser sets. Those of the second kind are fixed once the event has started.
ALWAYS_EDITABLE = ("title", "description", "visibility", "group", "allows_guests", "hides_table")
RULES = ("starts_at", "mode", "attempt_limit", "window_minutes", "heat_size", "best_of")
WHILE_ON = ("ends_at", "freeze_minutes", "no_show_seconds")
_CONTEST_ONLY = ("attempt_limit", "window_minutes", "freeze_minutes", "hides_table")


def editable_fields(event: Event) -> tuple[str, ...]:
    state = event.state
    return ALWAYS_EDITABLE + (WHILE_ON if state != "over" else ()) + (RULES if state == "coming" else ())


def create(organiser: Player, event: Event, wanted: Sequence[Wanted], entrants: int) -> Event:
    """From an event that is not saved yet."""
    require_organiser(organiser)
    _check(organiser, event)
    _require_future_end(event)
    prepared = problems.prepare(event, wanted, _expected(event, entrants), player_key(organiser))
    with locked():
        spend("events", player_key(organiser))
        event.organiser = organiser
        return save_new(event, prepared)


def save_new(event: Event, prepared: list[Problem]) -> Event:
    while not event.code or Event.objects.filter(code=event.code).exists():
        event.code = codes.new_code(codes.EVENT_LENGTH)
    event.closes_at = event.ends_at
    _plan_freeze(event)
    event.save()
    _replace_problems(event, prepared)
    return event


def edit(organiser: Player, edited: Event, wanted: Sequence[Wanted] | None, entrants: int) -> None:
    """`wanted` is None once the problems are fixed."""
    _check(organiser, edited)
    payer = player_key(organiser)
    prepared = (
        problems.prepare(edited, wanted, _expected(edited, entrants), payer) if wanted is not None else None
    )
    with changing(edited.pk) as event:
        if prepared and event.state != "coming":
            raise Refused(
                "not_now", "The event has started, so its puzzles and rules are fixed. Edit it again."
            )
        if edited.group_id != event.group_id and event.entries.exists():
            raise Refused("not_now", "People have joined, so its group can't be changed.")
        old_end = event.ends_at
        for name in editable_fields(event):
            setattr(event, name, getattr(edited, name))
        if event.ends_at != old_end:
            _require_future_end(event)
        if event.visibility != Event.Visibility.PUBLIC:
            event.is_featured = False
        if prepared:
            _replace_problems(event, prepared)
        _retime(event)


def start_now(event_id: int) -> None:
    """A contest keeps its end, and the others their length."""
    with changing(event_id) as event:
        if event.state == "coming":
            early = event.starts_at - timezone.now()
            event.starts_at -= early
            event.ends_at -= timedelta() if event.is_contest else early
            _retime(event)


def add_time(event_id: int, minutes: int) -> None:
    with changing(event_id) as event:
        _require_not_over(event)
        event.ends_at = max(event.ends_at, timezone.now()) + timedelta(minutes=minutes)
        _check_length(event)
        _retime(event)


def end_now(event_id: int) -> None:
    with changing(event_id) as event:
        if event.state == "coming":
            raise Refused("not_now", "It has not started. You can cancel it instead.")
        if event.state == "on":
            event.ends_at = min(event.ends_at, timezone.now())
            event.entries.update(extra_minutes=0)
            if not event.is_frozen:
                event.freeze_minutes = None
            _retime(event)


def cancel(event_id: int) -> None:
    with changing(event_id) as event:
        if event.state != "coming":
            raise Refused("not_now", "It has started, so its results stay. You can end it instead.")
        event.delete()


def post_notice(event_id: int, text: str) -> None:
    with changing(event_id) as event:
        event.notice = text
        event.save()


def lift_freeze(event_id: int, *, whole: bool) -> None:
    """From the lowest row that is still frozen, or from all of them."""
    with changing(event_id) as event:
        if event.state != "over":
            raise Refused("not_now", "The freeze can be lifted once the contest is over.")
        frozen = event.entries.filter(counts=True, is_revealed=False)
        lowest = frozen.order_by("shown_score", "-shown_tiebreak", "-number").first()
        if lowest and not whole:
            frozen.filter(pk=lowest.pk).update(is_revealed=True)
        if whole or not frozen.exists():
            event.freezes_at = None
            event.save()
        recounting.recount(event.pk)


def curate(event_id: int, *, is_featured: bool, repeats: str, is_listed: bool) -> None:
    with changing(event_id) as event:
        if event.visibility != Event.Visibility.PUBLIC:
            raise Refused("not_public", "Only a public event can be featured or repeated.")
        if repeats and event.is_invitational:
            raise Refused("not_now", "A knockout that was seeded from elsewhere can't repeat.")
        event.is_featured, event.repeats = (is_featured, repeats) if is_listed else (False, "")
        event.visibility = Event.Visibility.PUBLIC if is_listed else Event.Visibility.UNLISTED
        event.save()


def _check(organiser: Player, event: Event) -> None:
    _check_length(event)
    if (event.visibility == Event.Visibility.GROUP) != (event.group is not None):
        raise Refused("bad_group", "An event has a group if, and only if, its visibility is `group`.", 422)
    if event.group and not event.group.is_run_by(organiser):
        raise Refused("not_organiser", "Only a group's organisers set its events.", 403)
    if event.group and event.allows_guests:
        raise Refused("bad_group", "A group's event is for its members, so it can't let guests in.", 422)
    if not event.is_contest and (given := [name for name in _CONTEST_ONLY if getattr(event, name)]):
        raise Refused("bad_request", f"`{given[0]}` is only for a contest.", 422)
    if event.attempt_limit and event.mode == Event.Mode.OPEN:
        raise Refused("bad_request", "An attempt limit is only for a live contest.", 422)


def _check_length(event: Event) -> None:
    if not timedelta() < event.ends_at - event.starts_at <= LONGEST:
        raise Refused("bad_times", "An event ends after it starts, and within a year of that.", 422)


def _require_future_end(event: Event) -> None:
    if event.ends_at <= timezone.now():
        raise Refused("bad_times", "The end is in the past.", 422)


def _require_not_over(event: Event) -> None:
    if event.state == "over":
        raise Refused("not_now", "This event is over.")


def _expected(event: Event, entrants: int) -> int:
    return max(entrants, event.group.member_count() if event.group else 0)


def _replace_problems(event: Event, prepared: list[Problem]) -> None:
    event.problems.all().delete()
    for problem in prepared:
        problem.event = event
    Problem.objects.bulk_create(prepared)


def _retime(event: Event) -> None:
    if event.finished_at is None:
        _plan_freeze(event)
    deadlines.settle(event)
    recounting.recount(event.pk)


def _plan_freeze(event: Event) -> None:
    """A table that has frozen stays so when time is added, and what has been shown is never hidden again."""
    if not event.freeze_minutes:
        event.freezes_at = None
    elif not event.is_frozen and event.ends_at > timezone.now():
        planned = event.ends_at - timedelta(minutes=event.freeze_minutes)
        event.freezes_at = max(planned, event.starts_at, timezone.now())
