from typing import NamedTuple

from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.hanoi.config import Config
from games.puzzles.models import Challenge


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


def pool_puzzle(slug: str) -> Challenge | Puzzle:
    if slug not in POOLS:
        raise Refused("no_such_pool", f"The pools are {', '.join(POOLS)}.", 404)
    puzzle = Puzzle.undealt(POOLS[slug].config)
    plain = Challenge.objects.open().filter(attempt_limit=None, move_limit=None, time_limit=None)
    return plain.filter(slug=POOLS[slug].challenge, puzzle__key=puzzle.key).first() or puzzle
