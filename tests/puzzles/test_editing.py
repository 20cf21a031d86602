"""A challenge that is edited while it is being played."""

import json
import zlib
from io import BytesIO

import pytest

from games.common.refusals import Refused
from games.hanoi import Puzzle, solve
from games.hanoi.moves import pack_moves
from games.play import attempts, endings, policy, uploads
from games.play.loading import load
from games.play.models import Attempt, Submission
from games.puzzles import curation, par, storage
from games.puzzles.models import Challenge, StoredPuzzle
from games.races import members, rounds
from games.races.models import Race, Rating
from leaderboard.models import Total
from leaderboard.rankings import Leaderboard
from leaderboard.rebuild import rebuild
from tests.factories import (
    browser_of,
    matched,
    new_challenge,
    new_player,
    play_out,
    private_race,
    run,
    shown,
    solution,
    store_solution,
    upload,
)

LARGE = {"disks": 25, "towers": 5}


def par_of(config):
    return StoredPuzzle.objects.get(key=Puzzle.from_config(config).key).par


def by_import(challenge, **fields):
    new_challenge(LARGE, slug=challenge.slug, **fields)


def by_form(challenge, **fields):
    form = {"title": "T", "slug": challenge.slug, "difficulty": 2, "points": 10, "published": "on"}
    admin = browser_of(new_player(is_staff=True, is_superuser=True))
    assert (
        admin.post(f"/admin/puzzles/challenge/{challenge.pk}/change/", form | LARGE | fields).status_code
        == 302
    )


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("edit", [by_import, by_form])
@pytest.mark.parametrize("is_stored", [False, True], ids=["mid-run", "as-the-last-move-lands"])
def test_an_edit_ends_the_attempts_under_way_and_gives_them_back(edit, is_stored):
    challenge, player = new_challenge(attempt_limit=1), new_player()
    attempt = attempts.begin_solo(player, challenge.slug)
    if is_stored:
        store_solution(attempt)
    edit(challenge, attempt_limit=1)
    assert play_out(attempt.pk) is None
    assert (Attempt.objects.get().end_reason, Submission.objects.count(), par_of(LARGE)) == (
        "changed",
        0,
        191,
    )
    challenge.refresh_from_db()
    assert not policy.may_see_start(player, challenge)
    assert run(player, challenge, ms=100_000).is_ranked


@pytest.mark.django_db(transaction=True)
def test_new_limits_or_a_withdrawal_end_attempts_and_a_new_title_does_not():
    challenge = new_challenge(slug="three")
    attempt = attempts.begin_solo(new_player(), "three")
    new_challenge(slug="three", title="Renamed", points=3)
    assert load(attempt.pk).status == "playing"
    new_challenge(slug=challenge.slug, move_limit=7)
    assert load(attempt.pk).end_reason == "changed"
    attempt = attempts.begin_solo(new_player(), "three")
    new_challenge(slug=challenge.slug, published=False)
    assert load(attempt.pk).end_reason == "changed"


@pytest.mark.django_db(transaction=True)
def test_an_attempt_given_up_on_the_old_puzzle_does_not_count_either():
    challenge, player = new_challenge(attempt_limit=1), new_player()
    endings.resign(attempts.begin_solo(player, challenge.slug).pk)
    by_import(challenge)
    challenge.refresh_from_db()
    assert policy.attempts_left(player, challenge) == 1


@pytest.mark.django_db(transaction=True)
def test_a_log_that_was_judged_before_an_edit_is_not_entered_after_it():
    as_it_was = new_challenge()
    by_import(as_it_was)
    with pytest.raises(Refused, match="changed"):
        uploads.submit(new_player(), as_it_was, uploads.Upload(BytesIO(b"AC AB CB AC BA BC AC")))
    assert not Submission.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_result_that_lands_while_the_form_is_checked_locks_the_rules():
    challenge = new_challenge()
    edited = Challenge.objects.get()
    edited.puzzle = storage.store(Puzzle.from_config(LARGE))
    curation.settle_and_check(edited)
    upload(new_player(), challenge)
    with pytest.raises(Refused, match="locked"):
        curation.save_challenge(edited)
    assert Challenge.objects.get().puzzle == challenge.puzzle


@pytest.mark.django_db(transaction=True)
def test_a_race_on_it_ends_and_the_room_shows_the_new_puzzle():
    challenge = new_challenge()
    room, _ = private_race(challenge, new_player(), new_player())
    by_import(challenge)
    after = shown(room.pk)
    assert [seat["outcome"] for seat in after["race"]["seats"]] == ["changed"] * 2
    assert (after["status"], after["preview"]["disks"]) == ("finished", 25)
    new_challenge({"disks": 9}, slug=challenge.slug, published=False)
    assert shown(room.pk)["preview"]["disks"] != 9


@pytest.mark.django_db(transaction=True)
def test_deleting_it_ends_a_race_at_once():
    challenge = new_challenge()
    private_race(challenge, new_player(), new_player())
    curation.delete_challenge(challenge)
    assert Race.objects.get().finished_at


@pytest.mark.django_db(transaction=True)
def test_a_pools_rematch_keeps_to_the_pools_puzzle():
    challenge, players = new_challenge({"disks": 5}, slug="classic-5"), [new_player(), new_player()]
    matched(*players)
    by_import(challenge)
    assert not Rating.objects.exists()
    for player in players:
        members.set_ready(player, Race.objects.get().room.pk, True)
    rounds.start_if_ready(Race.objects.get().room_id)
    rematch = Race.objects.get(round=2)
    assert (rematch.puzzle.config, rematch.challenge, rematch.is_rated) == ({"disks": 5}, None, True)


@pytest.mark.django_db(transaction=True)
def test_an_attempt_that_outlived_an_edit_is_filed_under_its_own_puzzle():
    challenge = new_challenge()
    attempt = attempts.begin_solo(new_player(), challenge.slug)
    Challenge.objects.update(puzzle=storage.store(Puzzle.from_config(LARGE)))  # As 0.1.0 edited.
    result = play_out(attempt.pk)
    assert (result.challenge.is_custom, result.challenge.puzzle.config) == (True, {"disks": 3})
    assert par_of(LARGE) == 191


@pytest.mark.django_db(transaction=True)
def test_rebuilding_mends_what_such_an_edit_did_in_the_past():
    challenge, other = new_challenge(), new_challenge(LARGE, points=10)
    honest, short = upload(new_player(), other), run(new_player(), challenge)
    Challenge.objects.filter(pk=challenge.pk).update(puzzle=other.puzzle)
    par.offer_solution(other.puzzle, short.packed, short.player)
    found = rebuild(dry_run=True)
    assert par_of(LARGE) == 7
    assert rebuild() == found
    stored = StoredPuzzle.objects.get(pk=other.puzzle_id)
    assert (stored.par, stored.par_holder, Leaderboard(challenge).count()) == (191, None, 0)
    assert Total.objects.get(player=honest.player).points == 10
    assert Submission.objects.get(pk=short.pk).status == "accepted"
    assert rebuild() == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "damage",
    [
        {"par_text": "5"},
        {"plan": b"not zlib"},
        {"plan": zlib.compress(json.dumps([pack_moves(solution({"disks": 3})[:-1] * 3).hex()]).encode())},
    ],
)
@pytest.mark.parametrize("config", [{"disks": 3}, {"disks": 3, "stacks": 2}])
def test_rebuilding_replays_every_stored_par(config, damage):
    new_challenge(config)
    StoredPuzzle.objects.update(**damage)
    assert [line for line in rebuild() if line.startswith("par of")]
    assert (StoredPuzzle.objects.get().solution().par, rebuild()) == (par_of(config), [])
    assert par_of(config) == solve(Puzzle.from_config(config)).par


def test_the_player_is_told_over_the_socket(server, connect, tmp_path):
    def import_as(config):
        (tmp_path / "rows.json").write_text(json.dumps([{"slug": "edited", "title": "E", "config": config}]))
        server.run("challenges", "import", str(tmp_path / "rows.json"))

    import_as({"disks": 3})
    host = server.client().signed_up()
    solo = connect(server.client().signed_up(), "/ws/play/edited/")
    room = connect(host, f"/ws/race/{host.open_room('edited')}/")
    solo.begin(), room.begin()
    import_as(LARGE)
    for socket in (solo, room):
        socket.send("move", n=1, moves=solution({"disks": 3}))
        assert socket.until("attempt", status="ended").items() >= {"reason": "changed", "n": 0}.items()
    assert room.until("room", status="finished")
    assert host.get("/api/v1/puzzles/five-towers-25").json()["par"] == 191
