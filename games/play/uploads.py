"""Move logs that are handed in: judging them, and entering those that solve a challenge."""

import hashlib
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from django.http import HttpRequest

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.accounts.paid_jobs import run_for
from games.common import sql, workers
from games.common.connections import give_back_connection
from games.common.pacing import rest_for_copying
from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, locked
from games.hanoi import Puzzle, Verdict
from games.puzzles import judging
from games.puzzles.models import Challenge, StoredPuzzle

from . import policy, results
from .models import Source, Submission

T = TypeVar("T")

_JUDGED_IN_PLACE = 16 * 1024  # A log this small takes less time to judge than to hand to a worker.


class Body(NamedTuple):
    """A stream that has been read to its end: a small one is bytes, and a large one a file."""

    contents: bytes | Path
    digest: str


class Upload(NamedTuple):
    stream: IO[bytes] | HttpRequest | Body
    is_json: bool = False
    tower_base: int | None = None
    disk_base: int | None = None


class Judged(NamedTuple):
    """A log that has been replayed. Call its methods with its player locked."""

    verdict: Verdict
    key: str
    digest: str
    compressed_log: bytes
    is_servers_own: bool = False

    def entered_earlier(self, player: Player, challenge: Challenge) -> Submission | None:
        earlier = player.submissions.filter(idempotency_key=self.key).first() if self.key else None
        if earlier and (earlier.request_digest, earlier.challenge_id) != (self.digest, challenge.pk):
            raise Refused("key_reused", "This Idempotency-Key was used for another log.")
        return earlier

    def enter(self, player: Player, challenge: Challenge, source: Source, is_ranked: bool) -> Submission:
        run = results.Run(
            player,
            challenge,
            challenge.puzzle,
            source,
            self.verdict,
            is_ranked=is_ranked,
            is_servers_own=self.is_servers_own,
            idempotency_key=self.key,
            request_digest=self.digest,
            compressed_log=self.compressed_log,
        )
        return results.enter(run)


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
    judged = judge_for_entry(player, challenge.puzzle, upload, key)
    verdict = judged.verdict
    judged = judged._replace(is_servers_own=_is_servers_own(verdict, challenge))
    with locked(Lock(Kind.PLAYER, player.pk)):
        # Either may have been edited while the log was judged.
        player, challenge = sql.get(Player, player.pk), _unchanged(challenge)
        submission = judged.entered_earlier(player, challenge)
        if submission is None:
            verdict = _within_move_limit(verdict, challenge)
        if submission is None and verdict.status == "solved":
            is_ranked = policy.would_rank(player, challenge, Source.UPLOAD)
            submission = judged.enter(player, challenge, Source.UPLOAD, is_ranked)
    par = policy.shown_par(challenge.puzzle, challenge)
    return verdict.with_par(par.moves, par.proven), submission


def judge_for_entry(player: Player, puzzle: StoredPuzzle, upload: Upload, key: str) -> Judged:
    """All that is slow, so call it outside a transaction."""
    verdict, digest = _judge(puzzle.engine, upload, player_key(player))
    key = hashlib.sha256(key.encode(errors="replace")).hexdigest() if key else ""
    return Judged(verdict, key, digest, zlib.compress(verdict.packed) if verdict.status == "solved" else b"")


def _is_servers_own(verdict: Verdict, challenge: Challenge) -> bool:
    """Not asked of an ordinary proven puzzle, where everyone's shortest solution may be the same."""
    if verdict.status != "solved" or (challenge.puzzle.proven and not challenge.is_hunt):
        return False
    own = challenge.puzzle.shown_solution()
    if own is None or own.plan is None or own.par != verdict.moves:
        return False
    return b"".join(own.plan.pieces()) == verdict.packed


def _unchanged(as_judged: Challenge) -> Challenge:
    now = sql.first(Challenge, "id = %s", as_judged.pk)
    if now is None or (now.puzzle_id, now.move_limit) != (as_judged.puzzle_id, as_judged.move_limit):
        raise Refused(
            "changed", "The challenge was changed while this log was being replayed. Look at it again."
        )
    now.puzzle = sql.get(StoredPuzzle, now.puzzle_id, without=("plan",))
    return now


def _within_move_limit(verdict: Verdict, challenge: Challenge) -> Verdict:
    limit = challenge.move_limit
    if verdict.status != "solved" or limit is None or (verdict.moves or 0) <= limit:
        return verdict
    message = f"The log solves it in {verdict.moves:,} moves, but the limit is {limit:,}."
    return Verdict("illegal", message, code="move_limit", at=limit + 1, read_as=verdict.read_as)


def _judge(puzzle: Puzzle, upload: Upload, payer: str) -> tuple[Verdict, str]:
    """The verdict, and a digest of the log. `payer` pays out of their allowances."""
    spend("submissions", payer)
    with received(upload.stream) as body:
        return _run(partial(judging.judge, puzzle, body.contents, *upload[1:]), body, payer), body.digest


def puzzle_named_in(body: Body, payer: str) -> Any:
    """What a JSON body gives as its puzzle, or None."""
    return _run(partial(judging.puzzle_in, body.contents), body, payer)


@contextmanager
def received(stream: IO[bytes] | HttpRequest | Body) -> Iterator[Body]:
    """A large body goes to a job process by way of a file, so the server never holds it."""
    if isinstance(stream, Body):
        yield stream
        return
    head = stream.read(_JUDGED_IN_PLACE + 1)
    digest = hashlib.sha256(head)
    if len(head) <= _JUDGED_IN_PLACE:
        yield Body(head, digest.hexdigest())
        return
    give_back_connection()
    with tempfile.NamedTemporaryFile(prefix="hanoi-log-") as file:
        file.write(head)
        while chunk := stream.read(2**18):
            digest.update(chunk)
            file.write(chunk)
            time.sleep(rest_for_copying(len(chunk)))
        file.flush()
        yield Body(Path(file.name), digest.hexdigest())


def _run(job: Callable[[], T], body: Body, payer: str) -> T:
    return run_for(payer, workers.quick, job).result() if isinstance(body.contents, Path) else job()
