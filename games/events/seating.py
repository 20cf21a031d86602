"""Putting entrants in a race."""

from collections.abc import Sequence

from games.accounts.allowances import player_key
from games.common import sql
from games.puzzles import storage
from games.puzzles.models import StoredPuzzle, puzzle_of
from games.races import rooms
from games.races.models import Room
from games.races.reading import seats_of
from games.races.starting import start_race
from games.realtime.hub import hub

from .models import Entry, Event, Heat, Problem, Runner
from .news import event_topic


def next_puzzle(event: Event, problem: Problem) -> StoredPuzzle:
    """A deal may wait for a job process, so call this outside a transaction."""
    payer = player_key(event.organiser) if event.organiser else None
    return storage.store(storage.dealt(puzzle_of(problem.config), payer))


def racing_players() -> set[int]:
    return {pk for (pk,) in sql.rows("SELECT player_id FROM races_seat WHERE is_racing")}


def seat(
    event: Event, entries: Sequence[Entry], problem: Problem, puzzle: StoredPuzzle, heat: Heat | None = None
) -> None:
    """Call with the event's entrants locked. Each race has a room of its own."""
    players = [entry.player for entry in entries if entry.player]
    nicknames = {entry.player_id or 0: entry.name_in(event)[:20] for entry in entries}
    room = rooms.new_room(
        kind=Room.Kind.EVENT, title=problem.title, config=problem.config, capacity=len(players)
    )
    race = start_race(room, players, puzzle, nicknames=nicknames)
    entry_of = {entry.player_id: entry for entry in entries}
    sql.insert(
        [
            Runner(entry=entry_of[each.player_id], race=race, seat=each, heat=heat)
            for each in seats_of(race.pk)
        ]
    )
    hub.announce(event_topic(event.pk))
