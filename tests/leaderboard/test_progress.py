"""What the pages say of a player's progress: stars, bests, ranks, what is next, and streaks."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.play import attempts
from games.play.models import Attempt
from games.puzzles.catalogue import daily_fields, todays_daily
from games.puzzles.models import Challenge, Par
from hanoi_site import player_changes
from leaderboard.rankings import Leaderboard
from leaderboard.rebuild import rebuild
from leaderboard.streaks import Streaks, streak_of
from tests.factories import browser_of, new_challenge, new_player, run, upload
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)


def card_of(result):
    return browser_of(result.player).get(f"/results/{result.pk}/?card").context


def names_on(challenge):
    return [entry.player for entry in Leaderboard(challenge).entries(0, 9)]


def test_stars():
    assert [Par("solved", 31).stars(moves) for moves in (31, 32, 39, 40)] == [3, 2, 2, 1]
    assert Par("withheld").stars(31) == 1


@pytest.mark.parametrize("is_guest", [False, True])
def test_the_card_sets_a_run_against_the_players_best_and_rank(is_guest):
    challenge, player = new_challenge(), new_player(is_guest=is_guest)
    for ms in (5000, 7000, 9000):
        run(new_player(), challenge, ms=ms)

    def facts(**how):
        card = card_of(run(player, challenge, **how))
        return card["stars"], *card["comparison"], card["standing"].rank, card["standing"].places_gained

    assert facts(wasted=1, ms=4000) == (2, True, 0, None, None, 4, None)
    assert facts(ms=10_000) == (3, True, -2, None, None, 4, 0)
    assert facts(ms=12_000) == (3, False, 0, 2000, None, 4, None)
    assert facts(wasted=2, ms=3000) == (1, False, 4, None, None, 4, None)
    assert facts(ms=6000) == (3, True, 0, -4000, 6667, 2, 2)


def test_next_is_unsolved_then_short_of_a_star_and_never_for_programs():
    one, two, three = (new_challenge({"disks": n}, difficulty=n - 1) for n in (2, 3, 4))
    new_challenge({"disks": 20}, difficulty=5), new_challenge(attempt_limit=1)
    player = new_player()
    order = [
        card_of(run(player, each, wasted))["next"]
        for each, wasted in ((two, 1), (three, 0), (one, 0), (two, 0))
    ]
    assert order == [three, one, two, None]


def test_lists_name_leaders_and_show_ones_own_standing():
    live, uploaded = new_challenge(slug="live"), new_challenge({"disks": 4}, "uploaded")
    ada, bo = new_player("ada"), new_player("bo")
    run(ada, live, wasted=1, ms=4000), run(bo, live), upload(ada, uploaded)
    client = browser_of(ada)
    cards = client.get("/puzzles/").context["collections"][0]["cards"]
    assert [(card.stars, card.best, card.leader.player) for card in cards] == [
        (2, (9, 4000), "bo"),
        (3, (15, None), "ada"),
    ]
    assert [leader and leader.player for _, leader in client.get("/leaderboard/").context["challenges"]] == [
        "bo",
        None,
    ]
    profile = client.get("/players/ada/").context
    assert [(best["puzzle"], best["rank"]) for best in profile["bests"]] == [("live", 2), ("uploaded", 1)]
    assert (profile["stars"], [best["puzzle"] for best in profile["records"]]) == (5, ["uploaded"])
    assert (profile["overall_ranks"], len(profile["runs"])) == ({"live": 2, "open": 1}, 2)
    front = client.get("/").context
    assert [(each.challenge, each.submission.player) for each in front["records"]] == [
        (uploaded, ada),
        (live, bo),
    ]
    assert (front["card"].challenge, front["is_unfinished"]) == (live, False)
    Attempt.objects.filter(pk=attempts.begin_solo(ada, "uploaded").pk).update(move_count=1)
    assert client.get("/").context["card"].challenge == uploaded


def test_a_card_never_draws_a_sealed_start(client):
    new_challenge({"disks": 4, "start": [[4, 1], [3], [2]]}, attempt_limit=1)
    assert "fill=" not in client.get("/puzzles/").context["collections"][0]["cards"][0].picture


def test_a_guests_streak_comes_with_them_and_a_closed_daily_stays_final():
    guest, past = new_player(is_guest=True), new_challenge()
    run(guest, past)
    yesterday = timezone.now().date() - timedelta(days=1)
    Challenge.objects.filter(pk=past.pk).update(day=yesterday, **daily_fields(yesterday))
    assert (run(guest, todays_daily()).is_ranked, run(guest, todays_daily()).is_ranked) == (True, False)
    assert (streak_of(guest), Streaks().count()) == (2, 0)
    browser_of(guest).post("/account/signup/", {"username": "ada", "password": PASSWORD})
    assert [(row["player"], row["days"]) for row in Streaks().entries(0, 9)] == [("ada", 2)]
    assert (streak_of(guest), names_on(past), names_on(todays_daily())) == (2, [], ["ada"])
    assert rebuild(dry_run=True) == []


def test_a_daily_played_signed_out_counts_only_if_the_account_has_not_tried_it():
    tried, fresh, daily = new_player("tried"), new_player("fresh"), todays_daily()
    attempts.begin_solo(tried, daily.slug)
    for player in (tried, fresh):
        player_changes.merge_guest(run(new_player(is_guest=True), daily).player, player)
    assert (names_on(daily), streak_of(tried), streak_of(fresh)) == (["fresh"], 0, 1)
