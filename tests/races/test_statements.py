"""What a quick match costs the database. A change in these numbers is a change in how many a server holds."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play import attempts, endings
from games.races import matchmaking
from games.races.models import Race, Rating
from tests.factories import matched, new_challenge, new_player, play_out, store_solution

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def regulars():
    """Two who have raced before, so that nothing is made for the first time."""
    new_challenge({"disks": 5}, "classic-5")
    players = new_player(), new_player()
    for attempt in matched(*players):
        play_out(attempt, ms=20_000)
    return players


@contextmanager
def costing(statements, locks):
    """Only PostgreSQL needs a statement to take locks."""
    with CaptureQueriesContext(connection) as captured:
        yield
    made = [query["sql"] for query in captured if not query["sql"].startswith(("BEGIN", "COMMIT"))]
    locking = sum("pg_advisory" in statement for statement in made)
    expected = statements, locks if connection.vendor == "postgresql" else 0
    assert (len(made) - locking, locking) == expected, "\n".join(statement[:110] for statement in made)


def solved(attempt_id, ms):
    store_solution(attempts.take_over(attempt_id, by_token=False), ms=ms)
    return attempt_id


def test_a_seek(regulars):
    with costing(statements=6, locks=1):
        matchmaking.seek(regulars[0], "classic-5", by_token=False)


def test_a_seek_that_starts_a_race(regulars):
    Rating.objects.update(mu=25)  # Close enough to be paired at once.
    matchmaking.seek(regulars[0], "classic-5", by_token=False)
    with costing(statements=21, locks=3):
        matchmaking.seek(regulars[1], "classic-5", by_token=False)
    assert Race.objects.filter(finished_at=None, is_rated=True).count() == 1


def test_taking_up_an_attempt(regulars):
    first, _ = matched(*regulars)
    with costing(statements=2, locks=1):
        attempts.take_over(first, by_token=False)


@pytest.mark.parametrize(("ms", "statements"), [(30_000, 12), (10_000, 14)], ids=["no better", "a new best"])
def test_a_result(regulars, ms, statements):
    attempt = solved(matched(*regulars)[0], ms)
    with costing(statements, locks=2):
        assert endings.finish(attempt).submission.status == "accepted"


def test_the_result_that_ends_and_rates_a_race(regulars):
    first, last = matched(*regulars)
    play_out(first), solved(last, 30_000)
    with costing(statements=23, locks=4):
        endings.finish(last)
    assert [player.ratings.get().races for player in regulars] == [2, 2]
