"""Races whose runners lost their server process. They are not rated, and some finishes can't be timed."""

from collections.abc import Collection

from games.common import sql
from games.common.transactions import locked
from games.play.models import Attempt
from games.play.timed_moves import read_timed
from games.realtime.hub import hub
from games.realtime.tasks import in_database

from .changes import room_lock
from .models import Race, Seat
from .news import LOBBY, tell_room

_IN_USE = """SELECT DISTINCT attempt.process FROM races_seat seat
    JOIN play_attempt attempt ON attempt.id = seat.attempt_id WHERE seat.is_racing AND attempt.status = 'playing'"""


def other_process(attempt_id: int) -> str | None:
    """The one whose socket last held the attempt, unless that is this one."""
    playing = "SELECT process FROM play_attempt WHERE id = %s AND status || '' = 'playing'"
    found = sql.rows(playing, attempt_id)
    return found[0][0] if found and found[0][0] not in ("", hub.process_name) else None


async def notice(processes: Collection[str]) -> None:
    """Cut off the runners of those that are gone."""
    for process in processes:
        if not await hub.is_alive(process):
            await in_database(cut_off, process)


async def notice_all() -> None:
    """For a process that is starting. With others running, a runner who has not connected yet lost nothing."""
    processes = [process for (process,) in await in_database(sql.rows, _IN_USE)]
    await notice([process for process in processes if process or not hub.relay])


def cut_off(process: str) -> None:
    theirs = Seat.objects.filter(
        is_racing=True, attempt__process=process, attempt__status=Attempt.Status.PLAYING
    )
    for race in Race.objects.filter(pk__in=theirs.values("race")):
        with locked(room_lock(race.room_id)):
            # The process lived at least until the last move that it stored.
            logs = Attempt.objects.filter(seat__race=race, process=process).values_list("log", flat=True)
            alive_until = max((move.ms for log in logs for move in read_timed(log)[-1:]), default=0)
            theirs.filter(race=race).exclude(cut_off_ms__gte=alive_until).update(cut_off_ms=alive_until)
            rated = Race.objects.filter(pk=race.pk, is_rated=True, finished_at=None)
            if rated.update(is_rated=False, unrated_because=Race.Unrated.RESTART):
                tell_room(race.room_id)
                hub.announce(LOBBY)
