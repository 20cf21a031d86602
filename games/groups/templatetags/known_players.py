from django import template

from games.accounts.models import Player
from games.groups.access import knows

register = template.Library()


@register.filter
def is_known_to(player: Player, user: object) -> bool:
    return knows(user if isinstance(user, Player) else None, player)
