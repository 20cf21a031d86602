"""The lessons, and what the engine works out for each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.hanoi import Puzzle, solve
from games.hanoi.describe import spec_of
from games.hanoi.solvers.frame_stewart import frame_stewart_split


class Lesson(NamedTuple):
    slug: str
    title: str
    summary: str
    data: Callable[[], dict[str, Any]]


def demonstration(disks: int, towers: int = 3) -> dict[str, Any]:
    puzzle = Puzzle.from_config({"disks": disks, "towers": towers})
    return {"spec": spec_of(puzzle), "moves": list(solve(puzzle).moves())}


def _games(*sizes: int) -> Callable[[], dict[str, Any]]:
    return lambda: {"games": {disks: demonstration(disks) for disks in sizes}}


def _more_towers() -> dict[str, Any]:
    disks = 8
    return {
        **demonstration(disks, towers=4),
        "splits": [
            {
                "parked": k,
                "parking": (parking := frame_stewart_split(k, 4)[0]),
                "rest": (rest := 2 ** (disks - k) - 1),
                "total": 2 * parking + rest,
            }
            for k in range(disks)
        ],
        "table": [
            (n, [frame_stewart_split(n, towers)[0] for towers in (3, 4, 5, 6)]) for n in (3, 5, 8, 12, 16, 20)
        ],
    }


LESSONS = {
    lesson.slug: lesson
    for lesson in (
        Lesson(
            "rules",
            "The rules",
            "Play your first game with a guide, and meet the man who sold it.",
            _games(3),
        ),
        Lesson("recursion", "Recursion", "To move a stack, first move a smaller stack.", _games(2, 3, 4)),
        Lesson(
            "by-hand",
            "Solving by hand",
            "Two rules solve any size, with nothing to remember.",
            _games(3, 4, 5, 6),
        ),
        Lesson(
            "counting",
            "Why 2ⁿ − 1",
            "Why it can't be done in fewer, and how long 64 disks take.",
            _games(*range(1, 7)),
        ),
        Lesson(
            "more-towers",
            "More towers",
            "A fourth tower, a proof that took 73 years, and what is still open.",
            _more_towers,
        ),
    )
}
