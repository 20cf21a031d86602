"""Rows as release 0.1.0 left them, faults and all, through the migrations."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.promises.stored_data import server_with

# Its data has ada and bo, their rated race (submissions 3 and 4), a solo run (1), a private race (2) and an upload (5).
DAMAGE = """
UPDATE play_submission SET status = 'held', reason = 'It averaged 7750 moves a second, and people stay under 20.'
    WHERE id = 3;
UPDATE races_seat SET counts = 0 WHERE submission_id = 3;
UPDATE races_seat SET rating_before = NULL, rating_after = NULL;
DELETE FROM races_rating;
DELETE FROM leaderboard_standing WHERE submission_id = 3 AND board = 'live';
UPDATE puzzles_challenge SET puzzle_id = (SELECT puzzle_id FROM puzzles_challenge WHERE slug = 'five-towers-25')
    WHERE slug = 'classic-3';
UPDATE puzzles_storedpuzzle SET par_text = '7', method = 'submitted solution'
    WHERE id = (SELECT puzzle_id FROM puzzles_challenge WHERE slug = 'five-towers-25');
DELETE FROM play_attempt WHERE submission_id = 2;
UPDATE races_seat SET attempt_id = NULL WHERE submission_id = 2;
INSERT INTO races_seat (race_id, label, script, is_racing, outcome, moves, time_ms, place, counts)
    SELECT race_id, 'Ghost of the record', '1-3@9000 ', 0, 'finished', 1, 9000, 2, 1 FROM races_seat WHERE submission_id = 2;
"""
FACTS = """
import json
from games.play.models import Submission
from games.races.models import Seat
print(json.dumps({
    "results": [[run.source, run.puzzle.config["disks"], run.reason] for run in Submission.objects.order_by("pk")],
    "rivals": [[seat.kind, str(seat)] for seat in Seat.objects.exclude(kind="player")],
}))
"""
OLD_PARS = """
import json, re
from games.puzzles.models import Challenge
from hanoi_site.preparation import prepare_database
prepare_database()
print(json.dumps({
    each.slug: [
        each.puzzle.proven, each.puzzle.par_holder_name, each.puzzle.is_private, each.puzzle.retries_left,
        "".join(re.findall("settled|^Ours$", each.description)),
    ]
    for each in Challenge.objects.filter(slug__in=["magnetic-3", "linear-four-14", "cyclic-four-14", "five-towers-25"])
}))
"""


def test_old_rows_get_their_puzzle_and_source_and_a_rebuild_mends_old_faults():
    server = server_with(Path(__file__).with_name("0.1.0"))
    with closing(sqlite3.connect(server.folder / "hanoi.sqlite3")) as database:
        database.executescript(DAMAGE)
    with server:
        assert json.loads(server.shell(FACTS)) == {
            "results": [
                ["solo", 3, ""],
                ["race", 3, ""],
                ["race", 5, "too_fast"],
                ["race", 5, ""],
                ["upload", 3, ""],
            ],
            "rivals": [["ghost", "Ghost of the record"]],
        }
        server.run("rebuild")
        assert server.run("rebuild", "--check").stdout == "No differences.\n"
        client = server.client()
        assert client.get("/api/v1/puzzles/five-towers-25").json()["par"] == 191
        assert client.get("/api/v1/puzzles/classic-3/leaderboard").json()["count"] == 0
        assert client.get("/replay/1/").status == 200
        ratings = client.get("/api/v1/ratings/classic-5").json()["entries"]
        assert [(entry["player"], entry["rating"]) for entry in ratings] == [("bo", 1605), ("ada", 1395)]


def test_old_pars_are_improved_and_a_players_shorter_log_keeps_its_credit():
    """ada is given the par of magnetic-3, which is made to look unproven, and the optimum of the line of 14."""
    server = server_with(Path(__file__).with_name("0.1.0"))
    with closing(sqlite3.connect(server.folder / "hanoi.sqlite3")) as database, database:
        for slug, moves in (("magnetic-3", "par_text"), ("linear-four-14", "'980'")):
            database.execute(
                f"""UPDATE puzzles_storedpuzzle SET proven = 0, method = 'submitted solution', par_text = {moves},
                par_holder_id = (SELECT id FROM accounts_player WHERE username = 'ada')
                WHERE id = (SELECT puzzle_id FROM puzzles_challenge WHERE slug = '{slug}')"""
            )
        database.execute("UPDATE puzzles_challenge SET description = 'Ours' WHERE slug = 'linear-four-14'")
    facts = server.shell(OLD_PARS)
    server.close()
    assert json.loads(facts) == {
        "magnetic-3": [False, "ada", True, 3, ""],
        "linear-four-14": [True, "ada", False, 0, "Ours"],
        "cyclic-four-14": [True, None, False, 0, "settled"],
        "five-towers-25": [False, None, False, 0, ""],
    }
