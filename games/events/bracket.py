"""A knockout's bracket, worked out from its seeds and what has happened in each heat."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from .models import Entry, Event, Heat, Runner
from .race_results import RaceResult, results_of

_MOST_WITHOUT_FINISHER = 3  # Races. After that, the best seed goes through.


@dataclass
class Match:
    """A heat as it stands."""

    heat: Heat
    results: list[RaceResult]
    lineup: list[int] = field(default_factory=list)  # Entries' ids, as far as they are known.
    is_known: bool = False  # Every heat that leads to it is decided.
    contenders: list[int] = field(default_factory=list)
    wins: Counter[int] = field(default_factory=Counter)
    is_decided: bool = False
    winner: int | None = None

    @property
    def is_racing(self) -> bool:
        return any(not result.is_finished for result in self.results)

    @property
    def is_due(self) -> bool:
        return self.is_known and not (self.is_decided or self.is_racing)

    @property
    def is_rerun(self) -> bool:
        """Its last race had no one winner."""
        return bool(self.results) and self.is_due and _first_in(self.results[-1]) is None


def first_heats(entrants: int, size: int) -> list[list[int]]:
    """Seeds, placed so that the best meet last and get the byes.

    >>> first_heats(6, 2)
    [[1], [4, 5], [2], [3, 6]]
    """
    heats = [list(range(1, size + 1))]
    while (count := len(heats) * size) < entrants:
        heats = [
            [seed, 2 * count + 1 - seed, 2 * count + seed, 4 * count + 1 - seed][:size]
            for heat in heats
            for seed in heat
        ]
    return [[seed for seed in heat if seed <= entrants] for heat in heats]


def read_bracket(event: Event, entries: Sequence[Entry]) -> list[list[Match]]:
    """Its rounds. There are none before the draw."""
    results, by_round = defaultdict(list), defaultdict(list)
    # Heats are read last, so one that has a race has its line-up.
    for result in results_of(Runner.objects.filter(entry__event=event)):
        results[result.heat_id].append(result)
    for heat in event.heats.all():
        by_round[heat.round].append(Match(heat, results[heat.pk]))
    rounds, size = list(by_round.values()), event.heat_size
    seeded = {entry.seed: entry.pk for entry in entries if entry.seed}
    seed_of = {entry.pk: entry.seed or 0 for entry in entries if entry.counts}
    for match, seeds in zip(rounds[0] if rounds else [], first_heats(len(seeded), size), strict=False):
        match.lineup, match.is_known = [seeded[seed] for seed in seeds if seed in seeded], True
    for number, matches in enumerate(rounds):
        for position, match in enumerate(matches):
            if number:
                _fill(match, rounds[number - 1][position * size : (position + 1) * size])
            onward = (later[position // size**step] for step, later in enumerate(rounds[number + 1 :], 1))
            begun = next((each.heat.lineup for each in onward if each.heat.lineup), None)
            _decide(match, seed_of, event.best_of // 2 + 1)
            if begun:
                # A later heat has begun, so whoever went on from this one can't be replaced any more.
                match.is_decided, match.winner = True, next((pk for pk in match.lineup if pk in begun), None)
    return rounds


def score(rounds: list[list[Match]], entries: Sequence[Entry]) -> None:
    """Set their derived fields, without saving: a point for each round that they have come through."""
    passed = Counter(match.winner for matches in rounds for match in matches)
    final = rounds[-1][0] if rounds else None
    for entry in entries:
        is_finalist = final is not None and entry.pk in final.lineup
        entry.score = entry.shown_score = 1000 * passed[entry.pk]
        entry.tiebreak = entry.shown_tiebreak = _behind_in(final, entry.pk) if final and is_finalist else 0


def _fill(match: Match, feeders: list[Match]) -> None:
    match.lineup = match.heat.lineup or [feeder.winner for feeder in feeders if feeder.winner]
    match.is_known = bool(match.heat.lineup) or all(feeder.is_decided for feeder in feeders)


def _decide(match: Match, seed_of: dict[int, int], wins_needed: int) -> None:
    """`seed_of` has only the entrants who count."""
    match.contenders = [pk for pk in match.lineup if pk in seed_of and pk not in match.heat.forfeits]
    finished = [result for result in match.results if result.is_finished]
    for result in finished:
        if match.winner is None and (first := _first_in(result)):
            match.wins[first] += 1
            if match.wins[first] == wins_needed and first in match.contenders:
                match.winner = first
    is_stuck = sum(not result.places for result in finished) >= _MOST_WITHOUT_FINISHER
    if match.is_known and match.winner is None and (len(match.contenders) < 2 or is_stuck):
        match.winner = min(match.contenders, key=lambda pk: (-match.wins[pk], seed_of[pk]), default=None)
        match.is_decided = True
    match.is_decided |= match.winner is not None


def _first_in(result: RaceResult) -> int | None:
    """None where the first place is shared, because the order can't be known."""
    firsts = [pk for pk, place in result.places.items() if place == 1]
    return firsts[0] if len(firsts) == 1 else None


def _behind_in(final: Match, pk: int) -> int:
    """Finalists go by their wins, and then by their places. A forfeit comes last."""
    places = sum(result.places.get(pk, result.size + 1) for result in final.results if result.is_finished)
    return 10**6 * (pk in final.heat.forfeits) - 1000 * final.wins[pk] + places
