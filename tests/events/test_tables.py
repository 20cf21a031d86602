"""Each format's table against a plain recount, through seeded joins, drops, ties and disqualifications."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from games.events import entering, organising, stewarding
from games.events.bracket import first_heats, read_bracket
from games.events.exports import row_as_json
from games.events.models import Entry, Runner
from games.events.standings import Standings
from games.play import endings, review
from games.races.models import Race, Seat
from hanoi_site import player_changes
from leaderboard.rebuild import rebuild
from tests.events.making import (
    SCRAMBLE,
    entered,
    fresh,
    hand_in,
    new_event,
    play,
    races_under_way,
    ranked,
    table,
    tick,
)
from tests.factories import play_out

pytestmark = pytest.mark.django_db(transaction=True)


def judge(chance, entries, statuses):
    entry = chance.choice(entries)
    statuses[entry.pk] = chance.choice(["removed", "disqualified", "entered"])
    stewarding.set_status(entry, statuses[entry.pk])


def expected_table(statuses, points, tiebreaks):
    counted = [pk for pk, status in statuses.items() if status == "entered"]
    ranks = ranked({pk: (-points[pk], tiebreaks[pk]) for pk in counted})
    out = {pk: (None, 0) for pk, status in statuses.items() if status == "disqualified"}
    return out | {pk: (ranks[pk], float(round(points[pk], 3))) for pk in counted}


def assert_rebuilds(event):
    before = table(event)
    assert rebuild(dry_run=True) == []
    Entry.objects.update(score=7, shown_score=7, cells=[], tiebreak=1)
    assert len(rebuild()) == Entry.objects.count()
    assert table(event) == before


@pytest.mark.parametrize(("mode", "seed"), [("live", 1), ("live", 2), ("open", 3), ("open", 4)])
def test_a_contest(mode, seed):
    chance, event = Random(seed), new_event(puzzles=[{"disks": 3}, SCRAMBLE], mode=mode)
    entries, runs = entered(event, 3), []
    statuses = {entry.pk: "entered" for entry in entries}
    for step in range(40):
        entry, roll = chance.choice(entries), chance.random()
        if roll < 0.1:
            entries += entered(event)
            statuses[entries[-1].pk] = "entered"
        elif roll < 0.22:
            judge(chance, entries, statuses)
        elif roll < 0.3 and runs:
            review.disqualify(runs.pop(chance.randrange(len(runs)))[-1])
        elif statuses[entry.pk] == "entered":
            number, wasted, ms = chance.choice((1, 2)), chance.randrange(3), chance.choice((30_000, 40_000))
            result = hand_in(entry, number, wasted) if mode == "open" else play(entry, number, wasted, ms)
            runs.append((entry.pk, number, result.moves, step if mode == "open" else ms, result))
        points, tiebreaks = Counter(), Counter()
        for pk, number in {run[:2] for run in runs}:
            moves, mark = min(run[2:4] for run in runs if run[:2] == (pk, number))
            points[pk] += Fraction(100 * (7, 15)[number - 1], moves)
            tiebreaks[pk] = max(tiebreaks[pk], mark + 1) if mode == "open" else tiebreaks[pk] + mark
        assert table(event) == expected_table(statuses, points, tiebreaks)
    assert_rebuilds(event)


@pytest.mark.parametrize(("size", "seed"), [(2, 1), (3, 2), (4, 3)])
def test_an_arena(size, seed):
    chance, event = Random(seed), new_event("arena", heat_size=size)
    entries, times = entered(event, 5), {}
    statuses = {entry.pk: "entered" for entry in entries}
    for step in range(22):
        tick(event)
        for race in races_under_way(event):
            for pk, attempt in race.items():
                # The first two are strong, so that there are streaks.
                if (roll := chance.random()) < 0.1:
                    endings.resign(attempt)
                elif roll < 0.8:
                    times[attempt] = (
                        9000 + 1000 * (pk > entries[1].pk) + 100 * chance.randrange(3) + 2000 * step
                    )
                    play_out(attempt, ms=times[attempt])
        entry, roll = chance.choice(entries), chance.random()
        if roll < 0.15:
            entries += entered(event)
            statuses[entries[-1].pk] = "entered"
        elif roll < 0.3:
            judge(chance, entries[2:], statuses)
        elif roll < 0.45 and statuses[entry.pk] == "entered":
            entering.pause(entry.player, event.pk, chance.random() < 0.4)
        seats = list(
            Seat.objects.order_by("race", "pk").values_list("race", "runner__entry", "attempt", "is_racing")
        )
        points, wins, streaks, reached = Counter(), Counter(), Counter(), Counter()
        began = dict(Race.objects.values_list("pk", "starts_at"))
        for race, pk, attempt, is_racing in seats:
            together = [seat for seat in seats if seat[0] == race]
            order = sorted(
                (times[a], a) for _, who, a, _ in together if a in times and statuses[who] == "entered"
            )
            place = next((n for n, (_, a) in enumerate(order, 1) if a == attempt), None)
            if not is_racing:
                streaks[pk] = streaks[pk] + 1 if place == 1 else 0
                wins[pk] += place == 1
                reached[pk] = max(
                    reached[pk], round(began[race].timestamp() * 1000) + times[attempt] if place else 0
                )
                earned = 0 if not place else 4 if place == 1 else len(together) - place + 1
                points[pk] += earned * (2 if streaks[pk] > 2 else 1)
        tiebreaks = {pk: (-wins[pk], reached[pk]) for pk in statuses}
        assert table(event) == expected_table(statuses, points, tiebreaks)
    assert all(
        row_as_json(event, row)["wins"] == wins[row.entry.pk]
        for row in Standings(event).everything()
        if row.rank
    )
    assert any(8 in entry.shown_cells for entry in event.entries.all())
    player_changes.delete_player(entries[0].player)
    assert table(event) == expected_table(statuses, points, tiebreaks)
    assert_rebuilds(event)


@pytest.mark.parametrize(
    ("count", "size", "best_of"), [(2, 2, 5), (7, 2, 1), (6, 2, 3), (10, 3, 1), (5, 4, 3), (17, 4, 1)]
)
def test_a_knockout(count, size, best_of):
    chance, event = Random(count), new_event("knockout", heat_size=size, best_of=best_of, no_show_seconds=5)
    entries = entered(event, count)
    strength = {entry.pk: n for n, entry in enumerate(chance.sample(entries, count))}
    absent, withdrawn, barred = chance.sample(entries, 3) if count > 5 else (None, None, None)
    tick(event, seconds=0)
    if absent:
        event.entries.filter(pk=absent.pk).update(seen_at=None)
        entering.pause(withdrawn.player, event.pk, True)
        stewarding.set_status(barred, "disqualified")
    outages = 0
    while fresh(event).state != "over":
        tick(event, seconds=6)
        for race in races_under_way(event):
            is_cut_off = outages < 2 and chance.random() < 0.3
            outages += is_cut_off
            for pk, attempt in race.items():
                play_out(attempt, ms=20_000 + (-100 if is_cut_off else 100) * strength[pk])
            # Misleading times whose order can't be known must decide nothing.
            Seat.objects.filter(attempt__in=race.values() if is_cut_off else []).update(cut_off_ms=0)

    gone = {entry.pk for entry in (absent, withdrawn) if entry}
    heats, passed = [[entries[seed - 1].pk for seed in heat] for heat in first_heats(count, size)], Counter()
    while heats:
        present = [[pk for pk in heat if pk and not (barred and pk == barred.pk)] for heat in heats]
        # With nobody to race, even an absent entrant goes through.
        able = [heat if len(heat) == 1 else [pk for pk in heat if pk not in gone] for heat in present]
        winners = [min(heat, key=strength.get, default=None) for heat in able]
        passed.update(winners)
        heats = [winners[n : n + size] for n in range(0, len(winners), size)] if len(winners) > 1 else []
    found = table(event)
    assert {pk: points for pk, (rank, points) in found.items() if rank} == {
        entry.pk: passed[entry.pk] for entry in entries if entry != barred
    }
    assert [pk for pk, (rank, _) in found.items() if rank == 1] == winners
    final = read_bracket(fresh(event), list(event.entries.all()))[-1][0]
    assert not final.results or max(final.wins.values()) == best_of // 2 + 1
    Seat.objects.filter(cut_off_ms=0).update(place=1)
    assert_rebuilds(event)


def test_a_disqualification_is_followed_through_the_bracket_where_it_still_can_be():
    event = new_event("knockout")
    one, two, three, four = entered(event, 4)

    def win(*winners):
        for race in races_under_way(event):
            if race.keys() & {entry.pk for entry in winners}:
                for pk, attempt in race.items():
                    play_out(attempt, ms=9000 if pk in {entry.pk for entry in winners} else 12_000)

    tick(event), win(one), tick(event)
    stewarding.set_status(one, "disqualified")
    win(two), tick(event)
    assert [set(race) for race in races_under_way(event)] == [{four.pk, two.pk}]
    # The final has begun, so the one whom `two` beat is not called back.
    stewarding.set_status(two, "disqualified")
    tick(event)
    assert table(event) == {four.pk: (1, 2), three.pk: (2, 0), one.pk: (None, 0), two.pk: (None, 0)}
    assert (fresh(event).state, races_under_way(event)) == ("over", [])
    assert Runner.objects.filter(entry=three).count() == 1


@pytest.mark.parametrize("size", [2, 3, 4])
def test_every_seed_has_one_place_and_the_best_get_the_byes(size):
    for count in range(2, 70):
        heats = first_heats(count, size)
        assert sorted(seed for heat in heats for seed in heat) == list(range(1, count + 1))
        assert max(map(len, heats)) - min(map(len, heats)) <= 1
        byes = sorted(heat[0] for heat in heats if len(heat) == 1)
        assert byes == list(range(1, len(byes) + 1))


def test_a_run_that_beats_a_best_known_par_rescores_everyone():
    event = new_event(mode="open")
    event.problems.update(par=11)
    slow, quick = entered(event, 2)
    hand_in(slow, wasted=2)
    assert table(event)[slow.pk] == (1, 100)
    hand_in(quick)
    assert table(event) == {quick.pk: (1, 100), slow.pk: (2, 63.636)}
    organising.end_now(event.pk), stewarding.set_status(quick, "disqualified")
    assert table(event)[slow.pk] == (1, 100)
