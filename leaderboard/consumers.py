import asyncio
import re
from typing import Any
from urllib.parse import parse_qsl

from games.common.refusals import Refused
from games.puzzles.catalogue import visible_challenge
from games.realtime.socket import LiveSocket
from games.realtime.tasks import in_database

from . import feed
from .messages import Page, Viewer
from .models import LIVE
from .news import leaderboard_topic
from .rankings import Leaderboard


class LeaderboardSocket(LiveSocket):
    """With `?show`, sends a leaderboard's rows as they change. Without, only says that something has."""

    _is_due = False
    _watcher: feed.Watcher | None = None

    async def opened(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        if "show" in query:
            await self._watch_rows(slug, query)
            return
        challenge = await in_database(visible_challenge, slug)
        self.listen(leaderboard_topic(challenge.pk), self._hear_of_change)
        self.push({"type": "watching"})

    def closed(self) -> None:
        if self._watcher:
            feed.leave(self._watcher)

    async def _watch_rows(self, slug: str, query: dict[str, str]) -> None:
        page = _page_in(query)
        subject = await in_database(_subject_in, slug, query)
        player = self.player
        viewer = Viewer(player.pk, player.is_public, player.is_hidden) if player else Viewer(None, False)
        self._watcher = feed.Watcher(self, subject, page, viewer)
        feed.join(self._watcher)

    def _hear_of_change(self, news: Any) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(1, self._tell)

    def _tell(self) -> None:
        self._is_due = False
        self.push({"type": "changed"})


def _page_in(query: dict[str, str]) -> Page:
    number = query.get("page", "1")
    if query["show"] not in ("top", "page") or not re.fullmatch(r"[1-9][0-9]{0,6}", number):
        raise Refused("bad_request", "`show` is top or page, and `page` is a number from 1.", 400)
    return int(number) if query["show"] == "page" else None


def _subject_in(slug: str, query: dict[str, str]) -> feed.Subject:
    board = Leaderboard(visible_challenge(slug), query.get("board", LIVE), query.get("period", "all"))
    return feed.Subject(board.challenge.pk, board.name, board.period)
