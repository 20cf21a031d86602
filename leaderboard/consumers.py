import asyncio
import random
import re
from typing import ClassVar

from games.common.refusals import Refused
from games.puzzles.catalogue import visible_challenge
from games.realtime.hub import Topic
from games.realtime.socket import LiveSocket
from games.realtime.tasks import in_database
from games.training.news import RUSH_BOARDS

from . import feed
from .messages import Page, Viewer
from .models import LIVE
from .news import STANDINGS, leaderboard_topic
from .rankings import Leaderboard

_FETCHES_A_SECOND = 5


class ChangeSocket(LiveSocket):
    """Says `changed`, once for all that happens in a while."""

    _is_due = False

    def watch(self, topic: Topic[None]) -> None:
        self.listen(topic, self._hear_of_change)
        self.push({"type": "watching"})

    def seconds_to_gather(self) -> float:
        return 1

    def _hear_of_change(self, news: None) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(self.seconds_to_gather(), self._tell)

    def _tell(self) -> None:
        self._is_due = False
        self.push({"type": "changed"})


class StandingsSocket(ChangeSocket):
    """For pages that fetch themselves again: the site-wide tables and groups' boards, or with `?rush`, Rush's."""

    _watching: ClassVar[set["StandingsSocket"]] = set()

    async def opened(self) -> None:
        self._watching.add(self)
        self.watch(RUSH_BOARDS if self.asked_for("rush") else STANDINGS)

    def closed(self) -> None:
        self._watching.discard(self)

    def seconds_to_gather(self) -> float:
        """A crowd is told less often and not all at once, so that its fetches can't swamp the server."""
        return 1 + random.uniform(0, 2 * len(self._watching) / _FETCHES_A_SECOND)


class LeaderboardSocket(ChangeSocket):
    """With `?show`, sends a leaderboard's rows as they change. Without, only says that something has."""

    _watcher: feed.Watcher | None = None

    async def opened(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        query = self.query
        if "show" in query:
            await self._watch_rows(slug, query)
            return
        challenge = await in_database(visible_challenge, slug)
        self.watch(leaderboard_topic(challenge.pk))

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


def _page_in(query: dict[str, str]) -> Page:
    number = query.get("page", "1")
    if query["show"] not in ("top", "page") or not re.fullmatch(r"[1-9][0-9]{0,6}", number):
        raise Refused("bad_request", "`show` is top or page, and `page` is a number from 1.", 400)
    return int(number) if query["show"] == "page" else None


def _subject_in(slug: str, query: dict[str, str]) -> feed.Subject:
    board = Leaderboard(visible_challenge(slug), query.get("board", LIVE), query.get("period", "all"))
    return feed.Subject(board.challenge.pk, board.name, board.period)
