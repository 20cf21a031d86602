"""Running a knockout: the draw, each heat's races, and forfeits."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from games.common import sql
from games.common.refusals import Refused
from games.common.transactions import locked
from games.races import finishing
from games.races.models import FINISHED, Race, Seat
from games.races.skill import Skill
from games.realtime.hub import hub

from . import bracket, entering, problems, recounting, seating
from .bracket import Match
from .changes import changing, entrants_lock, table_lock
from .models import Entry, Event, Heat
from .news import event_topic

REST = timedelta(seconds=4)  # Between races.
STRAGGLERS = timedelta(seconds=20)  # So long a race goes on after it has been won.


def advance(event: Event, may_forfeit: bool) -> bool:
    """Whether its final is decided."""
    if not event.heats.exists():
        _draw(event.pk)
    _stop_stragglers(event)
    with locked(entrants_lock(event.pk), table_lock(event.pk)):
        entries = list(event.entries.select_related("player"))
        rounds = bracket.read_bracket(event, entries)
        with recounting.saving_changes(event.pk, entries):
            bracket.score(rounds, entries)
        by_id, racing = {entry.pk: entry for entry in entries}, seating.racing_players()
        matches = [match for matches in rounds for match in matches]
        ready = [match for match in matches if _call(event, match, by_id, racing, may_forfeit)]
    playlist = problems.listed(event) if ready else []
    for match in ready:
        problem = playlist[(match.heat.round - 1 + len(match.results)) % len(playlist)]
        puzzle = seating.next_puzzle(event, problem)
        try:
            with locked(entrants_lock(event.pk)):
                if _claim(event, match):
                    seating.seat(event, [by_id[pk] for pk in match.contenders], problem, puzzle, match.heat)
        except Refused as refusal:
            if refusal.code != "already_racing":
                raise
    return bool(rounds) and rounds[-1][0].is_decided


def _draw(event_id: int) -> None:
    """It waits for two entrants. Those who were not seeded from elsewhere go by their best rating."""
    if Entry.objects.filter(event=event_id, counts=True).count() < 2:
        return
    with changing(event_id) as event:
        if event.heats.exists():
            return
        rated = event.entries.filter(counts=True).annotate(
            skill=Max("player__ratings__mu", default=Skill().mu)
        )
        entries = list(
            rated.order_by("number") if event.is_invitational else rated.order_by("-skill", "number")
        )
        for seed, entry in enumerate(entries, 1):
            entry.seed = seed
            sql.save(entry, "seed")
        count, number = len(bracket.first_heats(len(entries), event.heat_size)), 1
        while count:
            Heat.objects.bulk_create(Heat(event=event, round=number, position=n) for n in range(count))
            count, number = count // event.heat_size, number + 1


def _call(event: Event, match: Match, entries: dict[int, Entry], racing: set[int], may_forfeit: bool) -> bool:
    """Whether its next race can start. Whoever has withdrawn, or is still missing after the wait, forfeits."""
    heat, now = match.heat, timezone.now()
    if match.is_due != (heat.waiting_since is not None):
        heat.waiting_since = now if match.is_due else None
        sql.save(heat, "waiting_since")
        hub.announce(event_topic(event.pk))
    if heat.waiting_since is None or now < heat.waiting_since + REST:
        return False
    contenders = [entries[pk] for pk in match.contenders]
    missing = [entry for entry in contenders if not entering.is_here(entry) or entry.player_id in racing]
    is_late = may_forfeit and now >= heat.waiting_since + timedelta(seconds=event.no_show_seconds)
    if forfeits := [entry.pk for entry in contenders if entry.is_paused or (is_late and entry in missing)]:
        heat.lineup, heat.forfeits = match.lineup, heat.forfeits + forfeits
        sql.save(heat, "lineup", "forfeits")
        hub.announce(event_topic(event.pk))
    return not (missing or forfeits)


def _claim(event: Event, match: Match) -> bool:
    """False if another process has started this race, or the organiser has changed something meanwhile."""
    counted = event.entries.filter(pk__in=match.contenders, counts=True, event__ends_at__gt=timezone.now())
    heat = Heat.objects.filter(pk=match.heat.pk, waiting_since=match.heat.waiting_since)
    return counted.count() == len(match.contenders) and bool(
        heat.update(lineup=match.lineup, waiting_since=None)
    )


def _stop_stragglers(event: Event) -> None:
    won = Seat.objects.filter(
        runner__entry__event=event, race__finished_at=None, outcome=FINISHED, review="accepted"
    )
    late: set[Race] = {
        seat.race
        for seat in won.select_related("race")
        if seat.race.starts_at + timedelta(milliseconds=seat.time_ms or 0) + STRAGGLERS < timezone.now()
    }
    for race in late:
        finishing.call_off(race)
