"""Rush's positions: the same pars for everyone, on three plain towers."""

from random import Random

from games.hanoi import Puzzle

# 3, 5, 6, 7, 9 and so on. A power of two is left out, since only two positions are that far from a goal.
# Its hundred rungs would take 30 moves a second.
LADDER = [par for par in range(3, 108) if par.bit_count() > 1]
_FEWEST_DISKS = 3


def position_at(par: int, chance: Random) -> Puzzle:
    """A disk that is not where the larger ones need it costs 2^(size − 1) moves, so par's bits say which those are."""
    disks = max(par.bit_length(), _FEWEST_DISKS)
    sizes, target = list(range(disks, 0, -1)), chance.randint(1, 3)
    start: list[list[int]] = [[], [], []]
    needed_on = target
    for size in sizes:
        tower = needed_on
        if par >> (size - 1) & 1:
            tower = chance.choice([number for number in (1, 2, 3) if number != needed_on])
            needed_on = 6 - needed_on - tower
        start[tower - 1].append(size)
    goal = [sizes if number == target else [] for number in (1, 2, 3)]
    return Puzzle.from_config({"disks": disks, "start": start, "goal": goal})
