import pytest

from games.hanoi import Puzzle, verify_moves
from games.hanoi.moves import pack_moves
from games.puzzles import searches, storage
from games.puzzles.models import StoredPuzzle
from leaderboard.models import Total
from tests.factories import new_challenge, new_player, upload
from tests.harness.services import wait_for


@pytest.mark.django_db(transaction=True)
def test_equal_configs_share_a_puzzle_and_challenges_keep_their_own_boards():
    one, other = new_challenge({"disks": 3}), new_challenge({"disks": 3, "towers": 3, "stars": []})
    upload(new_player(), one)
    assert one.puzzle == other.puzzle
    assert (one.bests.exists(), other.bests.exists()) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_a_shorter_solution_becomes_par_and_rescales_points():
    challenge, first, finder = new_challenge(points=10), new_player(), new_player("finder")
    upload(first, challenge, wasted=1)
    StoredPuzzle.objects.update(par_text="9", proven=False)
    upload(finder, challenge)
    stored = StoredPuzzle.objects.get()
    assert (stored.par, stored.known_par.basis, stored.par_holder) == (7, "best known", finder)
    assert verify_moves(stored.engine, pack_moves(stored.solution().moves())).moves == 7
    assert Total.objects.get(player=first).score == 10_000 * 7 // 9
    searches.search_now(stored)
    assert (stored.known_par.basis, stored.par_holder) == ("proven", finder)


@pytest.mark.django_db(transaction=True)
def test_beating_a_proof_keeps_the_log_and_alerts(settings, mailoutbox, caplog):
    settings.ADMINS = [("Admin", "admin@example.com")]
    challenge = new_challenge()
    StoredPuzzle.objects.update(par_text="9")
    submission = upload(new_player(), challenge)
    assert (submission.status, len(submission.packed), StoredPuzzle.objects.get().par) == ("held", 14, 9)
    assert "contradicts the proof" in mailoutbox[0].body
    assert caplog.records[-1].levelname == "CRITICAL"


@pytest.mark.django_db(transaction=True)
def test_only_unused_old_puzzles_are_cleared():
    kept = new_challenge().puzzle
    storage.store(Puzzle.from_config({"disks": 9}))
    StoredPuzzle.objects.update(created_at="2020-01-01T00:00:00Z")
    storage.clear_unused()
    assert list(StoredPuzzle.objects.all()) == [kept]


def test_a_long_search_runs_in_the_background(server):
    client, config = server.client(), {"disks": 11, "towers": 4, "restriction": "linear"}
    first = client.post("/api/v1/solve", {"puzzle": config, "limit": 0}).json()
    assert (first["pending"], first["proven"]) == (True, False)

    def proven():
        answer = client.post("/api/v1/solve", {"puzzle": config}).json()
        return answer if answer["proven"] else None

    last = wait_for(proven, 90)
    assert first["par"] >= last["par"] == len(last["moves"]) == 449
