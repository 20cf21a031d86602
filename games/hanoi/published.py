"""Lengths that others have published, for sizes beyond our own exact search. No solver is guided by them."""

from typing import NamedTuple

from .config import Settings
from .setup import Setup


class Published(NamedTuple):
    moves: int
    is_optimum: bool
    sequence: str  # In the On-Line Encyclopedia of Integer Sequences.
    authors: str = ""

    @property
    def source(self) -> str:
        return f"OEIS {self.sequence} ({self.authors})" if self.authors else f"OEIS {self.sequence}"

    @property
    def url(self) -> str:
        return f"https://oeis.org/{self.sequence}"


def _series(restriction: str, first: int, lengths: list[int], like: Published) -> dict[Settings, Published]:
    """On four towers, from `first` disks up."""
    return {
        Settings(disks, 4, restriction=restriction): like._replace(moves=moves)
        for disks, moves in enumerate(lengths, first)
    }


_RING_AUTHORS = "Zimmermann, Ehrenstein"
_PUBLISHED = (
    _series("linear", 13, [749, 980, 1261, 1560, 1903, 2328, 2889, 3562], Published(0, True, "A160002"))
    | _series("linear", 21, [4377, 5276, 6247], Published(0, True, "A160002", "Hinz and Petr"))
    | _series(
        "linear",
        24,
        [7392, 8779, 10488, 12469, 14832, 17497, 20228, 23377, 27082],
        Published(0, False, "A160002", "Yi Yang"),
    )
    | _series(
        "clockwise",
        13,
        [5711, 9690, 16433, 27872, 47267, 80150, 135909, 230460, 390775],
        Published(0, True, "A338089", _RING_AUTHORS),
    )
    | _series(
        "counterclockwise",
        13,
        [4381, 7434, 12603, 21380, 36265, 61486, 104263, 176808, 299797],
        Published(0, True, "A338024", _RING_AUTHORS),
    )
)


def published_for(puzzle: Setup) -> Published | None:
    return _PUBLISHED.get(puzzle.settings) if puzzle.has_usual_start and puzzle.has_usual_goal else None


def proof_of(puzzle: Setup, moves: int) -> str | None:
    """What proves a solution of this length the shortest, if a publication does."""
    found = published_for(puzzle)
    return (
        f"published optimum: {found.source}" if found and found.is_optimum and found.moves == moves else None
    )
