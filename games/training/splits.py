"""A run's splits: when each large disk first lay in its place, with every larger one."""

from games.hanoi import Board, Puzzle
from games.hanoi.moves import unpack_moves
from games.hanoi.rules import Towers
from games.play.models import Submission

_MOST_SPLITS = 4
_SMALLEST_SPLIT = 3


def split_sizes(disks: int) -> list[int]:
    """Largest first."""
    return list(range(disks, _SMALLEST_SPLIT - 1, -1))[:_MOST_SPLITS]


def is_in_place(puzzle: Puzzle, towers: Towers, size: int) -> bool:
    """Whether every disk of this size or larger is where the goal has it. train.js has the same test."""
    return all(
        height < len(tower) and (tower[height].size, tower[height].stack) == (disk.size, disk.stack)
        for tower, goal in zip(towers, puzzle.goal, strict=True)
        for height, disk in enumerate(goal)
        if disk.size >= size
    )


def splits_of(run: Submission) -> dict[int, int]:
    """In ms, by size."""
    puzzle = run.puzzle.engine
    board, waiting, splits = Board(puzzle), split_sizes(puzzle.disks), {}
    for move, ms in zip(unpack_moves(run.packed), run.times, strict=True):
        board.move(*move)
        while waiting and is_in_place(puzzle, board.towers, waiting[0]):
            splits[waiting.pop(0)] = ms
    return splits
