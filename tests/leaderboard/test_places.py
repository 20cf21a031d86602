import csv
import io
import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import Player
from games.play import attempts, endings
from games.play.models import Submission
from leaderboard.bests import Mark
from leaderboard.messages import Viewer, you_messages
from leaderboard.models import Best, Record, Total
from leaderboard.places import LeaderboardKey, neighbours_of, ranks_of
from leaderboard.rankings import Leaderboard
from leaderboard.tables import Overall
from tests.factories import new_challenge, new_player, run, store_solution, upload

pytestmark = pytest.mark.django_db(transaction=True)


def crowded(challenge, size):
    """Marks for that many players, with many ties. Every third is a guest, and so has no row."""
    chance = random.Random(size)
    players = Player.objects.bulk_create(
        Player(username=f"p{n}", name_key=f"p{n}", is_guest=n % 3 == 0) for n in range(size)
    )
    common = {"challenge": challenge, "puzzle": challenge.puzzle, "source": "solo", "is_live": True}
    runs = Submission.objects.bulk_create(
        Submission(player=player, moves=chance.randint(7, 10), time_ms=chance.randint(0, 5), **common)
        for player in players
    )
    marks = {each.player: Mark(each.moves, each.time_ms, each.pk) for each in runs}
    Best.objects.bulk_create(
        Best(challenge=challenge, board="live", period="all", player=player, **mark._asdict())
        for player, mark in marks.items()
        if not player.is_guest
    )
    return marks


@pytest.mark.parametrize("asked", [0, 1, 20, 400])
def test_marks_placed_together_match_a_plain_sort(asked):
    challenge = new_challenge()
    marks = crowded(challenge, 400)
    listed = sorted(mark for player, mark in marks.items() if player.is_listed)
    chosen = random.Random(asked).sample(list(marks.values()), asked)
    key = LeaderboardKey(challenge.pk, "live", "all")
    ranks, neighbours = ranks_of(key, chosen), neighbours_of(key, chosen)
    assert ranks.keys() == neighbours.keys() == set(chosen)
    for mark in chosen:
        above = [other.submission_id for other in listed if other < mark]
        below = [other.submission_id for other in listed if other > mark]
        assert (ranks[mark], neighbours[mark]) == (len(above) + 1, (above[-2:], below[:2]))


@pytest.mark.parametrize("size", [6, 140])
def test_many_viewers_take_no_more_statements_than_a_few(size):
    challenge = new_challenge()
    viewers = [Viewer(player.pk, player.is_listed) for player in crowded(challenge, size)]
    board = Leaderboard(challenge)
    with CaptureQueriesContext(connection) as queries:
        messages = you_messages(board, viewers)
    assert (len(set(messages.values())), len(queries)) == (size, 5)


def test_neighbours_in_the_standings_are_the_rows_beside_ones_own():
    players = [Player.objects.create_user(f"p{n}") for n in range(9)]
    for n, (player, score) in enumerate(zip(players, [5, 3, 9, 3, 3, 1, 3, 5, 0], strict=True)):
        Total.objects.create(player=player, board="live", score=score, reached_by=20 - n)
    table = Overall("live")
    for player in players[:-1]:
        rank = table.rank_of(player)
        assert table.around(player, rank) == table.entries(0, 99)[max(rank - 3, 0) : rank + 2]


def test_a_stored_record_that_was_never_one_is_left_out():
    challenge = new_challenge()
    first, slower, best = (run(new_player(), challenge, ms=ms) for ms in (5000, 9000, 3000))
    Record.objects.create(challenge=challenge, board="live", submission=slower, moves=7, time_ms=9000)
    assert [entry.submission for entry in Leaderboard(challenge).records()] == [best.pk, first.pk]
    assert [entry.submission for entry in Leaderboard(challenge).records(1)] == [best.pk]


def test_a_run_played_with_a_token_is_marked_as_a_programs(client):
    challenge = new_challenge(slug="three")
    run(new_player("person"), challenge)
    upload(new_player("uploader"), challenge)
    for player in (new_player("scripted"), new_player("robot", is_bot=True)):
        attempt = attempts.take_over(attempts.begin_solo(player, "three").pk, by_token=True)
        store_solution(attempt)
        endings.finish(attempt.pk)
    path = "/api/v1/puzzles/three/leaderboard?board=open"
    assert [entry["by_program"] for entry in client.get(path).json()["entries"]] == [False, False, True, True]
    rows = csv.DictReader(io.StringIO(client.get(f"{path}&format=csv").content.decode()))
    assert [row["by_program"] for row in rows] == ["False", "False", "True", "True"]
    page = client.get("/puzzles/three/leaderboard/?board=open").content.decode()
    assert page.count(">program<") == page.count('scripted</a> <span class="badge">program<') == 1
