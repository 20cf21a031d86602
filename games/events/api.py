from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Header, Query, Router, Status

from games.accounts.auth import Bearer, token_holder
from games.accounts.models import Player
from games.accounts.players import viewer
from games.common import codes
from games.common.refusals import Refused
from games.common.schemas import OR_CSV, Paging, TablePaging
from games.common.schemas import Problem as Refusal
from games.groups.models import Group
from games.hanoi.describe import describe
from games.play.schemas import TAKES_A_LOG, Bases, VerdictOut, upload_in
from games.puzzles.models import puzzle_of

from . import access, contest, entering, exports, organising, problems, schemas
from .models import Entry, Event
from .standings import Standings

router = Router(tags=["Events"])


@router.post("events", auth=Bearer(), response={201: schemas.EventOut})
def create_event(request: HttpRequest, body: schemas.EventIn) -> Status[dict[str, Any]]:
    """A contest, an arena or a knockout. It is unlisted by default: whoever has its code may join."""
    organiser, group = token_holder(request), None
    if body.group is not None and not (
        group := Group.objects.filter(code=codes.as_stored(body.group)).first()
    ):
        raise Refused("not_organiser", "Only a group's organisers set its events.", 403)
    event = Event(
        **body.model_dump(exclude={"problems", "entrants", "group", "visibility"}),
        group=group,
        visibility=body.visibility or ("group" if group else "unlisted"),
    )
    wanted = [problems.Wanted(problem.puzzle, problem.points) for problem in body.problems]
    return Status(201, _described(organiser, organising.create(organiser, event, wanted, body.entrants)))


@router.get("events", response=schemas.EventList)
def list_events(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The public ones, and with a token your own. The latest start comes first."""
    events = Event.objects.listed_for(viewer(request)).order_by("-starts_at", "-pk")
    shown = events[paging.offset : paging.offset + paging.limit]
    return {"count": events.count(), "events": [_summary(event) for event in shown]}


@router.get("events/{code}", response=schemas.EventOut)
def get_event(request: HttpRequest, code: str) -> dict[str, Any]:
    """An event, and with a token your entry in it."""
    return _described(viewer(request), access.find_event(viewer(request), code))


@router.post("events/{code}/join", auth=Bearer(), response=schemas.EntrantOut)
def join_event(request: HttpRequest, code: str) -> dict[str, Any]:
    """Enter it. The organiser is no entrant unless they join."""
    player = token_holder(request)
    return _entry(entering.join(player, access.find_event(player, code).pk))


@router.post("events/{code}/begin", auth=Bearer(), response=schemas.EntrantOut)
def begin_window(request: HttpRequest, code: str) -> dict[str, Any]:
    """Start your own time, in a contest that gives each entrant a window."""
    player = token_holder(request)
    return _entry(entering.begin_window(player, access.find_event(player, code).pk))


@router.get("events/{code}/problems/{n}", response=schemas.ProblemOut)
def get_problem(request: HttpRequest, code: str, n: int) -> dict[str, Any]:
    """Counted from 1. While a contest is on, only its entrants see it."""
    event = access.find_event(viewer(request), code)
    entry, problem = access.require_problems(viewer(request), event), problems.find_problem(event, n)
    config = problems.puzzle_for(problem, entry).config if entry else problems.config_for(problem, None)
    return {
        **{name: getattr(problem, name) for name in ("number", "title", "points", "par")},
        "rules": describe(puzzle_of(problem.config)),
        "config": config if access.shows_start(event) else None,
        "attempts_left": contest.attempts_left(event, entry, problem) if entry else None,
    }


@router.post(
    "events/{code}/problems/{n}/submissions",
    auth=Bearer(),
    response={201: schemas.TrialOut, 422: VerdictOut | Refusal},
    openapi_extra=TAKES_A_LOG,
)
def submit_to_contest(
    request: HttpRequest,
    code: str,
    n: int,
    bases: Query[Bases],
    key: Annotated[str, Header(alias="Idempotency-Key")] = "",
) -> Status[dict[str, Any]]:
    """Replay a log on your own start, in an open contest."""
    player = token_holder(request)
    event = access.find_event(player, code)
    verdict, submission = contest.submit(player, event, n, upload_in(request, bases), key)
    if submission is None:
        return Status(422, verdict.to_json())
    points = event.entries.get(player=player).score / 1000
    return Status(
        201,
        verdict.to_json() | {"id": submission.pk, "points": points, "submitted_at": submission.created_at},
    )


@router.get("events/{code}/standings", response=schemas.StandingsOut, openapi_extra=OR_CSV)
def event_standings(request: HttpRequest, code: str, paging: Query[TablePaging]) -> HttpResponse:
    """Its table. The organiser sees through a freeze."""
    event = access.find_event(viewer(request), code)
    access.require_table(viewer(request), event)
    is_whole = event.is_frozen and event.is_run_by(viewer(request))
    standings = Standings(event, is_whole)
    if paging.format == "csv":
        return exports.standings_csv(standings)
    table = {
        "count": standings.count(),
        "state": event.state,
        "frozen": event.is_frozen and not is_whole,
        "entries": [exports.row_as_json(event, row) for row in standings.rows(paging.offset, paging.limit)],
    }
    return JsonResponse(table)  # Checking hundreds of cells against the schema would double its time.


def _summary(event: Event) -> dict[str, Any]:
    names = schemas.EventSummary.model_fields.keys() - {"url"}
    return {name: getattr(event, name) for name in names} | {"url": event.get_absolute_url()}


def _entry(entry: Entry) -> dict[str, Any]:
    facts = {name: getattr(entry, name) for name in ("status", "began_at", "ends_at")}
    return facts | {"player": str(entry), "points": entry.score / 1000}


def _described(player: Player | None, event: Event) -> dict[str, Any]:
    entry, is_organiser = access.entry_of(player, event), event.is_run_by(player)
    is_shown = access.may_see_problems(event, entry) or (is_organiser and event.state != "coming")
    worked_out = {
        **_summary(event),
        "entrants": Standings(event).count(),
        "you": entry and _entry(entry),
        "warnings": problems.shortages(event) if is_organiser else [],
        "problems": [
            {
                "number": problem.number,
                "points": problem.points,
                "title": problem.title if is_shown else None,
                "par": problem.par if is_shown and event.is_contest else None,
                "starts": problem.start_count or None if is_organiser else None,
            }
            for problem in problems.listed(event)
        ],
    }
    return {
        name: getattr(event, name) for name in schemas.EventOut.model_fields.keys() - worked_out.keys()
    } | worked_out
