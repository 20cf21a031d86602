"""Where a run wasted its moves."""

from collections.abc import Iterable
from typing import NamedTuple

from .board import Board
from .moves import Move, unpack_moves
from .puzzle import Puzzle
from .solvers.distance import Distance, distance_to_goal


class Mistake(NamedTuple):
    at: int
    cost: int
    played: Move
    better: Move | None  # None where the puzzle was already solved.


class Analysis(NamedTuple):
    distances: list[int]  # Before the first move and after each.
    mistakes: list[Mistake]


def analyse(puzzle: Puzzle, moves: Iterable[Move]) -> Analysis | None:
    """None where exact distances are not at hand. In a solved run the costs add up to moves − par.

    >>> analyse(Puzzle.from_config({"disks": 1}), [(1, 2), (2, 3)]).mistakes
    [Mistake(at=1, cost=1, played=(1, 2), better=(1, 3))]
    """
    distance = distance_to_goal(puzzle)
    board = Board(puzzle)
    if distance is None or (left := distance(board.towers)) is None:
        return None
    distances, mistakes = [left], []
    for move in moves:
        before = board.position()
        board.move(*move)
        if (left := distance(board.towers)) is None:
            break
        if cost := left + 1 - distances[-1]:
            better = best_move(puzzle.starting_from(before), distance) if distances[-1] else None
            mistakes.append(Mistake(board.moves, cost, move, better))
        distances.append(left)
    return Analysis(distances, mistakes)


def analyse_packed(puzzle: Puzzle, packed: bytes) -> Analysis | None:
    return analyse(puzzle, unpack_moves(packed))


def best_move(puzzle: Puzzle, distance: Distance) -> Move:
    def left_after(move: Move) -> float:
        board = Board(puzzle)
        board.move(*move)
        left = distance(board.towers)
        return float("inf") if left is None else left

    return min(Board(puzzle).legal_moves(), key=left_after)
