"""What an event's table and bracket look like to one kind of viewer. Pages and the feed draw the same."""

import zlib
from typing import Any, NamedTuple

from games.common.paging import PAGE_SIZE

from . import bracket, entering
from .bracket import Match
from .models import Entry, Event, Runner
from .standings import Standings

PROJECTED = 30  # Rows.
_REVEALED_BELOW = 3  # Rows kept in view under the lowest frozen one.
_MOST_PROJECTED_HEATS = 8  # In one column.
_MOST_KEPT_HEATS = 4  # A larger round leaves the projector once it is over.
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


class Line(NamedTuple):
    entry: int
    seed: int | None
    name: str
    wins: int
    outcome: str  # through, out, forfeit, disqualified, removed; or empty, while it is undecided.


class ShownHeat(NamedTuple):
    lines: list[Line]
    state: str  # bye, empty, decided, racing, rerun, waiting or pending.
    room: str
    missing: list[str]


class ShownRound(NamedTuple):
    title: str
    heats: list[ShownHeat]


def stamp_of(event: Event, entry: Entry | None) -> int:
    """It changes when a page about the event would: a page that hears another one loads again."""
    facts: list[object] = [event.state, event.title, event.description, event.starts_at, event.ends_at]
    facts += [event.hides_table, event.is_frozen, event.allows_guests, event.mode, event.attempt_limit]
    facts += [event.window_minutes, event.freeze_minutes, event.best_of, event.no_show_seconds]
    if not entry:
        facts.append(entering.why_closed(event) is None)
    else:
        facts += [entry.status, entry.began_at, entry.ends_at, event.is_contest and entry.has_time]
    return zlib.crc32(repr(facts).encode())


def racing_rooms(event: Event) -> dict[int, str]:
    """By entry, for those who are in one of its races now."""
    if event.is_contest:
        return {}
    racing = Runner.objects.filter(entry__event=event, race__finished_at=None, seat__is_racing=True)
    return dict(racing.values_list("entry", "race__room__code"))


def table_context(event: Event, page: int, is_whole: bool) -> dict[str, Any]:
    standings = Standings(event, is_whole)
    rows = standings.rows((page - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    rooms = racing_rooms(event) if event.state == "on" else {}
    return {
        "event": event,
        "count": standings.count(),
        "rows": [(row, rooms.get(row.entry.pk)) for row in rows[:PAGE_SIZE]],
        "previous": page - 1,
        "next": page + 1 if len(rows) > PAGE_SIZE else 0,
        "numbers": range(1, event.problems.count() + 1)
        if event.is_contest and event.state != "coming"
        else (),
        "podium": standings.podium() if event.state == "over" and not event.is_frozen else [],
        "rounds": rounds_of(event, rooms),
        "is_whole": is_whole,
    }


def projector_context(event: Event) -> dict[str, Any]:
    """Never what a freeze keeps back. While that is lifted, the rows shown follow it up the table."""
    standings, offset = Standings(event), 0
    is_lifting = event.is_frozen and event.state == "over"
    if is_lifting:
        frozen = set(event.entries.filter(is_revealed=False).values_list("pk", flat=True))
        lowest = max((n for n, (pk, _) in enumerate(standings.ranks()) if pk in frozen), default=0)
        offset = max(min(lowest + 1 + _REVEALED_BELOW, standings.count()) - PROJECTED, 0)
    rounds = rounds_of(event, racing_rooms(event))
    while len(rounds) > 1 and len(rounds[0].heats) > _MOST_KEPT_HEATS and _is_over(rounds[0]):
        del rounds[0]
    is_crowded = bool(rounds) and len(rounds[0].heats) > _MOST_PROJECTED_HEATS
    return {
        "event": event,
        "count": standings.count(),
        "rows": standings.rows(offset, PROJECTED),
        "is_lifting": is_lifting,
        "podium": standings.podium() if event.state == "over" and not event.is_frozen else [],
        "rounds": _called_heats(rounds) if is_crowded else rounds,
        "is_crowded": is_crowded,
    }


def rounds_of(event: Event, rooms: dict[int, str]) -> list[ShownRound]:
    if event.kind != Event.Kind.KNOCKOUT:
        return []
    entries = {entry.pk: entry for entry in event.entries.select_related("player")}
    rounds = bracket.read_bracket(event, list(entries.values()))
    titles = dict(zip(range(len(rounds), 0, -1), _LAST_ROUNDS, strict=False))
    return [
        ShownRound(
            titles.get(number, f"Round {number}"), [_shown(event, match, entries, rooms) for match in matches]
        )
        for number, matches in enumerate(rounds, 1)
    ]


def _shown(event: Event, match: Match, entries: dict[int, Entry], rooms: dict[int, str]) -> ShownHeat:
    lineup = [entries[pk] for pk in match.lineup if pk in entries]
    lines = [
        Line(entry.pk, entry.seed, entry.name_in(event), match.wins[entry.pk], _outcome(match, entry))
        for entry in lineup
    ]
    is_due = match.is_due and event.state == "on"
    missing = [
        each.name_in(event)
        for each in lineup
        if is_due and each.pk in match.contenders and not entering.is_here(each)
    ]
    room = next((rooms[pk] for pk in match.lineup if pk in rooms), "") if match.is_racing else ""
    return ShownHeat(lines, _state(match, is_due), room, missing)


def _state(match: Match, is_due: bool) -> str:
    if match.is_decided:
        return ("empty", "bye", "decided")[min(len(match.lineup), 2)]
    if is_due:
        return "rerun" if match.is_rerun else "waiting"
    return "racing" if match.is_racing else "pending"


def _outcome(match: Match, entry: Entry) -> str:
    if not entry.counts:
        return "removed" if entry.status == Entry.Status.REMOVED else "disqualified"
    if entry.pk in match.heat.forfeits:
        return "forfeit"
    return "" if not match.is_decided else "through" if match.winner == entry.pk else "out"


def _called_heats(rounds: list[ShownRound]) -> list[ShownRound]:
    """For a bracket that is too large to read as a tree from across a room."""
    called = [
        ShownRound(title, [heat for heat in heats if heat.state not in ("empty", "bye", "pending")])
        for title, heats in rounds
    ]
    return [each for each in called if each.heats]


def _is_over(shown: ShownRound) -> bool:
    return all(heat.state in ("empty", "bye", "decided") for heat in shown.heats)
