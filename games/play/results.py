"""The one door to the boards: live runs and uploads alike become submissions here."""

import hashlib
import tempfile
import time
import zlib
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.http import HttpRequest

from games.accounts.limits import charge, player_key, spend
from games.accounts.models import Player
from games.common import workers
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi import Puzzle, Verdict
from games.puzzles import jobs, par
from games.puzzles.models import Challenge

from . import access, signals
from .models import Submission

_JUDGED_IN_PLACE = 16 * 1024  # A log this small takes less time to judge than to hand to a worker.


class Upload(NamedTuple):
    stream: IO[bytes] | HttpRequest
    is_json: bool = False
    tower_base: int | None = None
    disk_base: int | None = None


def judge(puzzle: Puzzle, upload: Upload, who: str) -> tuple[Verdict, str]:
    """The verdict, and a digest of the log. `who` pays out of their allowances."""
    spend("submissions", who)
    head = upload.stream.read(_JUDGED_IN_PLACE + 1)
    digest = hashlib.sha256(head)
    if len(head) <= _JUDGED_IN_PLACE:
        return jobs.judge(puzzle, head, *upload[1:]), digest.hexdigest()
    spend("solver_seconds", who, 0)
    with tempfile.NamedTemporaryFile(prefix="hanoi-log-") as file:
        file.write(head)
        while chunk := upload.stream.read(2**20):
            digest.update(chunk)
            file.write(chunk)
        file.flush()
        began = time.monotonic()
        verdict = workers.quick.run(jobs.judge, puzzle, Path(file.name), *upload[1:])
    charge("solver_seconds", who, time.monotonic() - began)
    return verdict, digest.hexdigest()


def submit(
    player: Player, challenge: Challenge, upload: Upload, key: str = ""
) -> tuple[Verdict, Submission | None]:
    """Judge a log, and enter it if it solves the challenge. A repeated `key` gets the first submission."""
    access.require_start(player, challenge)
    verdict, digest = judge(challenge.puzzle.engine, upload, player_key(player))
    key = hashlib.sha256(key.encode(errors="replace")).hexdigest() if key else ""
    log = zlib.compress(verdict.packed) if verdict.status == "solved" else b""
    with serialized():
        submission = player.submissions.filter(idempotency_key=key).first() if key else None
        if submission and (submission.request_digest, submission.challenge_id) != (digest, challenge.pk):
            raise Refused("key_reused", "This Idempotency-Key was used for another log.")
        if submission is None and verdict.status == "solved":
            if challenge.move_limit and (verdict.moves or 0) > challenge.move_limit:
                message = f"The log solves it in {verdict.moves:,} moves, but the limit is {challenge.move_limit:,}."
                verdict = Verdict("illegal", message, code="move_limit", at=challenge.move_limit + 1)
            else:
                fields = {"is_ranked": access.upload_ranks(player, challenge), "log": log}
                submission = enter(
                    player, challenge, verdict, idempotency_key=key, request_digest=digest, **fields
                )
    return verdict.with_par(challenge.puzzle.par, challenge.puzzle.proven), submission


def enter(player: Player, challenge: Challenge, verdict: Verdict, **fields: Any) -> Submission:
    """Call inside `serialized`."""
    if verdict.status != "solved":
        raise ValueError(f"Only a solved log is entered. {verdict.message}")
    submission = Submission(player=player, challenge=challenge, moves=verdict.moves or 0, **fields)
    submission.log = submission.log or zlib.compress(verdict.packed)
    if not par.offer_solution(challenge.puzzle, verdict.packed, player):
        submission.status = Submission.Status.HELD
        submission.reason = (
            "It is shorter than a proven par, which means a bug here. The admins have been told."
        )
    submission.save()
    Player.objects.filter(pk=player.pk).update(last_played=submission.created_at)
    signals.result_verified.send(Submission, submission=submission)
    return submission


@serialized()
def review(submission: Submission, status: Submission.Status) -> None:
    submission.status = status
    submission.save(update_fields=["status"])
    signals.result_reviewed.send(Submission, submission=submission)
