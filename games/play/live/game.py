"""One attempt in the memory of its holder, where each move is checked."""

import time
from typing import Protocol

from msgspec import to_builtins

from games.common.refusals import Refused
from games.hanoi import Board, IllegalMove
from games.hanoi.describe import spec_of
from games.hanoi.moves import Move
from games.hanoi.rules import Position
from games.realtime.messages import Outgoing
from games.realtime.socket import now_ms

from .. import policy
from ..models import Attempt
from ..news import Over
from ..timed_moves import TimedMove, packed_of, read_timed, write_timed
from .writer import Append, writer


class Holder(Protocol):
    """Who is told what becomes of a game's moves."""

    def acknowledge(self, game: "Game", count: int) -> None: ...
    def moved(self, game: "Game", count: int, ms: int, position: Position) -> None: ...
    def storage_changed(self, works: bool) -> None: ...
    def solved(self, game: "Game") -> None: ...
    def out_of_moves(self, game: "Game") -> None: ...
    def lost_hold(self, game: "Game") -> None: ...


class Game:
    def __init__(self, holder: Holder, attempt: Attempt) -> None:
        self._holder, self.attempt = holder, attempt
        self.over = Over.of(attempt) if attempt.is_over else None
        self._moves = read_timed(attempt.log)  # Those past `_stored` are on their way to the writer.
        self._stored = attempt.move_count
        self._board = self._replayed()
        self._starts_at, self._deadline = attempt.starts_at.timestamp(), attempt.deadline.timestamp()
        self._is_solved = self._storage_failed = False
        self._writing: tuple[int, Position] = (0, ())

    @property
    def has_started(self) -> bool:
        return time.time() >= self._starts_at

    @property
    def has_moved(self) -> bool:
        return bool(self._moves)

    def play(self, first: int, moves: list[Move]) -> None:
        now, board = time.time(), self._board
        if first > board.moves + 1:
            raise Refused("out_of_order", f"Move {board.moves + 1} comes next.")
        fresh = moves[board.moves + 1 - first :]
        if not fresh and board.moves == self._stored:
            self._holder.acknowledge(self, self._stored)
        for source, target in fresh:
            if now < self._starts_at:
                raise Refused("too_early", "The clock has not started.")
            if self._is_solved or self.over or now > self._deadline or board.moves >= self.attempt.move_limit:
                raise Refused("attempt_over", "This attempt is over.")
            try:
                board.move(source, target)
            except IllegalMove as error:
                raise Refused(error.code, error.message) from None
            # Never before the last move, though another worker's clock may have timed that one.
            earliest = self._moves[-1].ms if self._moves else 0
            self._moves.append(
                TimedMove(source, target, max(round((now - self._starts_at) * 1000), earliest))
            )
            self._is_solved = board.solved
            writer.add(self)

    def end(self, over: Over) -> None:
        """Moves that were not stored in time are taken back."""
        self.over, self._stored = over, over.moves
        if len(self._moves) > over.moves:
            del self._moves[over.moves :]
            self._board = self._replayed()

    def unstored(self) -> Append | None:
        if len(self._moves) == self._stored:
            return None
        self._writing = len(self._moves), self._board.position()
        status = Attempt.Status.SOLVED if self._is_solved else Attempt.Status.PLAYING
        log = write_timed(self._moves[self._stored :])
        return Append(self.attempt.pk, self.attempt.holder, self._stored, len(self._moves), log, status.value)

    def on_stored(self, count: int | None) -> None:
        if count is None:
            self._holder.lost_hold(self)
            return
        self._stored = max(count, self._stored)
        self._holder.acknowledge(self, count)
        if count == self._writing[0]:
            self._holder.moved(self, count, self._moves[count - 1].ms, self._writing[1])
        if len(self._moves) > count:
            writer.add(self)
        elif self._is_solved:
            self._holder.solved(self)
        elif count >= self.attempt.move_limit:
            self._holder.out_of_moves(self)

    def on_storage(self, works: bool) -> None:
        if works == self._storage_failed:
            self._storage_failed = not works
            self._holder.storage_changed(works)

    def state(self) -> Outgoing:
        attempt, over = self.attempt, self.over
        has_started = self.has_started
        is_hidden = policy.hides_start(attempt.source, has_started)
        return {
            "type": "attempt",
            "id": attempt.pk,
            "puzzle": None if is_hidden else attempt.puzzle_id,
            "status": over.status if over else "playing" if has_started else "countdown",
            "reason": over and over.reason,
            "ranked": attempt.is_ranked,
            "source": attempt.source,
            "now": now_ms(),
            "starts_at": round(self._starts_at * 1000),
            "deadline": round(self._deadline * 1000),
            "move_limit": attempt.move_limit,
            "spec": None if is_hidden else spec_of(attempt.puzzle.engine),
            "position": None if is_hidden else self._board.position(),
            "n": self._board.moves,
            "stored": self._stored,
            "result": over and to_builtins(over.result),
        }

    def _replayed(self) -> Board:
        board = Board(self.attempt.puzzle.engine)
        board.replay(packed_of(self._moves))
        return board
