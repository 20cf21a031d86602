"""The challenges and their collections."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router

from games.accounts.players import viewer
from games.common.schemas import Paging
from games.play import policy
from games.play.progress import collections_for
from games.puzzles.catalogue import todays_daily, visible_challenge
from games.puzzles.models import Challenge

from . import schemas

router = Router(tags=["Puzzles and solutions"])


@router.get("puzzles", response=schemas.PuzzleList)
def list_puzzles(request: HttpRequest, paging: Query[Paging], tag: str = "") -> dict[str, Any]:
    """The curated challenges that have opened."""
    shown = Challenge.objects.visible().curated().with_par().filter(archived=False).order_by("pk")
    chosen = [challenge for challenge in shown if not tag or tag in challenge.tag_list]
    page = chosen[paging.offset : paging.offset + paging.limit]
    return {"count": len(chosen), "puzzles": [_puzzle(request, challenge) for challenge in page]}


@router.get("puzzles/{slug}", response=schemas.PuzzleOut)
def get_puzzle(request: HttpRequest, slug: str) -> dict[str, Any]:
    """A challenge, a daily or a custom puzzle."""
    return _puzzle(request, visible_challenge(slug))


@router.get("daily", response=schemas.PuzzleOut)
def get_daily(request: HttpRequest) -> dict[str, Any]:
    """Today's daily. Past ones are at puzzles/daily-YYYY-MM-DD."""
    return _puzzle(request, todays_daily())


@router.get("collections", response=list[schemas.CollectionOut])
def list_collections(request: HttpRequest) -> list[dict[str, Any]]:
    """Each with its puzzles' slugs, in order."""
    return [c | {"puzzles": [challenge.slug for challenge in c["challenges"]]} for c in collections_for(())]


def _puzzle(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    par, spec = policy.shown_par(challenge.puzzle, challenge), policy.shown_spec(viewer(request), challenge)
    own = [name for name in schemas.PuzzleOut.model_fields if hasattr(challenge, name)]
    return {
        **{name: getattr(challenge, name) for name in own},
        **par.to_json(),
        "tags": challenge.tag_list,
        "config": challenge.puzzle.config if spec["start"] else None,
        "rules": spec["sentences"],
        "par_holder": challenge.puzzle.par_holder_name if par.holder_id else None,
    }
