"""A group's grade sheet: its people by its contests."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from django.db.models import Exists, OuterRef, Sum
from django.utils import timezone

from games.events.models import Entry, Event, Trial
from games.groups import roster
from games.groups.models import Group


class Contest(NamedTuple):
    event: Event
    maximum: int


class Grade(NamedTuple):
    state: Literal["scored", "nothing", "disqualified"]
    points: Decimal = Decimal(0)


@dataclass(frozen=True)
class Student:
    name: str  # Empty for a member who is not on the roster.
    student_id: str
    account: str  # Empty for a row that has none.
    is_claimed: bool
    grades: list[Grade]

    @property
    def total(self) -> Decimal:
        return _plain(sum((grade.points for grade in self.grades), Decimal(0)))


@dataclass(frozen=True)
class GradeSheet:
    contests: list[Contest]
    students: list[Student]

    @property
    def maximum(self) -> int:
        return sum(contest.maximum for contest in self.contests)

    @property
    def missing(self) -> list[tuple[Contest, list[Student]]]:
        """Those who submitted nothing, for each contest."""
        return [
            (contest, [student for student in self.students if student.grades[column].state == "nothing"])
            for column, contest in enumerate(self.contests)
        ]


def grade_sheet(group: Group) -> GradeSheet:
    events = Event.objects.filter(group=group, kind=Event.Kind.CONTEST, starts_at__lte=timezone.now())
    maximums = dict(events.values_list("pk").annotate(maximum=Sum("problems__points", default=0)))
    contests = [Contest(event, maximums.get(event.pk, 0)) for event in events.order_by("starts_at", "pk")]
    grades = _grades([contest.event.pk for contest in contests])

    def grades_of(player_id: int | None) -> list[Grade]:
        return [grades.get((player_id or 0, contest.event.pk), Grade("nothing")) for contest in contests]

    students = [
        Student(row.name, row.student_id, str(row.player or ""), row.is_claimed, grades_of(row.player_id))
        for row in group.roster.select_related("player")
    ]
    students += [
        Student("", "", str(membership.player), False, grades_of(membership.player_id))
        for membership in roster.unlinked(group, group.memberships.filter(is_organiser=False))
    ]
    return GradeSheet(contests, students)


def _grades(event_ids: list[int]) -> dict[tuple[int, int], Grade]:
    """By player and contest."""
    entries = Entry.objects.filter(event__in=event_ids, player__isnull=False).exclude(
        status=Entry.Status.REMOVED
    )
    solved = Trial.objects.filter(entry=OuterRef("pk"), solved_at__isnull=False)
    rows = entries.values_list("player", "event", "status", "counts", "score", Exists(solved))
    grades = {}
    for player_id, event_id, status, counts, score, has_solved in rows:
        if status == Entry.Status.DISQUALIFIED or not counts:
            grades[player_id, event_id] = Grade("disqualified")
        elif has_solved:
            grades[player_id, event_id] = Grade("scored", _plain(Decimal(score) / 1000))
    return grades


def _plain(points: Decimal) -> Decimal:
    """With no zeros after the point, and no exponent."""
    return Decimal(f"{points.normalize():f}")
