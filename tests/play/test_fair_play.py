import random
import time
from itertools import accumulate

import pytest
from django.contrib.admin.models import LogEntry

from games.play.fair_play import suspicion
from leaderboard.rankings import Leaderboard
from tests.factories import browser_of, new_challenge, new_player, run


@pytest.mark.parametrize("seed", range(20))
def test_a_fast_typist_passes_even_through_lag(seed):
    chance = random.Random(seed)
    times = list(accumulate(round(chance.gauss(1000 / 15, 10)) for _ in range(127)))
    bunched = [time + -time % 900 for time in times]
    assert suspicion(times) is suspicion(bunched) is None


def test_machines_are_held_and_thresholds_are_settings(settings):
    steady, quick = list(range(300, 9600, 300)), [n * n for n in range(1, 32)]
    assert suspicion(steady) == "too_even"
    assert suspicion(quick) == "too_fast"
    settings.HANOI_MAX_HUMAN_PACE, settings.HANOI_MIN_HUMAN_JITTER = 33, 0
    assert suspicion(steady) is suspicion(quick) is None


@pytest.mark.parametrize("parts", [1, 2, 3])
@pytest.mark.parametrize(
    ("ms", "reason"), [(1600, "at_once"), (5000, "at_once"), (7750, None), (30_000, None)]
)
def test_a_run_that_arrives_at_once_is_held_only_if_its_time_is_exceptional(parts, ms, reason):
    # Moves that were sent together, but as messages of their own, are a millisecond or so apart.
    times = [ms * (n * parts // 31 + 1) // parts + n for n in range(31)]
    assert suspicion(times) == reason


def test_small_messages_in_quick_succession_are_at_once_too():
    assert suspicion([1400 + n // 4 * 30 for n in range(31)]) == "at_once"


def test_a_stall_at_the_end_of_a_fast_run_passes():
    times = [n * 130 + n % 3 * 20 for n in range(1, 32)]
    assert suspicion([*times[:20], *[times[-1]] * 11]) is None


def test_all_the_moves_in_one_message_do_not_top_the_live_board(new_server, connect):
    player = new_server(max_human_pace=20, min_human_jitter=0.05).client().signed_up()
    socket = connect(player, "/ws/play/classic-5/")
    attempt = socket.begin()
    time.sleep(1.6)
    result = player.get(f"/api/v1/submissions/{socket.finish(attempt)['submission']}").json()
    assert (result["review"], result["board"]) == ("held", "open")


@pytest.mark.django_db(transaction=True)
def test_review_moves_a_run_on_and_off_the_board_and_is_logged():
    challenge, player = new_challenge(), new_player("ada")
    slow, held = run(player, challenge), run(player, challenge, ms=50)
    admin = browser_of(new_player(is_staff=True, is_superuser=True))

    def best_after(model, action, chosen):
        admin.post(f"/admin/{model}/", {"action": action, "_selected_action": [chosen.pk]})
        return [entry.submission for entry in Leaderboard(challenge).entries(0, 5)]

    assert "140 moves a second" in browser_of(player).get(f"/results/{held.pk}/").text
    assert f"/replay/{held.pk}/" in admin.get("/admin/play/submission/?status__exact=held").text
    assert best_after("play/submission", "restore", held) == [slow.pk]
    assert best_after("play/submission", "approve", held) == [held.pk]
    assert best_after("play/submission", "disqualify", held) == [slow.pk]
    assert best_after("play/submission", "restore", held) == [held.pk]
    assert best_after("accounts/player", "ban", player) == []
    assert best_after("accounts/player", "lift_ban", player) == [held.pk]
    admin.post(f"/admin/accounts/player/{player.pk}/change/", {"username": "bo", "is_active": "on"})
    assert Leaderboard(challenge).entries(0, 1)[0].player == "bo"
    logged = [entry.change_message.split()[0] for entry in LogEntry.objects.order_by("pk")]
    assert logged == ["Approved.", "Disqualified.", "Restored.", "Banned.", "Ban", "Renamed"]
