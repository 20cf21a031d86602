"""Running an arena: whoever is free is seated again."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from games.common import sql
from games.common.refusals import Refused
from games.common.transactions import locked
from games.play.models import Attempt, Ending
from games.races.models import Seat

from . import entering, pairing, problems, recounting, seating
from .changes import entrants_lock, table_lock
from .models import Entry, Event, Problem, Runner

REST = timedelta(seconds=1.5)  # To see one's result.


def seat_the_free(event: Event) -> None:
    now, racing = timezone.now(), seating.racing_players()
    playing = event.entries.filter(counts=True, is_paused=False, seen_at__gte=entering.here_since())
    here = list(playing.values_list("pk", "player", "free_since"))
    ids = [pk for pk, player, since in here if player not in racing and since + REST <= now]
    if len(ids) < 2:
        return
    free = {entry.pk: entry for entry in event.entries.filter(pk__in=ids).select_related("player")}
    rivals = _last_rivals(list(free.values()))
    waiting = [
        pairing.Free(pk, entry.score, (now - entry.free_since - REST).total_seconds(), rivals[pk])
        for pk, entry in free.items()
    ]
    playlist = problems.listed(event)
    for group in pairing.groups_of(waiting, event.heat_size, others_may_come=len(here) > len(free)):
        entries = [free[each.id] for each in group]
        _seat(event, entries, playlist[max(len(entry.cells) for entry in entries) % len(playlist)])


def seat_over(entry: Entry, seat: Seat, attempt: Attempt) -> None:
    """Someone who let a whole race go by without a move has gone, though their page is open."""
    with locked(table_lock(entry.event_id)):
        has_gone = attempt.end_reason == Ending.TIME_LIMIT and not attempt.move_count
        freeing = "UPDATE events_entry SET free_since = %s, is_paused = (is_paused OR %s) WHERE id = %s"
        sql.execute(freeing, timezone.now(), has_gone, entry.pk)
        recounting.add_arena_race(entry.event_id, seat.race_id)


def _seat(event: Event, entries: list[Entry], problem: Problem) -> None:
    puzzle = seating.next_puzzle(event, problem)
    try:
        with locked(entrants_lock(event.pk)):
            # Another process may have seated them since they were read, or they may have paused.
            still = Entry.objects.filter(pk__in=[entry.pk for entry in entries], counts=True, is_paused=False)
            now = timezone.now()
            if still.filter(free_since__lte=now - REST, event__ends_at__gt=now).count() == len(entries):
                seating.seat(event, entries, problem, puzzle)
    except Refused as refusal:
        if refusal.code != "already_racing":
            raise


def _last_rivals(entries: list[Entry]) -> dict[int, frozenset[int]]:
    last_race = {entry.pk: entry.cells[-1][0] if entry.cells else 0 for entry in entries}
    runners = defaultdict(set)
    for race_id, entry_id in Runner.objects.filter(race__in=last_race.values()).values_list("race", "entry"):
        runners[race_id].add(entry_id)
    return {pk: frozenset(runners[race_id] - {pk}) for pk, race_id in last_race.items()}
