"""Scheduled, sealed, withheld and closed challenges."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from games.hanoi import Puzzle
from games.play import attempts
from games.play.models import Attempt
from games.puzzles.catalogue import custom_challenge, todays_daily
from games.puzzles.models import Challenge
from games.races import members
from games.races.models import Race
from games.races.tracks import distance_for
from hanoi_site.player_changes import sign_up
from leaderboard.rankings import Leaderboard
from tests.factories import (
    browser_of,
    new_challenge,
    new_player,
    play_out,
    private_race,
    program_of,
    run,
    shown,
    state_of,
    upload,
)

pytestmark = pytest.mark.django_db(transaction=True)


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
    assert (first.is_ranked, second.is_ranked) == (True, False)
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


FIVE_START = {"disks": 5, "start": [[5, 2], [4, 1], [3]]}
IDLE = [
    {"shades": 2},
    {"equal_sizes": True},
    {"shades": 3, "alternate": True, "change": True},
    {"shades": 2, "restriction": "no_different_shade"},
    {"restriction": "no_different_shade", "change": True, "top_shade": 1},
    {"shades": 3, "alternate": True, "restriction": "no_same_shade"},  # Three disks, each of its own shade.
    {"stars": [1, 2]},
    {"disks": 4, "start": [[3, 2, 1], [], [4]]},  # The fourth never moves.
]


@pytest.mark.parametrize("idle", IDLE, ids=str)
def test_a_setting_that_changes_nothing_does_not_get_round_withholding(client, idle):
    new_challenge(withhold_solutions=True)
    twin = run(new_player(), new_challenge({"disks": 3, **idle}))
    assert solve(client, {"disks": 3, **idle}).status_code == 403
    assert client.get(twin.get_absolute_url()).status_code == 403


def test_the_same_rules_by_another_name_are_withheld_and_other_rules_are_not(client):
    new_challenge({"disks": 3, "restriction": "linear", "shades": 2}, withhold_solutions=True)
    assert solve(client, {"disks": 3, "stars": [2]}).status_code == 403
    others = [{"disks": 3}, {"disks": 4, "stars": [2]}, {"disks": 3, "stars": [1]}]
    assert {solve(client, config).status_code for config in others} == {200}


def test_no_route_gives_a_distance_on_a_withheld_puzzle(client):
    challenge, player = new_challenge(withhold_solutions=True), new_player("ada")
    near, query = {"disks": 3, "start": [[3, 2], [], [1]]}, "disks=3&start=[[3,2],[],[1]]"
    log, program = "AB CB AC BA BC AC", program_of(player)
    assert client.post("/api/v1/solve", {"puzzle": near, "limit": 0}, "application/json").status_code == 403
    slug = client.post("/custom/", {"puzzle": query}).url.split("/")[2]
    entered = program.post(f"/api/v1/puzzles/{slug}/submissions", log, "text/plain").json()
    room, _ = private_race(Puzzle.from_config(near), new_player())
    Race.objects.update(starts_at=timezone.now())
    board = client.get(f"/api/v1/puzzles/{slug}/leaderboard?board=open").json()
    answers = [
        client.post("/api/v1/verify", {"puzzle": near, "log": log}, "application/json").json(),
        client.post("/api/v1/verify", {"puzzle": slug, "log": "AB"}, "application/json").json(),
        client.post(f"/sandbox/read/?puzzle={quote(query)}", log, "text/plain").json(),
        client.get(f"/api/v1/puzzles/{slug}").json(),
        client.get(f"/api/v1/submissions/{entered['id']}").json(),
        shown(room.pk)["race"],
        entered,
        board,
    ]
    assert [answer["par"] for answer in answers] == [None] * len(answers)
    bests = client.get("/api/v1/players/ada").json()["bests"]
    assert [row["efficiency"] for row in (entered, *board["entries"], *bests)] == [None] * 3
    for page in ("", "submit/", "leaderboard/"):
        assert "withheld</span>" in client.get(f"/puzzles/{slug}/{page}").text
    assert "at par" not in client.get(f"/results/{entered['id']}/").text
    assert "par 6" not in client.get(f"/replay/{entered['id']}/").text

    own = client.post("/api/v1/verify", {"puzzle": challenge.slug, "log": "AB"}, "application/json").json()
    assert own["par"] == client.get(f"/api/v1/puzzles/{challenge.slug}").json()["par"] == 7
    Challenge.objects.filter(pk=challenge.pk).update(closes_at=timezone.now())
    assert client.get(f"/api/v1/puzzles/{slug}").json()["par"] == 6


def test_withholding_one_start_leaves_other_challenges_replays_alone(client):
    secret, classic = new_challenge(FIVE_START, withhold_solutions=True), new_challenge({"disks": 5})
    hidden, public = (run(new_player(), challenge).pk for challenge in (secret, classic))
    assert client.get(f"/replay/{hidden}/").status_code == 403
    assert {
        client.get(path % public).status_code for path in ("/replay/%s/", "/api/v1/submissions/%s/log")
    } == {200}
    assert "unavailable" in client.get(f"/replay/{public}/analysis/").json()
    rivals = [
        client.post("/races/new/", {"puzzle": classic.slug, "rival": name}) for name in ("fast", "record")
    ]
    assert [response.status_code for response in rivals] == [403, 302]
    state = state_of(Race.objects.get().room_id)
    assert (state.view_from(None), distance_for(state.race)) == ("full", None)


def test_nothing_helps_while_a_ranked_attempt_at_the_daily_is_running():
    daily, player = todays_daily(), new_player()
    other, page, program = run(new_player(), daily), browser_of(player), program_of(player)
    attempt = attempts.begin_solo(player, daily.slug)
    own = upload(player, daily)

    twin = run(other.player, custom_challenge(daily.puzzle))

    def statuses():
        responses = [
            page.get(f"/replay/{twin.pk}/"),
            solve(program, daily.puzzle.config),
            page.get(f"/replay/{other.pk}/"),
            page.get(f"/replay/{other.pk}/moves/"),
            program.get(f"/api/v1/submissions/{other.pk}/log"),
            solve(program, daily.slug),
            *(
                page.post("/races/new/", {"puzzle": daily.slug, "rival": name}, follow=True)
                for name in ("record", "fast")
            ),
        ]
        return {response.status_code for response in responses}

    assert statuses() == {403}
    assert "unavailable" in page.get(f"/replay/{own.pk}/analysis/").json()
    room, _ = private_race(daily, other.player, player)
    state = state_of(room.pk)
    assert [state.view_from(seat) for seat in state.race.seats] == ["full", "numbers"]
    members.leave(player, room.pk)
    play_out(attempt.pk)
    assert statuses() == {200}
