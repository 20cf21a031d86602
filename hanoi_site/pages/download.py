"""Everything that is stored about a player, as one zip."""

import json
import zipfile
from io import BytesIO
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.accounts.allowances import player_key, spend
from games.accounts.auth import account_required
from games.accounts.models import Player
from games.hanoi.moves import write_packed
from games.play import fair_play

from ..profiles import ratings_of, recent_races


@require_safe
@account_required
def download_data(request: HttpRequest, player: Player) -> HttpResponse:
    spend("solver_seconds", player_key(player), 30)
    data: dict[str, Any] = _personal_data(player) | {"submissions": []}
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for pk in player.submissions.order_by("pk").values_list("pk", flat=True):
            facts, log = _submission_data(player, pk)
            data["submissions"].append(facts)
            archive.writestr(f"logs/{pk}.txt", log)
        archive.writestr("account.json", json.dumps(data, cls=DjangoJSONEncoder, indent=1))
    headers = {"Content-Disposition": 'attachment; filename="hanoi-data.zip"'}
    return HttpResponse(file.getvalue(), "application/zip", headers=headers)


def _personal_data(player: Player) -> dict[str, Any]:
    return {
        "account": {"name": player.username, "email": player.email, "joined": player.date_joined},
        "tokens": list(player.tokens.values("label", "created_at")),
        "reports": list(player.reports.values("submission", "note", "is_open", "created_at")),
        "ratings": ratings_of(player),
        "races": recent_races(player, None),
    }


def _submission_data(player: Player, pk: int) -> tuple[dict[str, Any], bytes]:
    submission = player.submissions.select_related("challenge", "puzzle").get(pk=pk)
    names = ("id", "moves", "time_ms", "times", "status", "source", "is_live", "is_ranked", "created_at")
    facts = {name: getattr(submission, name) for name in names}
    facts |= {
        "puzzle": submission.challenge.slug,
        "config": submission.puzzle.config,
        "reason": fair_play.explanation(submission),
    }
    return facts, write_packed(submission.packed)
