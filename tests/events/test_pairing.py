"""Who an arena seats, and with whom."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.events import entering, organising
from games.events.pairing import Free, groups_of
from games.play import endings
from games.races.models import Seat
from tests.events.making import SCRAMBLE, entered, fresh, new_event, races_under_way, table, tick
from tests.factories import play_out, shown, state_of


def ids(groups):
    return sorted(sorted(each.id for each in group) for group in groups)


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("count", [2, 3, 5, 8, 9, 21])
def test_nobody_is_left_out_twice_running(count, size):
    chance, waited, rivals = Random(count), Counter(), dict.fromkeys(range(count), frozenset())
    for _ in range(40):
        free = [Free(n, chance.randrange(50), 3 * waited[n], rivals[n]) for n in range(count)]
        groups = ids(groups_of(free, size, others_may_come=False))
        seated = [n for group in groups for n in group]
        assert len(seated) == len(set(seated)) >= count - 1
        assert all(2 <= len(group) <= size for group in groups)
        if size == 2 and count > 2:
            assert not any(
                b in rivals[a] and a in rivals[b] for group in groups for a, b in combinations(group, 2)
            )
        rivals |= {n: frozenset(group) - {n} for group in groups for n in group}
        waited = Counter({n: waited[n] + 1 for n in range(count) if n not in seated})
        assert max(waited.values(), default=0) <= 1


def test_rivals_are_near_in_the_table():
    free = [Free(n, score, 0, frozenset()) for n, score in enumerate([0, 50, 1, 52, 90, 88])]
    assert ids(groups_of(free, 2, others_may_come=True)) == [[0, 2], [1, 3], [4, 5]]


def test_a_rematch_waits_a_moment_for_someone_else():
    def pair(waited):
        return [Free(0, 0, waited, frozenset({1})), Free(1, 0, waited, frozenset({0}))]

    assert groups_of(pair(0), 4, others_may_come=True) == []
    assert ids(groups_of(pair(3), 4, others_may_come=True)) == ids(groups_of(pair(0), 4, False)) == [[0, 1]]
    assert ids(groups_of([*pair(0), Free(2, 99, 1, frozenset())], 4, others_may_come=True)) == [[0, 2]]


@pytest.mark.django_db(transaction=True)
def test_a_finisher_races_again_while_their_rival_idles_and_the_idler_is_paused():
    event = new_event("arena", [SCRAMBLE, {"disks": 3}])
    quick, idle = entered(event, 2)
    tick(event)
    (race,) = races_under_way(event)
    room = Seat.objects.first().race.room
    assert state_of(room.pk).view_from(state_of(room.pk).seat_of(quick.player_id)) == "numbers"
    assert shown(room.pk)["race"]["spec"] is None
    result = play_out(race[quick.pk])
    assert (result.source, result.is_ranked, table(event)[quick.pk]) == ("event", False, (1, 4))
    late, paused, gone = entered(event, 3)
    entering.pause(paused.player, event.pk, True)
    event.entries.filter(pk=gone.pk).update(seen_at=None)
    endings.run_out_of_time(race[idle.pk]), tick(event)
    assert [set(race) for race in races_under_way(event)] == [{quick.pk, late.pk}]
    assert Seat.objects.last().race.puzzle.config == {"disks": 3}
    assert event.entries.get(pk=idle.pk).is_paused

    organising.end_now(event.pk), tick(event)
    play_out(races_under_way(event)[0][late.pk]), tick(event)
    assert fresh(event).state == "on"
    tick(event, seconds=20)
    assert (fresh(event).state, table(event)[late.pk][1], races_under_way(event)) == ("over", 4, [])
