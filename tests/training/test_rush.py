from datetime import timedelta
from random import Random

import pytest
from django.db.models import F

from games.hanoi import solve
from games.play import endings, review
from games.play.attempts import Asking
from games.puzzles.models import Challenge
from games.training import rushes
from games.training.ladder import LADDER, position_at
from games.training.models import Rush
from games.training.rush_boards import RushBoard
from hanoi_site import player_changes
from leaderboard.rebuild import rebuild
from tests.factories import browser_of, new_player, play_out
from tests.harness.sockets import moves_left

pytestmark = pytest.mark.django_db(transaction=True)


def rush_of(player, solved, ms=5000):
    """That many positions, and then three misses."""
    turn = rushes.begin(player, Asking())
    for number in range(solved + 3):
        play_out(turn.attempt.pk, ms=ms) if number < solved else endings.resign(turn.attempt.pk)
        turn = rushes.go_on(player, turn.rush.pk)
    assert turn.attempt is None
    return turn.rush


def listed(period="all", group=None):
    return [(str(rush.player), rush.solved) for _, rush in RushBoard(period, group).entries(0, 9)]


def test_the_ladder_rises_and_each_rung_has_many_positions_of_its_par():
    chance = Random(1)
    assert (sorted(set(LADDER)) == LADDER, len(LADDER)) == (True, 100)
    for par in LADDER:
        dealt = {position_at(par, chance) for _ in range(20)}
        assert ({solve(puzzle).par for puzzle in dealt}, len(dealt) > 6) == ({par}, True)


def test_the_boards_hold_each_players_best_in_their_period():
    ada, bo, cy, guest = *map(new_player, ("ada", "bo", "cy")), new_player(is_guest=True)
    old = rush_of(ada, 4)
    Rush.objects.filter(pk=old.pk).update(starts_at=F("starts_at") - timedelta(days=8))
    rush_of(ada, 1), rush_of(bo, 2, ms=9000), rush_of(cy, 2, ms=4000), rush_of(cy, 0)
    unlisted = [rush_of(guest, 3), rush_of(new_player(is_hidden=True), 3)]
    play_out(rushes.begin(new_player("busy"), Asking()).attempt.pk)
    assert listed() == [("ada", 4), ("cy", 2), ("bo", 2)]
    assert listed("week") == listed("today") == [("cy", 2), ("bo", 2), ("ada", 1)]
    assert [RushBoard().rank_of(rush) for rush in unlisted] == [2, 2]
    assert "Where you would stand" in browser_of(guest).get("/rush/").text
    player_changes.merge_guest(guest, bo)
    assert listed("today")[0] == ("bo", 3)
    assert not Challenge.objects.exists()


def test_a_held_position_holds_its_rush_until_it_is_reviewed():
    rush = rush_of(new_player("ada"), 2, ms=10)
    (held,) = rush.player.submissions.filter(status="held")
    assert listed() == []
    assert "held off the leaderboards" in browser_of(rush.player).get(f"/rush/{rush.pk}/card/").text
    review.accept(held)
    assert listed() == [("ada", 2)]
    review.disqualify(held)
    assert listed() == []


def test_a_worse_rushs_card_says_that_the_rank_is_not_its_own():
    ada = new_player()
    cards = [browser_of(ada).get(f"/rush/{rush_of(ada, solved).pk}/card/").text for solved in (1, 0)]
    assert ["by best" in card for card in cards] == [False, True]


def test_rebuilding_mends_a_score():
    rush = rush_of(new_player("ada"), 2)
    Rush.objects.update(solved=50)
    assert (rebuild(), listed()) == ([f"score of rush {rush.pk}"], [("ada", 2)])


def test_a_double_click_starts_one_rush_and_a_later_start_ends_it():
    player = new_player()
    first, again = rushes.begin(player, Asking()), rushes.begin(player, Asking())
    assert (again.rush, again.attempt) == (first.rush, first.attempt)
    Rush.objects.update(starts_at=F("starts_at") - timedelta(seconds=10))
    rushes.begin(player, Asking())
    assert [rush.is_over for rush in Rush.objects.order_by("pk")] == [True, False]
    assert player.attempts.under_way().count() == 1


def test_the_server_deals_one_at_a_time_and_a_wasted_move_is_a_miss(server, connect):
    client, watcher = server.client().signed_up(), connect(server.client(), "/ws/standings/?rush")
    socket = connect(client, "/ws/rush/")
    socket.finish(socket.begin())
    second = socket.until("attempt", status="playing")
    socket.close()
    socket = connect(client, "/ws/rush/")
    for par in LADDER[1:4]:
        attempt = socket.until("attempt", status="playing")
        assert (len(moves_left(attempt)), attempt["deadline"]) == (par, second["deadline"])
        move = moves_left(attempt)[0]
        socket.send("move", n=1, moves=[move, move[::-1]])
        assert socket.until("attempt", status="ended")["reason"] == "astray"
    ended = socket.until("rush", is_over=True)
    assert (ended["solved"], ended["misses"]) == (1, 3)
    watcher.until("changed")
    assert client.name in server.client().get("/rush/").body.decode()


def test_the_clock_ends_it(new_server, connect):
    socket = connect(new_server(rush_seconds=2).client().as_guest(), "/ws/rush/")
    socket.finish(socket.begin())
    assert socket.until("attempt", status="ended")["reason"] == "time_limit"
    ended = socket.until("rush", is_over=True)
    assert (ended["solved"], ended["misses"]) == (1, 0)
