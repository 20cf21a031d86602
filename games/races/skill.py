"""The arithmetic of ratings. Job processes run this, so nothing here may need Django."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0
    reached_at: datetime | None = None


class Runner(NamedTuple):
    """A seat that counts in a rated race."""

    race: int
    finished_at: datetime
    seat: int
    player: int
    place: int
    has_finished_fairly: bool


class Rated(NamedTuple):
    skills: dict[int, Skill]  # By player, afterwards.
    changes: dict[int, tuple[int, int]]  # By seat: the rating before and after.


def shown_rating(mu: float) -> int:
    """openskill's scale, which starts at 25, stretched to look like a chess rating."""
    return round(1500 + (mu - 25) * 40)


def rate_races(runners: Sequence[Runner], skills: dict[int, Skill]) -> Rated:
    """The runners come race by race, in finishing order."""
    rated = Rated(dict(skills), {})
    for _, group in groupby(runners, lambda runner: runner.race):
        rivals = list(group)
        if len(rivals) < 2 or not any(runner.has_finished_fairly for runner in rivals):
            continue
        before = [rated.skills.get(runner.player, Skill()) for runner in rivals]
        teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
        after = _MODEL.rate(teams, ranks=[runner.place for runner in rivals])
        for runner, old, (new,) in zip(rivals, before, after, strict=True):
            rated.skills[runner.player] = Skill(new.mu, new.sigma, old.races + 1, runner.finished_at)
            rated.changes[runner.seat] = shown_rating(old.mu), shown_rating(new.mu)
    return rated
