"""What the pages of groups share in reading a form."""

from django.http import HttpRequest

from games.accounts.models import Player
from games.accounts.players import viewer
from games.common.refusals import Refused

from .access import organised_group
from .models import Group


def organiser_and_group(request: HttpRequest, code: str) -> tuple[Player, Group]:
    player = viewer(request)
    group = organised_group(player, code)
    assert player is not None
    return player, group


def posted_id(request: HttpRequest, name: str) -> int | None:
    given = request.POST.get(name, "")
    if given and not (given.isascii() and given.isdecimal() and len(given) < 19):
        raise bad_form()
    return int(given) if given else None


def bad_form() -> Refused:
    return Refused("bad_request", "This form is damaged. Reload the page and try again.", 400)
