"""A socket that holds a player's board, and checks each move in memory."""

import asyncio
import time
from typing import Any

from games.common.refusals import Refused, cannot_store
from games.hanoi import IllegalMove
from games.hanoi.describe import spec_of
from games.hanoi.moves import Move
from games.hanoi.rules import Position
from games.realtime.hub import hub
from games.realtime.socket import LiveSocket, Message, now_ms
from games.realtime.tasks import in_database

from .. import attempts
from ..models import Attempt, TimedMove, write_timed
from .writer import Append, writer


def read_moves(message: Message) -> tuple[int, list[Move]]:
    """The number of a message's first move, and its moves."""
    first, moves = message.get("n"), message.get("moves", [[message.get("from"), message.get("to")]])
    if type(first) is int and first > 0 and type(moves) is list:
        pairs = [
            (m[0], m[1]) for m in moves if type(m) is list and len(m) == 2 and type(m[0]) is type(m[1]) is int
        ]
        if len(pairs) == len(moves):
            return first, pairs
    raise Refused(
        "bad_message", 'A move has whole numbers "n", "from" and "to"; or "n" and "moves", a list of pairs.'
    )


class Game:
    """One attempt, as its holder sees it: the stored moves, and those on their way to the writer."""

    def __init__(self, socket: "GameSocket", attempt: Attempt) -> None:
        self.socket, self.attempt = socket, attempt
        self.board = attempt.board()
        self.stored = attempt.move_count
        self._unstored: list[TimedMove] = []
        self._starts_at, self._deadline = attempt.starts_at.timestamp(), attempt.deadline.timestamp()
        self._is_solved = self._storage_failed = False
        self._last_ms = int(attempt.log.rpartition("@")[2] or 0)
        self._writing: tuple[int, Position] = (0, ())

    @property
    def has_started(self) -> bool:
        return time.time() >= self._starts_at

    def play(self, first: int, moves: list[Move]) -> None:
        now, board = time.time(), self.board
        if first > board.moves + 1:
            raise Refused("out_of_order", f"Move {board.moves + 1} comes next.")
        fresh = moves[board.moves + 1 - first :]
        if not fresh and not self._unstored:
            self.socket.push({"type": "ack", "n": self.stored})
        for source, target in fresh:
            if now < self._starts_at:
                raise Refused("too_early", "The clock has not started.")
            if (
                self._is_solved
                or self.attempt.is_over
                or now > self._deadline
                or board.moves >= self.attempt.move_limit
            ):
                raise Refused("attempt_over", "This attempt is over.")
            try:
                board.move(source, target)
            except IllegalMove as error:
                raise Refused(error.code, error.message) from None
            self._last_ms = max(self._last_ms, round((now - self._starts_at) * 1000))
            self._unstored.append(TimedMove(source, target, self._last_ms))
            self._is_solved = board.solved
            writer.add(self)

    def unstored(self) -> Append | None:
        if not self._unstored:
            return None
        self._writing = self.board.moves, self.board.position()
        status = "solved" if self._is_solved else "playing"
        log = write_timed(self._unstored)
        return Append(self.attempt.pk, self.attempt.holder, self.stored, self.board.moves, log, status)

    def on_stored(self, count: int | None) -> None:
        if count is None:
            self._unstored.clear()
            self.socket.background(self.socket.reload(self))
            return
        del self._unstored[: count - self.stored]
        self.stored = count
        if self.socket.game is self:
            self.socket.push(f'{{"type":"ack","n":{count}}}')
        if count == self._writing[0]:
            self.socket.moved(self, count, self._writing[1])
        if self._unstored:
            writer.add(self)
        elif self._is_solved or count >= self.attempt.move_limit:
            self.socket.background(self._conclude())

    def on_storage(self, works: bool) -> None:
        if works == self._storage_failed:
            self._storage_failed = not works
            self.socket.push(
                {"type": "storage", "ok": works, "message": "" if works else cannot_store().message}
            )

    async def _conclude(self) -> None:
        await in_database(attempts.end, self.attempt.pk, "move_limit")

    def state(self) -> Message:
        attempt = self.attempt
        is_hidden = attempt.in_race and not self.has_started
        result = attempt.submission
        return {
            "type": "attempt",
            "id": attempt.pk,
            "status": attempt.status if attempt.is_over else "playing" if self.has_started else "countdown",
            "reason": attempt.end_reason or None,
            "ranked": attempt.is_ranked,
            "now": now_ms(),
            "starts_at": round(self._starts_at * 1000),
            "deadline": round(self._deadline * 1000),
            "move_limit": attempt.move_limit,
            "spec": None if is_hidden else spec_of(attempt.puzzle.engine),
            "position": None if is_hidden else self.board.position(),
            "n": self.board.moves,
            "stored": self.stored,
            "result": result and {"submission": result.pk, "moves": result.moves, "time_ms": result.time_ms},
        }


class GameSocket(LiveSocket):
    game: Game | None = None

    def moved(self, game: Game, count: int, position: Position) -> None:
        """That many moves are stored, and lead to this position."""

    async def hold(self, attempt_id: int) -> None:
        attempt = await in_database(attempts.take_over, attempt_id, self.by_token)
        self._let_go()
        if self.is_closed:
            return
        self.game = game = Game(self, attempt)
        hub.listen(f"attempt {attempt.pk}", self._heard)
        self.push(state := game.state())
        if state["status"] == "countdown":
            self.background(self._tell_start(game))

    async def reload(self, game: Game) -> None:
        """Find out whether the attempt has ended, or passed to another connection."""
        if self.game is not game or game.attempt.is_over:
            return
        attempt = await in_database(attempts.load, game.attempt.pk)
        if self.game is not game:
            return
        if attempt.holder != game.attempt.holder:
            raise Refused("superseded", "This game has moved to another tab or device.", 409)
        if attempt.is_over:
            self.game = Game(self, attempt)
            self.push(self.game.state())

    async def on_move(self, message: Message) -> None:
        first, moves = read_moves(message)
        if self.game is None:
            raise Refused("not_playing", "You are not playing here.")
        try:
            self.game.play(first, moves)
        except Refused as refusal:
            self.refuse(refusal)
            self.push(self.game.state())

    async def on_sync(self, message: Message) -> None:
        if self.game:
            self.push(self.game.state())

    async def on_resign(self, message: Message) -> None:
        if self.game is None:
            raise Refused("not_playing", "You are not playing here.")
        await in_database(attempts.end, self.game.attempt.pk, "resigned")

    def closed(self) -> None:
        self._let_go()

    def _let_go(self) -> None:
        if self.game:
            hub.ignore(f"attempt {self.game.attempt.pk}", self._heard)
            self.game = None

    def _heard(self, holder: Any) -> None:
        if self.game and holder != self.game.attempt.holder:
            self.background(self.reload(self.game))

    async def _tell_start(self, game: Game) -> None:
        while not game.has_started:
            await asyncio.sleep(game.attempt.starts_at.timestamp() - time.time())
        if self.game is game:
            self.push(game.state())
