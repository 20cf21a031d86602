"""Hourly allowances, shared between workers."""

import ipaddress
import math
from datetime import timedelta
from typing import Any, Literal

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from games.common.refusals import Refused
from games.common.transactions import serialized

from .models import Player, Usage, name_key

# Each is limited by the setting HANOI_<NAME>_PER_HOUR.
Allowance = Literal[
    "signups", "guests", "logins", "resets", "attempts", "submissions", "reports", "configs", "solver_seconds"
]
_USED_UP: dict[Allowance, str] = {
    "signups": "Too many sign-ups from this address this hour.",
    "guests": "Too many new guests from this address this hour.",
    "logins": "Too many sign-ins from this address this hour.",
    "resets": "Too many password resets from this address this hour.",
    "attempts": "Too many attempts this hour.",
    "submissions": "Too many submissions this hour.",
    "reports": "Too many reports this hour.",
    "configs": "Too many new puzzles this hour.",
    "solver_seconds": "This hour's solver time is used up.",
}


def address_key(address: str) -> str:
    """One home or school holds a whole IPv6 /64, so that counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return address


def address_of(request: HttpRequest) -> str:
    return address_key(request.META.get("REMOTE_ADDR", ""))


def player_key(player: Player) -> str:
    return f"player {player.pk}"


def payer_of(request: HttpRequest) -> str:
    """Whose allowance a request draws on: the player's, or else the address's."""
    return player_key(request.user) if isinstance(request.user, Player) else address_of(request)


def require_left(allowance: Allowance, payer: str) -> None:
    """For work whose cost is known only afterwards, and is then charged."""
    usage = _usage(allowance, payer)
    if usage.used >= getattr(settings, f"HANOI_{allowance.upper()}_PER_HOUR"):
        seconds = max(math.ceil((usage.resets_at - timezone.now()).total_seconds()), 1)
        message = f"{_USED_UP[allowance]} Try again in {math.ceil(seconds / 60)} min."
        raise Refused("throttled", message, 429, retry_after=seconds)


@serialized()
def spend(allowance: Allowance, payer: str, amount: float = 1) -> None:
    require_left(allowance, payer)
    charge(allowance, payer, amount)


@serialized()
def charge(allowance: Allowance, payer: str, amount: float) -> None:
    """Record what has been used, even past the allowance."""
    usage = _usage(allowance, payer)
    usage.used += amount
    usage.save()


def clear_lapsed() -> None:
    Usage.objects.filter(resets_at__lt=timezone.now()).delete()


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """For django-axes: changing the case of a name buys no more guesses."""
    return name_key(str((credentials or request.POST).get("username", "")))[:120]


def _usage(allowance: Allowance, payer: str) -> Usage:
    now, key = timezone.now(), f"{allowance} {payer}"
    usage = Usage.objects.filter(key=key).first() or Usage(key=key, resets_at=now)
    if usage.resets_at <= now:
        usage.used, usage.resets_at = 0, now + timedelta(hours=1)
    return usage
