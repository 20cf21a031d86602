from typing import NamedTuple

from games.common import sql
from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.hanoi.config import Config
from games.puzzles.models import Challenge, StoredPuzzle, puzzle_of


class Pool(NamedTuple):
    name: str
    config: Config
    challenge: str = ""  # The starter whose boards its runs enter, while that still is the same puzzle.


POOLS = {
    "classic-5": Pool("Classic 5", {"disks": 5}, "classic-5"),
    "classic-7": Pool("Classic 7", {"disks": 7}, "classic-7"),
    "scramble": Pool("Scramble", {"disks": 6, "random": True}),
    "four-towers": Pool("Four towers", {"disks": 8, "towers": 4}, "reves-8"),
}


def require_pool(slug: str) -> None:
    if slug not in POOLS:
        raise Refused("no_such_pool", f"The pools are {', '.join(POOLS)}.", 404)


def pool_puzzle(slug: str) -> Challenge | Puzzle:
    require_pool(slug)
    puzzle = puzzle_of(POOLS[slug].config)
    challenge = sql.first(Challenge, "slug = %s", POOLS[slug].challenge)
    if (
        not (challenge and challenge.is_open)
        or challenge.attempt_limit
        or challenge.move_limit
        or challenge.time_limit
    ):
        return puzzle
    challenge.puzzle = sql.get(StoredPuzzle, challenge.puzzle_id, without=("plan",))
    return challenge if challenge.puzzle.key == puzzle.key else puzzle
