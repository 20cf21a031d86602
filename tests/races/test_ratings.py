from datetime import timedelta

import pytest
from django.utils import timezone

from games.common.refusals import Refused
from games.play import endings
from games.play.models import Attempt
from games.races import finishing, interruptions, matchmaking, members, presence, rooms, rounds
from games.races.models import Member, Race, Rating, Room, Seat, Ticket
from games.races.pools import pool_puzzle
from hanoi_site import player_changes
from leaderboard.rebuild import rebuild
from tests.factories import browser_of, matched, new_challenge, new_player, play_out

pytestmark = pytest.mark.django_db(transaction=True)


def race(winner, loser, winning_ms=9000):
    first, second = matched(winner, loser)
    return play_out(first, ms=winning_ms), play_out(second, ms=20_000)


def ratings():
    return {rating.player.username: (rating.value, rating.races) for rating in Rating.objects.all()}


def test_a_race_is_rated_once_and_ratings_settle():
    ada, bo = new_player("ada"), new_player("bo")
    won, _ = race(ada, bo)
    endings.finish(won.attempt.pk), finishing.finish_if_over(*Race.objects.values_list("pk", "room").get())
    after_one = ratings()
    assert after_one["ada"][0] - 1500 == 1500 - after_one["bo"][0] == ada.seats.get().rating_change > 0
    assert (after_one["ada"][1], ada.ratings.get().is_provisional) == (1, True)
    for _ in range(8):
        race(bo, ada), race(ada, bo)
    assert not ada.ratings.get().is_provisional
    assert rebuild() == []


def test_guests_restarts_and_private_rooms_are_unrated():
    ada, bo = new_player(), new_player()
    race(new_player(is_guest=True), new_player(is_guest=True))
    under_way = matched(ada, bo)
    interruptions.cut_off("")
    [play_out(attempt) for attempt in under_way]
    room = rooms.open_private(ada, pool_puzzle("classic-5"), 2, starts_itself=False)
    members.join(bo, room.pk, None, True), rounds.start(room)
    [play_out(seat.attempt_id) for seat in Seat.objects.filter(is_racing=True)]
    assert (Race.objects.exclude(finished_at=None).count(), ratings()) == (3, {})


def test_a_deleted_players_races_stay_without_their_name():
    ada, bo = new_player("ada"), new_player("bo")
    race(ada, bo)
    before = ratings()["bo"]
    player_changes.delete_player(ada)
    shown = browser_of(None).get(f"/api/v1/races/{Room.objects.get().code}").json()["results"]
    assert [(row["place"], row["player"]) for row in shown] == [(1, "Anonymous"), (2, "bo")]
    assert (rebuild(), ratings()) == ([], {"bo": before})


def test_places_go_by_stored_time_and_a_dead_heat_is_split():
    players = [new_player() for _ in range(4)]
    Ticket.objects.bulk_create(Ticket(player=player, pool="classic-5", rating=1500) for player in players)
    matchmaking.match()
    seats = list(Seat.objects.all())
    for seat, ms in zip(seats[2::-1], (9000, 9000, 9001), strict=True):
        play_out(seat.attempt_id, ms=ms)
    endings.resign(seats[3].attempt_id)
    assert [seat.place for seat in Seat.objects.all()] == [3, 1, 2, 4]


def test_a_rivals_replay_is_closed_while_the_race_runs(client):
    first, second = matched(new_player(), new_player())
    path = play_out(first).get_absolute_url()
    assert client.get(path).status_code == 403
    endings.resign(second)
    assert client.get(path).status_code == 200


def test_the_window_widens_while_waiting():
    strong, novice = new_player(), new_player()
    Rating.objects.create(player=strong, pool="classic-5", mu=40, sigma=3, races=50)
    for player in (strong, novice):
        matchmaking.seek(player, "classic-5", by_token=False)
    assert Ticket.objects.count() == 2
    Ticket.objects.update(created_at=timezone.now() - timedelta(seconds=16))
    matchmaking.match()
    assert (Ticket.objects.count(), Seat.objects.count()) == (0, 2)


def test_nobody_is_in_two_races():
    ada, host = new_player(), new_player()
    room = rooms.open_private(host, pool_puzzle("scramble"), 5, starts_itself=False)
    members.join(ada, room.pk, None, True)
    matched(ada, new_player())
    with pytest.raises(Refused, match="still in race"):
        matchmaking.seek(ada, "classic-7", by_token=False)
    rounds.start(room)
    assert [seat.player for seat in room.latest_race().seats.all()] == [host]


def test_deadlines_absences_and_idle_rooms_need_no_socket(settings):
    host, guest = new_player(), new_player(is_guest=True)
    room = rooms.open_private(host, pool_puzzle("classic-5"), 5, starts_itself=False)
    members.join(guest, room.pk, "Bo", True), rounds.start(room)
    long_ago = timezone.now() - timedelta(seconds=settings.HANOI_ROOM_IDLE_SECONDS + 1)
    Member.objects.filter(player=host).update(seen_at=long_ago)
    presence.notice_absences()
    assert (Room.objects.get().host, Seat.objects.filter(is_racing=True).count()) == (guest, 2)
    Attempt.objects.update(deadline=long_ago), Member.objects.update(seen_at=long_ago)
    endings.end_overdue(), presence.notice_absences()
    assert [(seat.outcome, seat.place) for seat in Seat.objects.all()] == [("time_limit", 2)] * 2
    assert Room.objects.get().is_closed


def test_a_host_cannot_spend_another_players_attempt():
    host, willing, unaware = new_player(), new_player(), new_player()
    room = rooms.open_private(host, new_challenge(attempt_limit=1), 5, starts_itself=False)
    members.join(willing, room.pk, None, True), members.join(unaware, room.pk, None, True)
    members.set_ready(willing, room.pk, True), rounds.start(room)
    assert {attempt.player for attempt in Attempt.objects.all()} == {host, willing}
