"""Everything that is stored about a player, as one zip."""

import json
import zipfile
from collections.abc import Iterator
from io import RawIOBase
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from games.accounts.allowances import player_key, spend
from games.accounts.auth import account_required
from games.accounts.models import Player
from games.common.downloads import download
from games.events import players as entrants
from games.groups import personal_data as group_data
from games.play import fair_play
from games.play.log_text import log_pieces
from games.play.models import Submission
from games.training import players as trainees

from ..profiles import ratings_of, recent_races


@require_safe
@account_required
def download_data(request: HttpRequest, player: Player) -> HttpResponseBase:
    spend("solver_seconds", player_key(player), 30)
    response = download(request, _zip_pieces(player), "application/zip")
    response["Content-Disposition"] = 'attachment; filename="hanoi-data.zip"'
    return response


class _Pipe(RawIOBase):
    """Holds what zipfile has written until it is taken. It can't seek, so zipfile never goes back."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: Any) -> int:
        self._written.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self._written = self._written, []
        return b"".join(taken)


def _zip_pieces(player: Player) -> Iterator[bytes]:
    data: dict[str, Any] = _personal_data(player) | {"submissions": []}
    submissions = player.submissions.select_related("challenge", "puzzle").defer("puzzle__plan")
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for pk in player.submissions.order_by("pk").values_list("pk", flat=True):
            if (submission := submissions.filter(pk=pk).first()) is None:
                continue  # Deleted since the download began.
            data["submissions"].append(_submission_data(submission))
            with archive.open(f"logs/{pk}.txt", "w") as file:
                for piece in log_pieces(bytes(submission.log)):
                    file.write(piece)
                    yield pipe.take()
        archive.writestr("account.json", json.dumps(data, cls=DjangoJSONEncoder, indent=1))
    yield pipe.take()


def _personal_data(player: Player) -> dict[str, Any]:
    return {
        "account": {"name": player.username, "email": player.email, "joined": player.date_joined},
        **group_data.data_of(player),
        "tokens": list(player.tokens.values("label", "created_at")),
        "reports": list(player.reports.values("submission", "note", "is_open", "created_at")),
        "ratings": ratings_of(player),
        "races": recent_races(player, None),
        **entrants.personal_data(player),
        **trainees.personal_data(player),
    }


def _submission_data(submission: Submission) -> dict[str, Any]:
    names = ("id", "moves", "time_ms", "times", "status", "source", "is_live", "is_ranked", "created_at")
    facts = {name: getattr(submission, name) for name in names}
    return facts | {
        "puzzle": submission.challenge.slug if submission.challenge else None,
        "config": submission.puzzle.config,
        "reason": fair_play.explanation(submission),
    }
