"""Scheduled, sealed, withheld and closed challenges."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.play import attempts
from games.play.models import Attempt
from games.puzzles.catalogue import todays_daily
from games.puzzles.models import Challenge
from hanoi_site.player_changes import sign_up
from leaderboard.rankings import Leaderboard
from tests.factories import browser_of, new_challenge, new_player, program_of, run, upload

pytestmark = pytest.mark.django_db


def solve(client, puzzle):
    return client.post("/api/v1/solve", {"puzzle": puzzle}, "application/json")


@pytest.mark.parametrize("hiding", [{"published": False}, {"opens_at": "2999-01-01"}])
def test_nothing_shows_before_it_opens(client, hiding):
    new_challenge(slug="surprise", withhold_solutions=True, collections={"hidden": 1}, **hiding)
    for path in ("/", "/puzzles/", "/races/", "/leaderboard/", "/api/v1/puzzles", "/api/v1/collections"):
        assert "surprise" not in client.get(path).text
    for path in ("/api/v1/puzzles/%s", "/api/v1/puzzles/%s/leaderboard", "/api/v1/puzzles/%s/records"):
        assert client.get(path % "surprise").content == client.get(path % "missing").content
    for path in ("/puzzles/surprise/", "/puzzles/surprise/submit/", "/collections/hidden/"):
        assert client.get(path).status_code == 404
    assert client.post("/races/new/", {"puzzle": "surprise"}).status_code == 404
    assert solve(client, {"disks": 3}).json()["par"] == 7


def test_a_closed_challenge_is_final_and_can_be_practised():
    challenge, guest = new_challenge(), new_player(is_guest=True)
    run(new_player("early"), challenge, wasted=1)
    run(guest, challenge)
    Challenge.objects.update(closes_at=timezone.now())
    challenge.refresh_from_db()
    late = run(new_player(), challenge), upload(new_player(), challenge)
    guest.username = "late"
    sign_up(guest)
    assert [result.is_ranked for result in late] == [False, False]
    assert [entry.player for entry in Leaderboard(challenge, "open").entries(0, 9)] == ["early"]


def test_withheld_solutions_are_their_owners_alone(client):
    challenge, owner = new_challenge(withhold_solutions=True), new_player()
    pk = run(owner, challenge).pk
    twin = run(owner, new_challenge()).pk
    logs = [f"/replay/{pk}/", f"/replay/{pk}/moves/", f"/replay/{twin}/", f"/replay/compare/?ids={pk}"]
    assert {client.get(path).status_code for path in [*logs, f"/api/v1/submissions/{pk}/log"]} == {403}
    assert {browser_of(owner).get(path).status_code for path in logs} == {200}
    assert "unavailable" in browser_of(owner).get(f"/replay/{pk}/analysis/").json()
    for puzzle in (challenge.slug, {"disks": 3}, {"disks": 3, "start": [[3, 2], [], [1]]}):
        assert solve(client, puzzle).json()["code"] == "withheld"
    for rival in ("record", "fast"):
        assert client.post("/races/new/", {"puzzle": challenge.slug, "rival": rival}).status_code == 403
    Challenge.objects.update(closes_at=timezone.now())
    assert (
        {client.get(path).status_code for path in logs} == {200} == {solve(client, {"disks": 3}).status_code}
    )


def test_the_daily_is_sealed_until_an_attempt_begins_and_only_the_first_ranks():
    daily, player = todays_daily(), new_player("ada")
    page, program = browser_of(player), program_of(player)
    other = run(new_player("bo"), daily, wasted=2)
    assert page.get(f"/puzzles/{daily.slug}/").context["spec"]["start"] is None
    assert "start=" not in page.get(f"/puzzles/{daily.slug}/").text
    assert program.get("/api/v1/daily").json()["config"] is None
    refused = [
        solve(program, daily.slug),
        program.post(f"/api/v1/verify?puzzle={daily.slug}", "1-2", "text/plain"),
        program.post(f"/api/v1/puzzles/{daily.slug}/submissions", "1-2", "text/plain"),
        page.get(f"/puzzles/{daily.slug}/submit/"),
        page.get(f"/replay/{other.pk}/"),
    ]
    assert {response.status_code for response in refused} == {403}
    first, second = run(player, daily, wasted=1), run(player, daily)
    assert (first.is_ranked, second.is_ranked, run(new_player(is_guest=True), daily).is_ranked) == (
        True,
        False,
        False,
    )
    assert program.get("/api/v1/daily").json()["config"] == daily.puzzle.config
    assert page.get(f"/replay/{other.pk}/").status_code == 200
    assert f"{first.moves} moves" in page.get("/daily/").context["share"]


def test_a_ghost_race_spends_an_attempt_and_does_not_rank():
    challenge, player = new_challenge(attempt_limit=1), new_player()
    browser_of(player).post("/races/new/", {"puzzle": challenge.slug, "rival": "slow"})
    assert not Attempt.objects.get().is_ranked
    assert not run(player, challenge).is_ranked


def test_old_attempts_are_cleared_unless_they_count_against_a_limit():
    player, limited = new_player(), new_challenge(attempt_limit=2)
    run(player, new_challenge()), run(player, limited)
    Attempt.objects.update(deadline=timezone.now() - timedelta(days=3))
    attempts.clear_old()
    assert [attempt.challenge for attempt in Attempt.objects.all()] == [limited]
    assert player.submissions.count() == 2
