"""Who waits for whom. Each thread here has a connection, and so a transaction, of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.common import followups, sql
from games.common.models import FollowUp
from games.common.transactions import Kind, Lock, exclusively, locked
from games.play import attempts, endings, signals
from games.races import presence, ratings
from games.races.models import Member, Race, Rating
from games.races.signals import race_finished
from leaderboard.rebuild import rebuild
from tests.factories import matched, new_challenge, new_player, play_out, store_solution
from tests.harness.services import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def starters():
    new_challenge({"disks": 5}, "classic-5"), new_challenge({"disks": 7}, "classic-7")


@pytest.fixture
def in_thread(cleanup):
    def closing_after(work, *args):
        try:
            return work(*args)
        finally:
            connection.close()

    threads = cleanup.enter_context(ThreadPoolExecutor(4))
    return lambda work, *args: threads.submit(closing_after, work, *args)


@contextmanager
def held_open(signal, in_thread, work, *args):
    """Start the work, and keep its transaction open from the moment that it sends this signal."""
    is_held, may_go = threading.Event(), threading.Event()

    def hold(**kwargs):
        if not is_held.is_set():
            is_held.set()
            may_go.wait(60)

    signal.connect(hold)
    future = in_thread(work, *args)
    try:
        assert is_held.wait(30)
        yield
        assert not future.done()
    finally:
        may_go.set()
        signal.disconnect(hold)
    future.result(30)


def solved(*players, pool="classic-5"):
    """The attempts of a race whose moves are all stored. The first player wins."""
    ids = matched(*players or (new_player(), new_player()), pool=pool)
    for place, pk in enumerate(ids, 1):
        store_solution(attempts.take_over(pk, by_token=False), ms=40_000 * place)
    return ids


def someone_waits():
    here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    return sql.rows(f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND {here}")


@pytest.mark.services
def test_a_result_holds_up_no_other_room(in_thread):
    ours, theirs = solved(), solved()
    with held_open(signals.attempt_over, in_thread, endings.finish, ours[0]):
        for attempt in theirs:
            in_thread(endings.finish, attempt).result(30)
        in_thread(solved).result(30)
        assert Rating.objects.count() == 2
    endings.end_overdue()
    assert (Rating.objects.count(), rebuild(dry_run=True)) == (6, [])


@pytest.mark.services
def test_two_last_results_at_once_end_their_race_once(in_thread):
    first, second = solved()
    with held_open(signals.attempt_over, in_thread, endings.finish, first):
        in_thread(endings.finish, second).result(30)
        assert Race.objects.get().finished_at is None
    assert [rating.races for rating in Rating.objects.all()] == [1, 1]


@pytest.mark.services
def test_a_pool_rates_one_race_at_a_time(in_thread):
    """Ada's next race ends while her last one is still being rated."""
    ada = new_player()
    earlier, elsewhere = solved(new_player(), ada), solved(pool="classic-7")
    endings.finish(earlier[1])
    later = solved(ada, new_player())
    with held_open(race_finished, in_thread, endings.finish, earlier[0]):
        for attempt in (*elsewhere, later[0]):
            in_thread(endings.finish, attempt).result(30)
        waiting = in_thread(endings.finish, later[1])
        wait_for(someone_waits)
        assert {rating.pool for rating in Rating.objects.all()} == {"classic-7"}
    waiting.result(30)
    lost, won = ada.seats.order_by("race__finished_at")
    assert (lost.place, won.place, won.rating_before) == (2, 1, lost.rating_after)
    assert rebuild(dry_run=True) == []


@pytest.mark.services
def test_an_exclusive_transaction_waits_for_a_result(in_thread):
    with held_open(signals.attempt_over, in_thread, endings.finish, solved()[0]):
        waiting = in_thread(exclusively()(lambda: None))
        wait_for(someone_waits)
    waiting.result(30)


@pytest.mark.parametrize(
    "second", [locked(Lock(Kind.QUEUE, "classic-5")), locked(Lock(Kind.ROOM, 1)), exclusively()]
)
def test_locks_out_of_order_are_refused(second):
    with pytest.raises(RuntimeError, match=r"deadlock|inside another"), locked(Lock(Kind.ROOM, 2)), second:
        pass
    with locked(Lock(Kind.ROOM, 1)), locked(Lock(Kind.PLAYER, 1)), locked(Lock(Kind.ROOM, 1)):
        assert connection.in_atomic_block


def test_a_recount_left_by_a_crash_is_finished_later():
    ada, bo = new_player(), new_player()
    [play_out(attempt) for attempt in matched(ada, bo)]
    with locked():
        ratings.recount.request("classic-5", wait=False)
    FollowUp.objects.update(claimed_at=timezone.now())  # By a process that then died.
    [play_out(attempt) for attempt in matched(ada, bo)]
    followups.resume()
    assert ada.ratings.get().races == 1

    FollowUp.objects.update(claimed_at=timezone.now() - timedelta(minutes=1))
    followups.resume()
    assert (ada.ratings.get().races, FollowUp.objects.count(), rebuild(dry_run=True)) == (2, 0, [])


def test_work_that_is_asked_for_while_it_runs_is_done_again(monkeypatch):
    monkeypatch.setattr(followups, "_kinds", {})
    runs = []

    @followups.work("test")
    def work(key, claim):
        runs.append(key)
        if len(runs) == 1:
            with locked():
                work.request(key)

    with locked():
        work.request("a")
    assert (runs, FollowUp.objects.count()) == (["a", "a"], 0)


@pytest.mark.services
def test_noting_who_is_present_waits_for_no_room(in_thread):
    players = new_player(), new_player()
    first, second = solved(*players)
    endings.finish(first)

    def finish_holding_a_member():
        with locked():
            Member.objects.filter(player=players[0]).update(is_ready=True)
            endings.finish(second)

    began = timezone.now()
    with held_open(signals.attempt_over, in_thread, finish_holding_a_member):
        in_thread(presence.mark_present, list(Member.objects.values_list("pk", flat=True))).result(10)
    assert Member.objects.get(seen_at__gt=began).player == players[1]
