from games.puzzles.catalogue import visible_challenge
from games.realtime.tasks import in_database

from . import attempts
from .live.messages import Start
from .live.socket import GameSocket


class SoloSocket(GameSocket):
    MESSAGES = GameSocket.MESSAGES | {"start": Start}

    async def opened(self) -> None:
        player = self.require_player()
        self.slug = self.scope["url_route"]["kwargs"]["slug"]
        under_way = await in_database(lambda: attempts.solo_under_way(player, visible_challenge(self.slug)))
        if under_way:
            self.hold(await in_database(attempts.take_over, under_way, self.by_token))
        else:
            self.push({"type": "idle"})

    async def on_start(self, message: Start) -> None:
        self.hold(await self.as_player(attempts.begin_solo, self.slug, self.asking(message), may_wait=True))
