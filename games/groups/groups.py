"""Making, changing and deleting a group."""

from games.accounts.allowances import player_key, spend
from games.accounts.auth import require_organiser
from games.accounts.models import Player
from games.common.codes import new_code
from games.common.refusals import Refused
from games.common.transactions import locked

from .access import organising
from .models import MAX_NAME, Group
from .text import tidy

_CODE_LENGTH = 6
_JOIN_CODE_LENGTH = 8  # Longer, since it is a key and not only an address.


def create(organiser: Player, name: str) -> Group:
    require_organiser(organiser)
    name = _checked(name)
    with locked():
        spend("groups", player_key(organiser))
        group = Group.objects.create(
            name=name, code=_unused("code", _CODE_LENGTH), join_code=_unused("join_code", _JOIN_CODE_LENGTH)
        )
        group.memberships.create(player=organiser, is_organiser=True)
    return group


def rename(organiser: Player, group: Group, name: str) -> None:
    with organising(organiser, group):
        group.name = _checked(name)
        group.save(update_fields=["name"])


def change_join_code(organiser: Player, group: Group) -> None:
    with organising(organiser, group):
        group.join_code = _unused("join_code", _JOIN_CODE_LENGTH)
        group.save(update_fields=["join_code"])


def delete(organiser: Player, group: Group, typed_name: str) -> None:
    """Its roster and its events go too. Its pupils' accounts stay."""
    with organising(organiser, group):
        if tidy(typed_name).casefold() != group.name.casefold():
            raise Refused("not_confirmed", "That is not the group's name, so nothing was deleted.", 400)
        if any(event.state == "on" for event in group.events.filter(finished_at=None)):
            raise Refused("event_on", "One of its events is on. End that first.")
        group.delete()


def _checked(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME:
        raise Refused("bad_name", f"Give the group a name of up to {MAX_NAME} characters.", 400)
    return name


def _unused(field: str, length: int) -> str:
    while True:
        code = new_code(length)
        if not Group.objects.filter(**{field: code}).exists():
            return code
