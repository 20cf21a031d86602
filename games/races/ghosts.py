"""Racing one chosen run: from its link, or in place of a rival who has not come."""

from statistics import median

from django.db.models import F, QuerySet

from games.accounts.models import Player
from games.play import policy
from games.play.models import Source, Submission
from games.puzzles.models import puzzle_of

from . import rooms
from .members import checked_nickname
from .models import Room, Seat
from .pools import POOLS, require_pool

_CANDIDATES = 200
_OWN_RUNS = 20
_NEWCOMERS_PACE = 1500  # In ms for each move of par.


def race(player: Player, run: Submission, nickname: str = "") -> Room:
    """On its challenge, if it has one, so that the new run ranks as any other would."""
    policy.require_log(player, run)
    is_named = player.is_guest and nickname.strip()
    nickname = checked_nickname(nickname, [run.player.public_name]) if is_named else ""
    return rooms.open_practice(player, run.challenge or run.puzzle.engine, "run", run, nickname)


def last_nickname(player: Player) -> str:
    raced = player.memberships.filter(room__kind=Room.Kind.PRACTICE).exclude(nickname="")
    return raced.values_list("nickname", flat=True).last() or ""


def tries_at(runs: QuerySet[Submission], most: int) -> list[Seat]:
    """Other people's races against these runs that are over, latest first."""
    seats = Seat.objects.filter(race__room__ghost__in=runs, kind=Seat.Kind.PLAYER).exclude(outcome="")
    seats = seats.exclude(player=F("race__room__ghost__player")).exclude(player__is_active=False)
    seats = seats.select_related("member__player", "member__room", "race__room__ghost")
    return list(seats.defer("race__room__ghost__log", "race__room__ghost__times").order_by("-pk")[:most])


def near_pace(player: Player | None, pool: str) -> Submission | None:
    """Someone else's recent run of that pool's kind."""
    require_pool(pool)
    live = Submission.objects.filter(is_live=True, status=Submission.Status.ACCEPTED).order_by("-pk")
    own = _paces(live.filter(player=player)[:_OWN_RUNS]) if player else {}
    wanted = median(own.values()) if own else _NEWCOMERS_PACE
    others = live.filter(player__is_active=True, player__is_hidden=False, private_until=None)
    others = others.exclude(player=player).exclude(source=Source.EVENT).exclude(challenge__published=False)
    paces = {pk: pace for runs in _of_pool(others, pool) for pk, pace in _paces(runs[:_CANDIDATES]).items()}
    if not paces:
        return None
    run = policy.visible_submission(player, min(paces, key=lambda pk: abs(paces[pk] - wanted)))
    return None if policy.is_sealed(run.challenge) or policy.why_no_log(player, run) else run


def _of_pool(runs: QuerySet[Submission], pool: str) -> list[QuerySet[Submission]]:
    puzzle = puzzle_of(POOLS[pool].config)
    if not puzzle.needs_deal:
        return [runs.filter(puzzle__key=puzzle.key)]
    trained = runs.filter(drill__preset="classic", drill__disks=puzzle.disks, drill__is_scrambled=True)
    return [runs.filter(seat__race__room__pool=pool), trained]


def _paces(runs: QuerySet[Submission]) -> dict[int, float]:
    rows = runs.values_list("pk", "time_ms", "puzzle__par_text")
    return {pk: (time_ms or 0) / int(par) for pk, time_ms, par in rows if par}
