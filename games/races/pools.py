from typing import NamedTuple

from games.hanoi.config import Config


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
