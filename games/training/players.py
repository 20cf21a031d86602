"""A player's training: in their data, and when a guest signs in."""

from typing import Any

from games.accounts.models import Player


def hand_over(guest: Player, player: Player) -> None:
    guest.drills.update(player=player)
    guest.rushes.update(player=player)


def personal_data(player: Player) -> dict[str, Any]:
    drills = player.drills.exclude(submission=None).order_by("pk")
    return {
        "drills": list(drills.values("submission", "preset", "disks", "is_scrambled")),
        "rushes": list(
            player.rushes.order_by("pk").values("starts_at", "solved", "misses", "time_ms", "review")
        ),
    }
