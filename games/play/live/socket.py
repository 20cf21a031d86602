"""A socket that holds a player's game."""

import asyncio
import time
from collections.abc import Callable

from games.common.refusals import Refused, cannot_store
from games.hanoi.rules import Position
from games.realtime.hub import hub
from games.realtime.messages import Incoming
from games.realtime.socket import LiveSocket
from games.realtime.tasks import in_database

from .. import endings
from ..attempts import Asking
from ..loading import load
from ..models import Attempt
from ..news import Over, TakenOver, attempt_topic
from .game import Game
from .messages import PlayMoves, Start


class GameSocket(LiveSocket):
    MESSAGES = {"move": PlayMoves, "resign": Incoming, "sync": Incoming}
    game: Game | None = None

    def hold(self, attempt: Attempt) -> None:
        self._let_go()
        if self.is_closed:
            return
        self.game = game = Game(self, attempt)
        hub.listen(attempt_topic(attempt.pk), self._hear_of_attempt)
        self.push(state := game.state())
        if state["status"] == "countdown":
            self.background(self._tell_start(game))

    def asking(self, message: Start) -> Asking:
        game = self.game
        if game is None or game.over:
            return Asking(self.by_token, message.quick)
        return Asking(self.by_token, message.quick, game.attempt.holder, game.has_moved)

    def closed(self) -> None:
        self._let_go()

    async def on_move(self, message: PlayMoves) -> None:
        game = self.require_game()
        try:
            game.play(message.first, message.moves)
        except Refused as refusal:
            self.refuse(refusal)
            self.push(game.state())

    async def on_sync(self, message: Incoming) -> None:
        if self.game:
            self.push(self.game.state())

    async def on_resign(self, message: Incoming) -> None:
        await self.settle(self.require_game(), endings.resign)

    # What the game tells its holder.

    def acknowledge(self, game: Game, count: int) -> None:
        if self.game is game:
            self.push(f'{{"type":"ack","n":{count}}}')

    def moved(self, game: Game, count: int, ms: int, position: Position) -> None:
        """That many moves are stored, and lead to this position."""

    def storage_changed(self, works: bool) -> None:
        self.push({"type": "storage", "ok": works, "message": "" if works else cannot_store().message})

    def solved(self, game: Game) -> None:
        self.background(self.settle(game, endings.finish))

    def out_of_moves(self, game: Game) -> None:
        self.background(self.settle(game, endings.run_out_of_moves))

    def over(self, game: Game) -> None:
        """It has finished or ended, and the client has been told."""

    def lost_hold(self, game: Game) -> None:
        """It has ended or passed to another connection, and the news has not come."""
        if not game.over:
            self.background(self.settle(game, load))

    async def settle(self, game: Game, work: Callable[[int], Attempt]) -> None:
        attempt = await in_database(work, game.attempt.pk)
        if self.game is game:
            self._hear_of_attempt(Over.of(attempt) if attempt.is_over else TakenOver(attempt.holder))

    def _hear_of_attempt(self, news: TakenOver | Over | None) -> None:
        game = self.game
        if game is None or game.over:
            return
        if news is None:
            self.lost_hold(game)
        elif news.holder != game.attempt.holder:
            self.background(self._give_way(game))
        elif isinstance(news, Over):
            game.end(news)
            self.push(game.state())
            self.over(game)

    async def _give_way(self, game: Game) -> None:
        # News of two takeovers may arrive in either order, so the row decides.
        attempt = await in_database(load, game.attempt.pk)
        if self.game is game and attempt.holder != game.attempt.holder:
            raise Refused("superseded", "This game has moved to another tab or device.", 409)

    def require_game(self) -> Game:
        if self.game is None:
            raise Refused("not_playing", "You are not playing here.")
        return self.game

    def _let_go(self) -> None:
        if self.game:
            hub.ignore(attempt_topic(self.game.attempt.pk), self._hear_of_attempt)
            self.game = None

    async def _tell_start(self, game: Game) -> None:
        while not game.has_started:
            await asyncio.sleep(game.attempt.starts_at.timestamp() - time.time())
        if self.game is game and not game.over:
            self.push(game.state())
