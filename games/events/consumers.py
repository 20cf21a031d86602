import re

from django.utils import timezone

from games.accounts.models import Player
from games.common.refusals import Refused
from games.play import attempts
from games.play.live.messages import Start
from games.play.live.socket import GameSocket
from games.play.models import Attempt
from games.realtime.socket import LiveSocket, now_ms
from games.realtime.tasks import in_database

from . import access, contest, entering, feeds, problems
from .messages import Pause, Viewer


class EventSocket(LiveSocket):
    """An entrant of an arena or a knockout is there to race for as long as one of these is open."""

    MESSAGES = {"pause": Pause}
    _watcher: feeds.Watcher | None = None

    async def opened(self) -> None:
        self._event = await in_database(
            access.find_event, self.player, self.scope["url_route"]["kwargs"]["code"]
        )
        self._watcher = feeds.Watcher(self, self._viewer())
        self.push({"type": "watching", "now": now_ms()})
        feeds.join(self._event.pk, self._watcher)

    def closed(self) -> None:
        watcher, self._watcher = self._watcher, None
        # A restart is not the entrant's leaving.
        if watcher and feeds.leave(self._event.pk, watcher) and not self.is_draining:
            self.background(in_database(entering.depart, self._event.pk, watcher.entry_id, timezone.now()))

    async def on_pause(self, message: Pause) -> None:
        await self.as_player(entering.pause, self._event.pk, message.paused)

    def _viewer(self) -> Viewer:
        query = self.query
        show, page = query.get("show", "nothing"), query.get("page", "1")
        if show not in ("table", "projector", "nothing") or not re.fullmatch(r"[1-9][0-9]{0,6}", page):
            raise Refused("bad_request", "`show` is table or projector, and `page` is a number from 1.", 400)
        return Viewer(self.player.pk if self.player else None, show, int(page))  # type: ignore[arg-type]


class ProblemSocket(GameSocket):
    """As solo play, on the entrant's own start."""

    MESSAGES = GameSocket.MESSAGES | {"start": Start}

    async def opened(self) -> None:
        self._code, self._number = (self.scope["url_route"]["kwargs"][name] for name in ("code", "number"))
        if attempt := await self.as_player(self._resume):
            self.hold(attempt)
        else:
            self.push({"type": "idle"})

    async def on_start(self, message: Start) -> None:
        self.hold(
            await self.as_player(
                contest.begin_attempt, self._code, self._number, self.asking(message), may_wait=True
            )
        )

    def _resume(self, player: Player) -> Attempt | None:
        event = access.find_event(player, self._code)
        access.require_problems(player, event)
        contest.require_person(event, player, self.by_token)
        under_way = contest.attempt_under_way(player, problems.find_problem(event, self._number))
        return attempts.take_over(under_way, self.by_token) if under_way else None
