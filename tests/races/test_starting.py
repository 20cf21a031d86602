"""The two ends of a race that a tournament needs."""

import pytest

from games.common.refusals import Refused
from games.races import rooms, signals
from games.races.models import Room
from games.races.starting import start_race
from tests.factories import matched, new_challenge, new_player, play_out

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def challenge():
    return new_challenge()


@pytest.fixture
def room(challenge):
    return rooms.new_room(kind=Room.Kind.PRIVATE, capacity=4, **rooms.puzzle_fields(challenge))


def test_given_players_race_a_given_puzzle_and_the_finish_is_one_event(room, challenge, cleanup):
    heard = []

    def hear(race, seats, **kwargs):
        heard.append((race, {seat.player.username: seat.place for seat in seats}))

    signals.race_finished.connect(hear)
    cleanup.callback(signals.race_finished.disconnect, hear)
    race = start_race(room, [new_player("ada"), new_player("bo")], challenge.puzzle, challenge)
    ada, bo = race.seats.all()
    result = play_out(bo.attempt_id, ms=5000)
    assert (heard, result.source, result.puzzle) == ([], "race", challenge.puzzle)
    play_out(ada.attempt_id), play_out(ada.attempt_id)
    assert heard == [(race, {"ada": 2, "bo": 1})]


def test_a_player_who_is_racing_is_not_seated_again(room, challenge):
    ada = new_player("ada")
    matched(ada, new_player())
    with pytest.raises(Refused, match="ada is in another race"):
        start_race(room, [ada, new_player()], challenge.puzzle)
    assert not room.races.exists()
