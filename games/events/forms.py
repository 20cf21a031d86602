"""The form that makes, copies and edits an event."""

from datetime import UTC, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.http import QueryDict
from django.utils import timezone

from games.accounts.models import Player
from games.groups.models import Group
from games.hanoi.urls import query_of
from games.puzzles.models import Challenge

from . import organising
from .models import MAX_MINUTES, MAX_POINTS, MAX_PROBLEMS, Event
from .problems import Wanted

_ZONES = available_timezones()
_LENGTHS = {"contest": timedelta(days=7), "arena": timedelta(minutes=20), "knockout": timedelta(hours=2)}
_FIRST_PUZZLES = {"contest": 7, "arena": 5, "knockout": 5}  # The disks of a scramble.
_OWN_FIELDS = {
    "contest": {"mode", "entrants", "attempt_limit", "window_minutes", "freeze_minutes", "hides_table"},
    "arena": {"heat_size"},
    "knockout": {"heat_size", "best_of", "no_show_seconds"},
}
_MODES = [
    ("live", "Live: timed runs only"),
    ("open", "Open: move logs too"),
]


def _moment(label: str) -> forms.DateTimeField:
    return forms.DateTimeField(
        label=label, widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )


def _number(label: str, most: int, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, required=False, help_text=help_text)


def scramble(disks: int) -> str:
    return query_of({"disks": disks, "random": True})


def puzzle_choices(kind: str) -> dict[str, list[tuple[str, str]]]:
    if kind == Event.Kind.CONTEST:
        heading = "A different start for each entrant"
        scrambles = [(scramble(n), f"Scramble, {n} disks ({2**n - 2:,} starts)") for n in range(3, 11)]
    else:
        heading, scrambles = (
            "A new deal each race",
            [(scramble(n), f"Scramble, {n} disks") for n in range(3, 8)],
        )
    challenges = Challenge.objects.visible().curated().filter(archived=False, attempt_limit=None)
    return {heading: scrambles, "The same for everyone": list(challenges.values_list("slug", "title"))}


class ProblemForm(forms.Form):
    choice = forms.CharField(required=False, max_length=100)
    link = forms.CharField(required=False, max_length=10_000)
    points = forms.IntegerField(required=False, min_value=1, max_value=MAX_POINTS)


class EventForm(forms.Form):
    title = forms.CharField(max_length=100)
    description = forms.CharField(
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Optional. Markdown works.",
    )
    starts_at = _moment("Starts")
    ends_at = _moment("Ends")
    zone = forms.CharField(widget=forms.HiddenInput, initial="UTC")  # That those two are in.
    audience = forms.ChoiceField(label="Who is it for?")
    allows_guests = forms.BooleanField(label="Let guests in, by nickname", required=False)
    mode = forms.ChoiceField(choices=_MODES)
    entrants = _number("Entrants expected", 10**6, "Each scramble needs that many starts with one par.")
    attempt_limit = _number("Attempts at each problem", 1000, "Live mode only. Empty: no limit.")
    window_minutes = _number(
        "Each entrant's own minutes", MAX_MINUTES, "From when they begin. Empty: the whole time."
    )
    freeze_minutes = _number(
        "Freeze the table for the last minutes", MAX_MINUTES, "You lift it afterwards, row by row."
    )
    hides_table = forms.BooleanField(label="Hide the table from entrants", required=False)
    heat_size = forms.TypedChoiceField(
        label="Players in a race", coerce=int, choices=[(2, "2"), (3, "Up to 3"), (4, "Up to 4")]
    )
    best_of = forms.TypedChoiceField(
        label="Each heat", coerce=int, choices=[(1, "One race"), (3, "Best of three"), (5, "Best of five")]
    )
    no_show_seconds = forms.IntegerField(label="Seconds to wait for a no-show", min_value=5, max_value=3600)

    def __init__(self, data: QueryDict | None, organiser: Player, event: Event, wanted: list[Wanted]) -> None:
        """`event` and `wanted` are what it shows at first."""
        initial = {name: getattr(event, name) for name in self.base_fields if hasattr(event, name)}
        initial |= {"audience": event.group.code if event.group else event.visibility, "entrants": 30}
        super().__init__(data, initial=initial, label_suffix="")
        self.event = event
        self.has_problems = not event.pk or event.state == "coming"
        groups = Group.objects.filter(memberships__player=organiser, memberships__is_organiser=True)
        self._groups = {group.code: group for group in groups.order_by("name")}
        self.fields["audience"].choices = [  # type: ignore[attr-defined]
            ("unlisted", "Anyone with its link or code"),
            ("public", "Everyone: listed under Events"),
            *((code, f"Only {group.name}") for code, group in self._groups.items()),
        ]
        unused = set().union(*_OWN_FIELDS.values()) - _OWN_FIELDS[event.kind]
        if event.pk:
            unused |= {*organising.RULES, *organising.WHILE_ON} - set(organising.editable_fields(event))
        for name in unused | (set() if self.has_problems else {"entrants"}):
            self.fields.pop(name, None)
        self.choices = puzzle_choices(event.kind)
        self.rows = self._given_rows(data) if data else self._first_rows(wanted)

    def expect_as_in(self, event: Event | None) -> None:
        """The number expected is not stored, so offer one that the event's problems can serve."""
        counts = event.problems.values_list("start_count", flat=True) if event else []
        self.initial["entrants"] = min([self.initial["entrants"], *filter(None, counts)])

    def full_clean(self) -> None:
        name = self.data.get("zone", "")
        zone: tzinfo = ZoneInfo(name) if name in _ZONES else UTC
        with timezone.override(zone):
            super().full_clean()

    def clean(self) -> None:
        if self.data.get("zone") not in {*_ZONES, "UTC"}:
            self.add_error(None, "This server does not know your time zone. Set your device to a nearby one.")
        for name in ("starts_at", "ends_at"):
            if (moment := self.cleaned_data.get(name)) and not 2000 <= moment.year < 3000:
                self.add_error(name, "The year is out of range.")
        for number, row in enumerate(self.rows, 1):
            for name, errors in ProblemForm(row).errors.items():
                self.add_error(None, f"Puzzle {number}, {name}: {errors[0]}")

    def edited(self) -> Event:
        """The event, with what was given and not yet saved."""
        given = dict(self.cleaned_data)
        group = self._groups.get(given["audience"])
        given |= {"group": group, "visibility": "group" if group else given["audience"]}
        for name in given.keys() - {"zone", "audience", "entrants"}:
            old = getattr(self.event, name)
            # The form has no seconds, so a time that was left alone keeps them.
            is_same_minute = name.endswith("_at") and old.replace(second=0, microsecond=0) == given[name]
            setattr(self.event, name, old if is_same_minute else given[name])
        return self.event

    def wanted(self) -> list[Wanted]:
        rows = [form.cleaned_data for form in map(ProblemForm, self.rows) if form.is_valid()]
        return [Wanted(row["choice"] or row["link"], row["points"] or 100) for row in rows]

    def _first_rows(self, wanted: list[Wanted]) -> list[dict[str, Any]]:
        listed = {value for options in self.choices.values() for value, _ in options}
        return [
            {
                "choice": given if given in listed else "",
                "link": "" if given in listed else given,
                "points": points,
            }
            for given, points in wanted or [Wanted(scramble(_FIRST_PUZZLES[self.event.kind]), 100)]
        ]

    def _given_rows(self, data: QueryDict) -> list[dict[str, Any]]:
        columns = [data.getlist(name)[: MAX_PROBLEMS + 1] for name in ProblemForm.base_fields]
        return [dict(zip(ProblemForm.base_fields, row, strict=True)) for row in zip(*columns, strict=False)]


def blank_event(kind: str, like: Event | None) -> Event:
    """Starting in a few minutes. With `like`, a copy for next time."""
    event = Event(
        kind=kind, allows_guests=kind != Event.Kind.CONTEST, heat_size=4 if kind == Event.Kind.ARENA else 2
    )
    for name in (*organising.ALWAYS_EDITABLE, *organising.RULES, *organising.WHILE_ON) if like else ():
        setattr(event, name, getattr(like, name))
    soon = timezone.now().replace(second=0, microsecond=0) + timedelta(minutes=10)
    event.starts_at = soon - timedelta(minutes=soon.minute % 5)
    event.ends_at = event.starts_at + (
        max(like.ends_at - like.starts_at, timedelta(minutes=1)) if like else _LENGTHS[kind]
    )
    return event


class Minutes(forms.Form):
    minutes = forms.IntegerField(min_value=0, max_value=MAX_MINUTES)


class Notice(forms.Form):
    notice = forms.CharField(max_length=500, required=False)


class Top(forms.Form):
    top = forms.IntegerField(min_value=2, max_value=10**4)


class Curation(forms.Form):
    is_featured = forms.BooleanField(required=False)
    is_listed = forms.BooleanField(required=False)
    repeats = forms.ChoiceField(required=False, choices=Event.Repeats)


class Run(forms.Form):
    run = forms.IntegerField(min_value=1, max_value=2**62)
