"""Places, points and ratings follow a review."""

import zlib

import pytest

from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.play import review
from games.play.models import Submission
from games.races.models import Rating, Room, Seat
from hanoi_site import player_changes
from leaderboard.rebuild import rebuild
from tests.factories import matched, new_player, play_out, private_race, shown

pytestmark = pytest.mark.django_db(transaction=True)
TOO_FAST = 100


def race(first, second, first_ms=9000, second_ms=20_000, second_wasted=0):
    attempts = matched(first, second)
    return play_out(attempts[0], ms=first_ms), play_out(attempts[1], second_wasted, second_ms)


def ratings():
    return {rating.player.username: (rating.value, rating.races) for rating in Rating.objects.all()}


def places(client):
    code = Room.objects.earliest("pk").code
    return {row["player"]: row["place"] for row in client.get(f"/api/v1/races/{code}").json()["results"]}


def test_a_loser_who_gets_held_on_purpose_still_loses():
    _, padded = race(new_player("ada"), new_player("bo"), second_wasted=200, second_ms=12_000)
    assert padded.status == "held"
    assert ratings() == {"ada": (1605, 1), "bo": (1395, 1)}


def test_a_held_winner_is_last_until_approved_and_later_races_follow(client):
    ada, bo, cy = new_player("ada"), new_player("bo"), new_player("cy")
    held, _ = race(ada, bo, first_ms=TOO_FAST)
    race(bo, cy)
    as_last = ratings()
    assert (places(client), as_last["ada"]) == ({"bo": 1, "ada": 2}, (1395, 1))
    review.accept(held)
    assert (places(client), ratings()["ada"]) == ({"ada": 1, "bo": 2}, (1605, 1))
    assert ratings()["cy"] != as_last["cy"]
    review.disqualify(held)
    assert (places(client), ratings(), rebuild()) == ({"bo": 1, "ada": 2}, as_last, [])


def test_a_race_that_nobody_finishes_fairly_is_not_rated():
    race(new_player(), new_player(), first_ms=TOO_FAST, second_ms=TOO_FAST + 1)
    assert ([seat.place for seat in Seat.objects.all()], ratings()) == ([2, 2], {})


def test_a_disqualified_winner_loses_the_place_and_the_rooms_points(client):
    room, attempts = private_race(Puzzle.from_config({"disks": 3}), *map(new_player, ("ada", "bo", "cy")))
    winner, *_ = [play_out(attempt, ms=ms) for attempt, ms in zip(attempts, (5000, 6000, 7000), strict=True)]

    def points():
        return {row["name"]: row["points"] for row in shown(room.pk)["standings"]}

    review.disqualify(winner)
    assert (places(client), points()) == ({"bo": 1, "cy": 2, "ada": 3}, {"bo": 3, "cy": 2, "ada": 0})
    assert client.get("/api/v1/players/bo").json()["races"][0]["place"] == 1
    review.accept(winner)
    assert (places(client), points()) == ({"ada": 1, "bo": 2, "cy": 3}, {"ada": 3, "bo": 2, "cy": 1})


def test_a_review_before_the_race_is_over_counts(client):
    first, second = matched(new_player("ada"), new_player("bo"))
    review.disqualify(play_out(first))
    play_out(second, ms=20_000)
    assert (places(client), ratings()["bo"]) == ({"bo": 1, "ada": 2}, (1605, 1))


def test_deleting_the_account_does_not_undo_a_disqualification(client):
    ada = new_player("ada")
    cheat, _ = race(ada, new_player("bo"))
    review.disqualify(cheat)
    player_changes.delete_player(ada)
    assert (rebuild(), places(client), ratings()) == ([], {"bo": 1, "Anonymous": 2}, {"bo": (1605, 1)})


def test_rebuilding_takes_a_bad_logs_place_and_rating(client):
    bad, _ = race(new_player("ada"), new_player("bo"))
    Submission.objects.filter(pk=bad.pk).update(log=zlib.compress(b"\1\2"))
    found = rebuild(dry_run=True)
    assert places(client) == {"ada": 1, "bo": 2}
    assert rebuild() == found
    assert (places(client), ratings()) == ({"bo": 1, "ada": 2}, {"ada": (1395, 1), "bo": (1605, 1)})
    with pytest.raises(Refused, match="does not replay"):
        review.accept(Submission.objects.get(pk=bad.pk))
    assert rebuild() == []


def test_a_ban_takes_a_player_out_of_ratings_until_it_is_lifted():
    ada = new_player("ada")
    race(ada, new_player("bo"))
    before = ratings()
    for is_active, expected in ((False, {}), (True, before)):
        ada.is_active = is_active
        player_changes.save_player(ada)
        assert (ratings(), rebuild()) == (expected, [])


def test_equal_ratings_go_to_whoever_reached_them_first(client):
    older, newer = new_player("older"), new_player("newer")
    race(newer, new_player()), race(older, new_player())
    entries = client.get("/api/v1/ratings/classic-5").json()["entries"]
    assert [(entry["player"], entry["rating"]) for entry in entries[:2]] == [("newer", 1605), ("older", 1605)]
