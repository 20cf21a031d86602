"""Long work holds no lock while it waits for a job process, nor a thread that live players need."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection

from games.common import followups, pacing
from games.common.models import FollowUp
from games.common.workers import Workers
from games.hanoi.moves import write_log
from games.puzzles.exchange import import_challenges
from games.puzzles.models import Challenge
from games.races import ratings
from games.races.models import Rating
from games.realtime.tasks import in_database
from hanoi_site import player_changes
from leaderboard.rebuild import rebuild
from tests.factories import matched, new_player, play_out, solution

pytestmark = pytest.mark.django_db(transaction=True)


def race(winner, loser):
    first, second = matched(winner, loser)
    play_out(first, ms=9000), play_out(second, ms=20_000)


@pytest.fixture
def during_the_next_job(monkeypatch):
    """Arranges that a whole race is run, on another connection, while the next job is waited for."""
    waiting, outcome_of = [], Workers.outcome_of

    def race_elsewhere(players):
        try:
            race(*players)
        finally:
            connection.close()

    def with_a_race(self, *args, **kwargs):
        if waiting:
            ThreadPoolExecutor(1).submit(race_elsewhere, waiting.pop()).result(20)
        return outcome_of(self, *args, **kwargs)

    monkeypatch.setattr(Workers, "outcome_of", with_a_race)
    return lambda *players: waiting.append(players)


def races_rated():
    return dict(Rating.objects.values_list("player__username", "races"))


def test_a_race_is_run_while_an_import_replays_a_long_solution(during_the_next_job):
    during_the_next_job(new_player("ada"), new_player("bo"))
    config = {"disks": 13}
    import_challenges(
        [{"slug": "long", "title": "Long", "config": config, "solution": write_log(solution(config))}]
    )
    assert races_rated() == {"ada": 1, "bo": 1}
    assert Challenge.objects.filter(slug="long").exists()


def test_a_race_that_ends_during_a_bans_recount_is_rated_in_its_turn(during_the_next_job, monkeypatch):
    monkeypatch.setattr(ratings, "_SLICE", 2)
    ada, bo, cheat = new_player("ada"), new_player("bo"), new_player("cheat")
    for pair in ((cheat, ada), (ada, bo), (cheat, bo), (bo, ada), (cheat, ada)):
        race(*pair)
    during_the_next_job(ada, bo)
    cheat.is_active = False
    player_changes.save_player(cheat)
    assert races_rated() == {"ada": 3, "bo": 3}
    assert rebuild() == []


def test_the_thread_that_sockets_share_leaves_a_follow_up_to_housekeeping():
    player = new_player()
    asyncio.run(in_database(player_changes.save_player, player))
    assert FollowUp.objects.get().kind == "player"
    followups.resume()
    assert not FollowUp.objects.exists()


@pytest.mark.parametrize(("is_playing", "expected"), [(True, 0.09), (False, 0)])
def test_long_work_rests_only_while_people_play(monkeypatch, is_playing, expected):
    rests, processor_times = [], iter([1, 1.01, 1.01])
    clock = SimpleNamespace(monotonic=lambda: 100, thread_time=processor_times.__next__, sleep=rests.append)
    monkeypatch.setattr(pacing, "time", clock)
    monkeypatch.setattr(pacing, "_last_play", 0)
    if is_playing:
        pacing.note_live_play()
    pacing.Pace().rest()
    assert rests == [pytest.approx(expected)]
