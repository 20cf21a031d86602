"""Keeping an event's table true to its trials and races."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.common import sql
from games.common.transactions import locked
from games.realtime.hub import hub

from . import arena_scores, bracket, contest_scores
from .changes import table_lock
from .models import Entry, Event, Runner, Trial
from .news import event_topic
from .race_results import results_of

_DERIVED = ("score", "tiebreak", "cells", "shown_score", "shown_tiebreak", "shown_cells")


def recount(event_id: int) -> list[Entry]:
    """The whole table. Returns the entries that changed."""
    with locked(table_lock(event_id)):
        event = sql.get(Event, event_id)
        entries = list(event.entries.select_related("player").order_by("number"))
        recounted = [entry for entry in entries if entry.counts != _counts(entry)]
        for entry in recounted:
            entry.counts = not entry.counts
            sql.save(entry, "counts")
        with saving_changes(event_id, entries) as changed:
            if event.kind == Event.Kind.KNOCKOUT:
                bracket.score(bracket.read_bracket(event, entries), entries)
            else:
                (contest_scores if event.is_contest else arena_scores).score(event, entries)
        hub.announce(event_topic(event_id))
    return recounted + changed


def add_trial(trial: Trial) -> None:
    """Call with the table locked. Only its entrant's row changes, unless it lowers the par."""
    event_id = trial.entry.event_id
    if (trial.moves or 0) < trial.problem.par:
        recount(event_id)
        return
    with saving_changes(event_id, entries := [sql.get(Entry, trial.entry_id)]):
        contest_scores.score(sql.get(Event, event_id), entries)


def add_arena_race(event_id: int, race_id: int) -> None:
    """Call with the table locked."""
    runners = Runner.objects.filter(race=race_id)
    entries = sql.select(Entry, "id IN (SELECT entry_id FROM events_runner WHERE race_id = %s)", race_id)
    with saving_changes(event_id, entries):
        arena_scores.add_races(entries, results_of(runners))


@contextmanager
def saving_changes(event_id: int, entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Gives a list, which afterwards holds the entries that changed."""
    before = [_derived(entry) for entry in entries]
    changed: list[Entry] = []
    yield changed
    changed += [entry for entry, was in zip(entries, before, strict=True) if _derived(entry) != was]
    for entry in changed:
        sql.save(entry, *_DERIVED)
    if changed:
        hub.announce(event_topic(event_id))


def rebuild() -> list[str]:
    """Every table again, and what differed. Call inside `exclusively`, once the races are placed."""
    differences = []
    trials = Trial.objects.filter(submission__isnull=False).select_related("submission")
    for trial in trials.defer("submission__log", "submission__times"):
        before = trial.moves, trial.time_ms, trial.review
        trial.follow_submission()
        if (trial.moves, trial.time_ms, trial.review) != before:
            trial.save()
            differences.append(f"result of trial {trial.pk}")
    for pk, code in Event.objects.values_list("pk", "code"):
        differences += sorted({f"event {code}: entry {entry.pk}" for entry in recount(pk)})
    return differences


def _counts(entry: Entry) -> bool:
    return entry.status == Entry.Status.ENTERED and (entry.player is None or entry.player.is_active)


def _derived(entry: Entry) -> list[object]:
    return [getattr(entry, name) for name in _DERIVED]
