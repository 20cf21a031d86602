"""Hourly allowances, shared between workers."""

import ipaddress
import math
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from games.common.refusals import Refused
from games.common.transactions import serialized

from .models import Player, Usage, name_key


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


def spender(request: HttpRequest) -> str:
    """Whose allowance a request draws on: the player's, or else the address's."""
    return player_key(request.user) if isinstance(request.user, Player) else address_of(request)


def spend(allowance: str, who: str, amount: float = 1) -> None:
    """Draw on `HANOI_<ALLOWANCE>_PER_HOUR`. An amount of 0 only checks that some is left."""
    with serialized():
        usage = _usage(allowance, who)
        if usage.used >= getattr(settings, f"HANOI_{allowance.upper()}_PER_HOUR"):
            wait = math.ceil((usage.resets_at - timezone.now()).total_seconds())
            message = (
                f"Too many {allowance.replace('_', ' ')} this hour. Try again in {math.ceil(wait / 60)} min."
            )
            raise Refused("throttled", message, 429, retry_after=max(wait, 1))
        charge(allowance, who, amount)


def charge(allowance: str, who: str, amount: float) -> None:
    """Record what has been used, even past the allowance."""
    if amount:
        with serialized():
            usage = _usage(allowance, who)
            usage.used += amount
            usage.save()


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """For django-axes: changing the case of a name buys no more guesses."""
    return name_key(str((credentials or request.POST).get("username", "")))[:120]


def _usage(allowance: str, who: str) -> Usage:
    now, key = timezone.now(), f"{allowance} {who}"
    usage = Usage.objects.filter(key=key).first() or Usage(key=key, resets_at=now)
    if usage.resets_at <= now:
        usage.used, usage.resets_at = 0, now + timedelta(hours=1)
    return usage
