"""Job processes: their limits, their queues and what they cost."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from games.accounts.models import Usage
from games.accounts.paid_jobs import run_for
from games.common.job_process import Limits, TooLarge, TooSlow
from games.common.refusals import Refused
from games.common.workers import Workers
from games.hanoi import Puzzle, deal
from games.puzzles import storage
from tests.harness.services import wait_for

HOPELESS = "/sandbox/?disks=100&towers=5&stacks=5&random=true&shuffle=true"
SEVEN = "AC AB CB AC BA BC AC"


@pytest.fixture(scope="module")
def pool():
    return Workers(1, lambda: Limits(seconds=1, memory_mb=50))


def test_a_job_is_held_to_its_limits_and_the_pool_goes_on(pool):
    process = pool.run(os.getpid)
    with pytest.raises(TooSlow, match="1 s"):
        pool.run(time.sleep, 60)
    if sys.platform == "linux":
        with pytest.raises(TooLarge, match="50 MB"):
            pool.run(bytearray, 60 * 2**20)
    with pytest.raises(ValueError, match="invalid literal"):
        pool.run(int, "x")
    assert pool.run(os.getpid) == process
    with pytest.raises(Refused, match="stopped part-way"):
        pool.run(os._exit, 1)
    assert pool.run(abs, -3) == 3


@pytest.mark.parametrize("limit", [{"HANOI_JOB_QUEUE": 0}, {"HANOI_JOB_WAIT_SECONDS": 0.05}])
def test_a_job_that_cannot_have_a_turn_is_told_when_to_come_back(pool, settings, limit):
    for name, value in limit.items():
        setattr(settings, name, value)
    with ThreadPoolExecutor(2) as threads:
        jobs = [threads.submit(pool.run, time.sleep, 0.5) for _ in range(2)]
    (refusal,) = (job.exception() for job in jobs if job.exception())
    assert (refusal.code, refusal.status, refusal.retry_after) == ("busy", 503, 5)
    assert pool.run(abs, -3) == 3


@pytest.mark.django_db(transaction=True)
def test_the_charge_is_processor_time_however_the_job_ends(pool):
    run_for("sleeper", pool, partial(time.sleep, 0.5))
    hopeless = Puzzle.undealt({"disks": 100, "towers": 5, "stacks": 5, "random": True, "shuffle": True})
    outcome = run_for("dealer", pool, partial(deal, hopeless))
    used = dict(Usage.objects.values_list("key", "used"))
    assert isinstance(outcome.error, TooSlow)
    assert used["solver_seconds sleeper"] < used["solver_seconds dealer"] == outcome.seconds


@pytest.mark.django_db(transaction=True)
def test_a_first_look_that_runs_out_of_time_leaves_the_puzzle_to_a_search(settings):
    settings.HANOI_FIRST_LOOK_SECONDS = 0.001
    found, is_pending = storage.first_look(Puzzle.from_config({"disks": 7, "stacks": 3, "towers": 4}))
    assert (found.status, is_pending) == ("unknown", True)


def test_hopeless_deals_are_answered_and_hold_up_no_upload(new_server):
    server = new_server()
    program = server.client().signed_up().program()
    with ThreadPoolExecutor(6) as threads:
        began = time.monotonic()
        deals = [threads.submit(server.client().get, HOPELESS) for _ in range(6)]
        assert program.submit("classic-3", SEVEN.ljust(20_000)).status == 201
    assert time.monotonic() - began < 20
    answers = [deal.result() for deal in deals]
    assert {answer.status for answer in answers} == {200, 503}
    for answer in answers:
        if answer.status == 200:
            assert b"No solvable start was found" in answer.body
            assert b'"mend": {"random": null, "shuffle": null}' in answer.body
        else:
            assert answer.headers["Retry-After"] == "5"
    children = psutil.Process(server.process.pid).children()
    server.stop()
    wait_for(lambda: not any(map(is_alive, children)))
    assert "leaked" not in (server.folder / "log").read_text()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("seed", ["", "&seed=7"])
def test_a_class_opens_a_new_puzzle_together(server, seed):
    def open_it(_):
        return server.client().form("/custom/", puzzle=f"disks=3&stacks=2&random=true{seed}")

    with ThreadPoolExecutor(30) as threads:
        answers = list(threads.map(open_it, range(30)))
    assert {answer.status for answer in answers} == {302}
    assert (len({answer.headers["Location"] for answer in answers}) == 1) == bool(seed)


@pytest.mark.services
def test_uploads_that_wait_for_a_worker_leave_the_database_to_live_moves(new_server, connect):
    server = new_server(database_pool=3)
    program, log = server.client().signed_up().program(), SEVEN.ljust(20_000)
    playing = connect(server.client().as_guest(), "/ws/play/classic-3/")
    playing.begin()
    main = psutil.Process(server.process.pid)

    def job_processes():
        return [child for child in main.children() if "spawn_main" in " ".join(child.cmdline())]

    def logs_waiting():
        return sum("hanoi-log-" in file.path for file in main.open_files())

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: program.submit("classic-3", log), range(4)))
        paused = job_processes()
        for process in paused:
            process.send_signal(signal.SIGSTOP)
        try:
            uploads = [threads.submit(program.submit, "classic-3", log) for _ in range(8)]
            wait_for(lambda: logs_waiting() == 8, 10)
            playing.move(1, 1, 3)
            assert playing.until("ack", n=1)
        finally:
            for process in paused:
                process.send_signal(signal.SIGCONT)
    assert [upload.result().status for upload in uploads] == [201] * 8
