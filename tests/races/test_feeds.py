"""Orders of events in a room's feed that real sockets meet too rarely to test."""

import asyncio
import json

import pytest

from games.play import endings
from games.races import feeds, members, rounds
from games.races.models import Room
from games.races.news import Progress
from games.realtime.socket import now_ms
from tests.factories import matched, new_player

pytestmark = pytest.mark.django_db(transaction=True)


class Spectator:
    member = seat = None
    is_removed, is_lean = False, True

    def __init__(self):
        self.progress = []

    def follow(self, state):
        pass

    def push(self, message):
        self.progress += json.loads(message).get("progress", [])


def watched(read, spectator):
    feed = feeds.RoomFeed(0)
    feed.tell_whole(spectator), feed._adopt(read), feed._tick()
    return feed


def step_in(read):
    return Progress(read.steps[0].seat, 1, 10, read.steps[0].position)


@pytest.fixture
def running(settings):
    settings.HANOI_COUNTDOWN_SECONDS = -2
    attempts = matched(new_player(), new_player())
    return attempts, feeds._read(Room.objects.get().pk)


def test_a_newcomer_does_not_use_up_the_late_moves_that_others_wait_for(running, monkeypatch):
    _, read = running

    async def watch():
        feed = watched(read, first := Spectator())
        feed.hear(step_in(read)), feed._tick()
        monkeypatch.setattr(feeds, "now_ms", lambda: now_ms() + 60_000)
        feed.tell_whole(Spectator()), feed._tick()
        return first.progress

    assert [entry["moves"] for entry in asyncio.run(watch())][-1] == 1


def test_progress_left_from_a_round_is_dropped_when_the_next_is_read(running):
    (attempts, earlier), room = running, Room.objects.get()
    [endings.resign(attempt) for attempt in attempts]
    [members.set_ready(member.player, room.pk, True) for member in room.members.all()]
    rounds.start_if_ready(room.pk)
    later = feeds._read(room.pk)
    later.state.race.starts_at = now_ms()
    runner = Spectator()
    runner.seat = later.state.race.seats[0]

    async def watch():
        feed = watched(earlier, runner)
        runner.progress.clear()
        feed.hear(step_in(earlier)), feed._adopt(later), feed._tick()

    asyncio.run(watch())
    assert runner.progress == []
