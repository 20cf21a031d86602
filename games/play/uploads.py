"""Move logs that are handed in: judging them, and entering those that solve a challenge."""

import hashlib
import tempfile
import time
import zlib
from pathlib import Path
from typing import IO, NamedTuple

from django.http import HttpRequest

from games.accounts.allowances import charge, player_key, require_left, spend
from games.accounts.models import Player
from games.common import workers
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi import Puzzle, Verdict
from games.puzzles import judging
from games.puzzles.models import Challenge, StoredPuzzle

from . import policy, results
from .models import Source, Submission

_JUDGED_IN_PLACE = 16 * 1024  # A log this small takes less time to judge than to hand to a worker.


class Upload(NamedTuple):
    stream: IO[bytes] | HttpRequest
    is_json: bool = False
    tower_base: int | None = None
    disk_base: int | None = None


def verify(puzzle: Puzzle, challenge: Challenge | None, upload: Upload, payer: str) -> Verdict:
    """Judge a log and store nothing."""
    verdict, _ = _judge(puzzle, upload, payer)
    if not policy.may_see_par(puzzle, challenge):
        return verdict.with_par(None, False)
    stored = StoredPuzzle.objects.defer("plan").filter(key=puzzle.key).first()
    return verdict.with_par(stored.par, stored.proven) if stored and stored.par else verdict


def submit(
    player: Player, challenge: Challenge, upload: Upload, key: str = ""
) -> tuple[Verdict, Submission | None]:
    """Judge a log, and enter it if it solves the challenge. A repeated `key` gets the first submission."""
    policy.require_start(player, challenge)
    verdict, digest = _judge(challenge.puzzle.engine, upload, player_key(player))
    key = hashlib.sha256(key.encode(errors="replace")).hexdigest() if key else ""
    log = zlib.compress(verdict.packed) if verdict.status == "solved" else b""
    with serialized():
        _require_unchanged(challenge)
        submission = player.submissions.filter(idempotency_key=key).first() if key else None
        if submission and (submission.request_digest, submission.challenge_id) != (digest, challenge.pk):
            raise Refused("key_reused", "This Idempotency-Key was used for another log.")
        if submission is None:
            verdict = _within_move_limit(verdict, challenge)
        if submission is None and verdict.status == "solved":
            run = results.Run(
                player,
                challenge,
                challenge.puzzle,
                Source.UPLOAD,
                verdict,
                is_ranked=policy.would_rank(player, challenge, Source.UPLOAD),
                idempotency_key=key,
                request_digest=digest,
                compressed_log=log,
            )
            submission = results.enter(run)
    par = policy.shown_par(challenge.puzzle, challenge)
    return verdict.with_par(par.moves, par.proven), submission


def _require_unchanged(challenge: Challenge) -> None:
    as_judged = Challenge.objects.filter(
        pk=challenge.pk, puzzle=challenge.puzzle, move_limit=challenge.move_limit
    )
    if not as_judged.exists():
        raise Refused(
            "changed", "The challenge was changed while this log was being replayed. Look at it again."
        )


def _within_move_limit(verdict: Verdict, challenge: Challenge) -> Verdict:
    limit = challenge.move_limit
    if verdict.status != "solved" or limit is None or (verdict.moves or 0) <= limit:
        return verdict
    message = f"The log solves it in {verdict.moves:,} moves, but the limit is {limit:,}."
    return Verdict("illegal", message, code="move_limit", at=limit + 1)


def _judge(puzzle: Puzzle, upload: Upload, payer: str) -> tuple[Verdict, str]:
    """The verdict, and a digest of the log. `payer` pays out of their allowances."""
    spend("submissions", payer)
    head = upload.stream.read(_JUDGED_IN_PLACE + 1)
    digest = hashlib.sha256(head)
    if len(head) <= _JUDGED_IN_PLACE:
        return judging.judge(puzzle, head, *upload[1:]), digest.hexdigest()
    require_left("solver_seconds", payer)
    with tempfile.NamedTemporaryFile(prefix="hanoi-log-") as file:
        file.write(head)
        while chunk := upload.stream.read(2**20):
            digest.update(chunk)
            file.write(chunk)
        file.flush()
        began = time.monotonic()
        verdict = workers.quick.run(judging.judge, puzzle, Path(file.name), *upload[1:])
    charge("solver_seconds", payer, time.monotonic() - began)
    return verdict, digest.hexdigest()
