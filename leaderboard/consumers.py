import asyncio
from typing import Any

from games.puzzles.catalogue import visible_challenge
from games.realtime.socket import LiveSocket
from games.realtime.tasks import in_database

from .news import leaderboard_topic


class LeaderboardSocket(LiveSocket):
    """Says when a puzzle's leaderboards or par have changed, at most once a second. The page then fetches them."""

    _is_due = False

    async def opened(self) -> None:
        challenge = await in_database(visible_challenge, self.scope["url_route"]["kwargs"]["slug"])
        self.listen(leaderboard_topic(challenge.pk), self._hear_of_change)
        self.push({"type": "watching"})

    def _hear_of_change(self, news: Any) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(1, self._tell)

    def _tell(self) -> None:
        self._is_due = False
        self.push({"type": "changed"})
