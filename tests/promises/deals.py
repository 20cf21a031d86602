"""Seeded deals. A shared seed must give the same start, though dealing asks the solvers what is solvable."""

from games.hanoi import Puzzle, deal

VARIATIONS = [
    {"disks": 2},
    {"disks": 6},
    {"disks": 7, "towers": 4},
    {"disks": 5, "restriction": "linear"},
    {"disks": 4, "restriction": "clockwise"},
    {"disks": 4, "towers": 4, "restriction": "counterclockwise"},
    {"disks": 4, "towers": 4, "stars": [2]},
    {"disks": 4, "goal": [[4, 1], [3], [2]]},
    {"disks": 2, "stacks": 2},
    {"disks": 2, "stacks": 3, "antwerp": True, "equal_sizes": True},
    {"disks": 3, "shades": 2, "change": True, "restriction": "no_different_shade"},
    {"disks": 3, "shades": 3, "change": True, "restriction": "no_different_shade", "top_shade": 1},
    {"disks": 4, "shades": 3, "alternate": True, "restriction": "no_same_shade"},
    {"disks": 4, "towers": 4, "shades": 2, "change": True, "alternate": True, "restriction": "no_same_shade"},
    {"disks": 4, "towers": 4, "shades": 3, "alternate": True, "restriction": "distinct_group"},
]
WAYS = [
    {"random": True, "seed": 0},
    {"random": True, "seed": "Lucas"},
    {"shuffle": True, "seed": 1883},
    {"random": True, "shuffle": True, "seed": "Hà Nội"},
]
OTHERS = [
    {"disks": 100, "towers": 25, "random": True, "seed": 2**40},
    {"disks": 30, "shuffle": True, "seed": -1},
    {"disks": 12, "towers": 5, "restriction": "linear", "random": True, "seed": "7"},
    {
        "disks": 12,
        "shades": 2,
        "change": True,
        "restriction": "no_different_shade",
        "random": True,
        "seed": 7,
    },
]


def record():
    configs = [variation | way for variation in VARIATIONS for way in WAYS] + OTHERS
    return [{"config": config, "start": start_of(config)} for config in configs]


def start_of(config):
    """A seed in the config and a seed given to `deal` are the same thing."""
    dealt = Puzzle.from_config(config)
    unseeded = Puzzle.from_config({key: value for key, value in config.items() if key != "seed"})
    assert deal(unseeded, config["seed"]) == dealt
    return [[list(disk) for disk in tower] for tower in dealt.start]
