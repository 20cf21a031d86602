"""Events for tests, made and played through the same services that the site uses."""

from datetime import timedelta
from io import BytesIO

from django.db.models import F
from django.utils import timezone

from games.events import clockwork, contest, entering, organising, problems
from games.events.models import Entry, Event, Heat, Trial
from games.events.problems import Wanted
from games.events.standings import Standings
from games.hanoi.moves import write_log
from games.play import uploads
from games.play.attempts import Asking
from games.play.models import Attempt
from tests.factories import new_player, play_out, solution

SCRAMBLE = {"disks": 4, "random": True}


def new_event(kind="contest", puzzles=({"disks": 3},), organiser=None, starts_in=-1, minutes=60, **fields):
    starts_at = timezone.now() + timedelta(minutes=starts_in)
    event = Event(
        kind=kind,
        title="Evening",
        starts_at=starts_at,
        ends_at=starts_at + timedelta(minutes=minutes),
        **fields,
    )
    return organising.create(organiser or new_player(), event, [Wanted(each, 100) for each in puzzles], 1)


def entered(event, count=1):
    """New entrants, who are there to race."""
    entries = [entering.join(new_player(), event.pk) for _ in range(count)]
    entering.arrive(event.pk, [entry.pk for entry in entries])
    return entries


def fresh(event):
    return Event.objects.get(pk=event.pk)


def log_for(entry, number=1, wasted=0):
    puzzle = problems.puzzle_for(problems.find_problem(entry.event, number), entry)
    return write_log(solution(puzzle.engine, wasted))


def hand_in(entry, number=1, wasted=0):
    upload = uploads.Upload(BytesIO(log_for(entry, number, wasted).encode()))
    return contest.submit(entry.player, fresh(entry.event), number, upload)[1]


def play(entry, number=1, wasted=0, ms=30_000):
    attempt = contest.begin_attempt(entry.player, entry.event.code, number, Asking())
    Attempt.objects.filter(pk=attempt.pk).update(starts_at=timezone.now() - timedelta(milliseconds=ms))
    return play_out(attempt.pk, wasted, ms)


def pass_time(event, **length):
    """Move everything about the event into the past, except when its entrants were last seen."""
    times = {
        Event.objects.filter(pk=event.pk): ("starts_at", "ends_at", "closes_at", "freezes_at"),
        Entry.objects.filter(event=event): ("began_at", "ends_at", "free_since"),
        Heat.objects.filter(event=event): ("waiting_since",),
        Trial.objects.filter(entry__event=event): ("solved_at",),
    }
    for rows, names in times.items():
        rows.update(**{name: F(name) - timedelta(**length) for name in names})


def tick(event, seconds=5):
    """Two ticks, that long apart."""
    clockwork.tick(), pass_time(event, seconds=seconds), clockwork.tick()


def races_under_way(event):
    """For each, the attempts of those who are still racing, by entry."""
    races = {}
    seats = Attempt.objects.filter(seat__runner__entry__event=event, seat__is_racing=True).order_by("pk")
    for race, entry, attempt in seats.values_list("seat__race", "seat__runner__entry", "pk"):
        races.setdefault(race, {})[entry] = attempt
    return list(races.values())


def table(event, is_whole=False):
    """Rank and points, by entry."""
    return {row.entry.pk: (row.rank, row.points) for row in Standings(fresh(event), is_whole).everything()}


def ranked(marks):
    """Plain ranks from sort keys, where equal keys share one."""
    return {pk: 1 + sum(other < mark for other in marks.values()) for pk, mark in marks.items()}
