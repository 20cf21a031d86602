"""A challenge as the lists show it."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.hanoi.describe import summary_of
from games.play import pictures, policy
from games.play.progress import OwnBest, stars_on
from games.puzzles.models import Challenge
from leaderboard.leaders import Leader, leaders_of
from leaderboard.models import LIVE, OPEN


class Card(NamedTuple):
    challenge: Challenge
    picture: SafeString
    rule: str
    stars: int
    best: OwnBest | None
    leader: Leader | None


def cards_for(challenges: Collection[Challenge], bests: dict[int, OwnBest]) -> dict[int, Card]:
    """By challenge. Where nobody has a live run, the leader is the open board's."""
    leaders = leaders_of(challenges, OPEN) | leaders_of(challenges, LIVE)
    return {
        challenge.pk: Card(
            challenge,
            pictures.as_svg(policy.preview_spec(challenge.puzzle.config, challenge)),
            summary_of(challenge.puzzle.engine),
            stars_on(challenge, bests),
            bests.get(challenge.pk),
            leaders.get(challenge.pk),
        )
        for challenge in challenges
    }
