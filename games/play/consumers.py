from games.puzzles.catalogue import visible_challenge
from games.realtime.socket import Message
from games.realtime.tasks import in_database

from . import attempts
from .live.game import GameSocket


class SoloSocket(GameSocket):
    MESSAGES = frozenset({"start", "move", "resign", "sync"})

    async def opened(self) -> None:
        player = self.require_player()
        self.slug = self.scope["url_route"]["kwargs"]["slug"]
        if under_way := await in_database(
            lambda: attempts.solo_under_way(player, visible_challenge(self.slug))
        ):
            await self.hold(under_way)
        else:
            self.push({"type": "idle"})

    async def on_start(self, message: Message) -> None:
        await self.hold(await in_database(attempts.begin_solo, self.require_player(), self.slug))
