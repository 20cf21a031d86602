"""How far a player has come through the challenges."""

from typing import Any

from django.db.models import Prefetch

from games.accounts.models import Player
from games.puzzles.models import Challenge, Collection, CollectionEntry


def solved_by(player: Player | None) -> set[int]:
    if player is None:
        return set()
    return set(
        player.submissions.exclude(status="disqualified").values_list("challenge_id", flat=True).distinct()
    )


def collections_for(player: Player | None) -> list[dict[str, Any]]:
    """Each collection that has something to show, with how far the player has come."""
    solved = solved_by(player)
    shown = CollectionEntry.objects.filter(challenge__in=Challenge.objects.visible().filter(archived=False))
    entries = Prefetch("entries", shown.select_related("challenge__puzzle").defer("challenge__puzzle__plan"))
    return [
        {
            "slug": collection.slug,
            "title": collection.title,
            "description": collection.description,
            "challenges": challenges,
            "total": len(challenges),
            "solved": sum(challenge.pk in solved for challenge in challenges),
        }
        for collection in Collection.objects.prefetch_related(entries)
        if (challenges := [entry.challenge for entry in collection.entries.all()])
    ]
