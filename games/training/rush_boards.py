"""Rush's leaderboards: each player's best, by most solved, then soonest, then first."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.common.periods import periods_at
from games.common.refusals import Refused
from games.groups.models import Group
from games.play.models import Submission

from .models import Rush

_ORDER = ("-solved", "time_ms", "pk")


class RushBoard:
    def __init__(self, period: str = "all", group: Group | None = None) -> None:
        now = timezone.now()
        if period not in (periods := periods_at(now)):
            raise Refused("no_such_board", "`period` is all, week or today.", 400)
        self.period = period
        self._counted = Rush.objects.filter(
            starts_at__gte=periods[period].since,
            ends_at__lte=now,
            solved__gt=0,
            review=Submission.Status.ACCEPTED,
        )
        among = Q(player__group_memberships__group=group) if group else Q(player__is_hidden=False)
        self._listed = self._counted.filter(among, player__is_active=True, player__is_guest=False)

    def entries(self, offset: int, limit: int) -> list[tuple[int, Rush]]:
        """Each with its rank."""
        better = _ahead_of(self._counted, OuterRef("solved"), OuterRef("time_ms"), OuterRef("pk"))
        bests = self._listed.exclude(Exists(better.filter(player=OuterRef("player"))))
        return list(
            enumerate(bests.select_related("player").order_by(*_ORDER)[offset : offset + limit], offset + 1)
        )

    def best_of(self, player: Player) -> Rush | None:
        return self._counted.filter(player=player).order_by(*_ORDER).first()

    def rank_of(self, rush: Rush) -> int:
        """For a guest or a hidden player, where it would stand."""
        ahead = _ahead_of(self._listed, rush.solved, rush.time_ms, rush.pk).exclude(player=rush.player_id)
        return 1 + ahead.values("player").distinct().count()


def _ahead_of(rushes: QuerySet[Rush], solved: object, time_ms: object, pk: object) -> QuerySet[Rush]:
    sooner = Q(time_ms__lt=time_ms) | Q(time_ms=time_ms, pk__lt=pk)
    return rushes.filter(Q(solved__gt=solved) | Q(sooner, solved=solved))
