import asyncio
import time

from games.accounts.models import Player
from games.common.refusals import Refused
from games.hanoi.rules import Position
from games.play import attempts, endings, policy
from games.play.attempts import Asking
from games.play.live.game import Game
from games.play.live.messages import Start
from games.play.live.socket import GameSocket
from games.play.models import Attempt
from games.realtime.messages import Incoming
from games.realtime.tasks import in_database

from . import drills, rushes
from .exercises import read_exercise

_SECONDS_AFTER_A_MISS = 0.9  # To see it, and so that fingers in mid-move don't spoil the next position too.


class TrainingSocket(GameSocket):
    MESSAGES = GameSocket.MESSAGES | {"start": Start}

    def require_person(self) -> None:
        if self.require_player().is_bot or self.by_token:
            raise Refused("no_bots", "The trainer and Rush are for people, in a browser.", 403)


class DrillSocket(TrainingSocket):
    """Its query is the trainer page's."""

    MESSAGES = TrainingSocket.MESSAGES | {"go": Incoming}

    async def opened(self) -> None:
        self.require_person()
        self._take(*await self.as_player(self._work, None))

    async def on_start(self, message: Start) -> None:
        self._take(*await self.as_player(self._work, self.asking(message), may_wait=True))

    async def on_go(self, message: Incoming) -> None:
        """End the inspection early."""
        if attempt := await in_database(attempts.start_clock, self.require_game().attempt.pk):
            self.hold(attempt)

    def _work(self, player: Player, asking: Asking | None) -> tuple[Attempt | None, int | None]:
        """A new attempt, or with no `asking` the one under way; and its par."""
        exercise = read_exercise(player, self.query)
        attempt = drills.begin(player, exercise, asking) if asking else drills.resume(player, exercise)
        return attempt, policy.shown_par(attempt.puzzle, None).moves if attempt else None

    def _take(self, attempt: Attempt | None, par: int | None) -> None:
        if attempt is None:
            self.push({"type": "idle"})
            return
        self.push({"type": "drill", "par": par})
        self.hold(attempt)


class RushSocket(TrainingSocket):
    """It deals the next position as each one is solved or missed."""

    _rush_id: int | None = None

    async def opened(self) -> None:
        self.require_person()
        self._turns = asyncio.Lock()  # A start and the next position must not cross.
        if turn := await self.as_player(rushes.go_on, None):
            self._take(turn)
        else:
            self.push({"type": "idle"})

    async def on_start(self, message: Start) -> None:
        async with self._turns:
            self._take(await self.as_player(rushes.begin, self.asking(message)))

    def moved(self, game: Game, count: int, ms: int, position: Position) -> None:
        if rushes.has_strayed(game.attempt, count, position):
            self.background(self.settle(game, endings.go_astray))

    def over(self, game: Game) -> None:
        self.background(self._go_on(game))

    async def _go_on(self, game: Game) -> None:
        if game.over and not game.over.result:
            await asyncio.sleep(min(_SECONDS_AFTER_A_MISS, game.attempt.deadline.timestamp() - time.time()))
        async with self._turns:
            if self.game is game and (turn := await self.as_player(rushes.go_on, self._rush_id)):
                self._take(turn)

    def _take(self, turn: rushes.Turn) -> None:
        rush = turn.rush
        self._rush_id = rush.pk
        facts = {"id": rush.pk, "solved": rush.solved, "misses": rush.misses, "is_over": turn.attempt is None}
        self.push({"type": "rush", **facts})
        if turn.attempt:
            self.hold(turn.attempt)
