"""Where each runner in a race has got to, now and as late as spectators see it."""

from collections import deque
from collections.abc import Iterator

from games.hanoi import Board, Puzzle
from games.hanoi.solvers.distance import Distance, distance_to_goal
from games.play.timed_moves import TimedMove, packed_of, read_timed
from games.puzzles.models import puzzle_of
from games.realtime.messages import encode

from .facts import RaceFacts
from .news import Progress

_LARGEST_TABLE = 8  # Disks on the board. Past this a distance table takes too long to make for a race.


def distance_for(race: RaceFacts) -> Distance | None:
    """This may take a moment, so call it off the event loop."""
    puzzle = puzzle_of(race.config)
    is_small = puzzle.disks * puzzle.settings.stacks <= _LARGEST_TABLE and puzzle.rules.tower_count <= 4
    is_classic = puzzle.rules.is_unrestricted and puzzle.rules.tower_count == 3
    return distance_to_goal(puzzle) if race.secrets.shows_distances and (is_small or is_classic) else None


def steps_of(puzzle: Puzzle, seat: int, moves: list[TimedMove], since_ms: float) -> Iterator[Progress]:
    """The position at a moment, and then after each later move."""
    board, earlier = Board(puzzle), [move for move in moves if move.ms <= since_ms]
    board.replay(packed_of(earlier))
    yield Progress(seat, board.moves, earlier[-1].ms if earlier else 0, board.position())
    for source, target, ms in moves[len(earlier) :]:
        board.move(source, target)
        yield Progress(seat, board.moves, ms, board.position())


class Tracks:
    def __init__(self, race: RaceFacts) -> None:
        self.race_id = race.id
        self.distance: Distance | None = None
        puzzle = puzzle_of(race.config)
        self.latest = {seat.id: Progress(seat.id, 0, 0, puzzle.start) for seat in race.seats}
        self.late = dict(self.latest)
        self._on_their_way: dict[int, deque[Progress]] = {
            seat.id: deque() for seat in race.seats if race.is_guarded
        }
        self._scripts = {
            seat.id: steps_of(puzzle, seat.id, read_timed(seat.script), 0)
            for seat in race.seats
            if seat.script
        }
        self._next_steps = {seat: next(script) for seat, script in self._scripts.items()}
        self._texts: dict[tuple[int, bool], tuple[Progress, str]] = {}

    def add(self, step: Progress) -> bool:
        """Whether it is news."""
        known = self.latest.get(step.seat)
        if known is None or step.moves <= known.moves:
            return False
        self.latest[step.seat] = step
        if step.seat in self._on_their_way:
            self._on_their_way[step.seat].append(step)
        return True

    def play_scripts(self, until_ms: float) -> set[int]:
        """Move ghosts and pacers on. Returns the seats that moved."""
        moved = set()
        for seat in tuple(self._next_steps):
            step: Progress | None = self._next_steps.pop(seat)
            while step and step.ms <= until_ms:
                if self.add(step):
                    moved.add(seat)
                step = next(self._scripts[seat], None)
            if step:
                self._next_steps[seat] = step
        return moved

    def release_late(self, until_ms: float) -> set[int]:
        """Let spectators see what was played by then. Returns the seats that moved."""
        moved = set()
        for seat, steps in self._on_their_way.items():
            while steps and steps[0].ms <= until_ms:
                self.late[seat] = steps.popleft()
                moved.add(seat)
        return moved

    def next_scripted_ms(self) -> int | None:
        return min((step.ms for step in self._next_steps.values()), default=None)

    def next_late_ms(self) -> int | None:
        return min((steps[0].ms for steps in self._on_their_way.values() if steps), default=None)

    def measure_with(self, distance: Distance | None) -> None:
        self.distance = distance
        self._texts.clear()

    def text_of(self, step: Progress, with_board: bool) -> str:
        """As an entry of `progress`. It is encoded once, however many are told."""
        encoded = self._texts.get((step.seat, with_board))
        if encoded is None or encoded[0] is not step:
            left = self.distance(step.position) if self.distance else None
            position = step.position if with_board else None
            text = encode({"seat": step.seat, "moves": step.moves, "left": left, "position": position})
            encoded = self._texts[step.seat, with_board] = step, text
        return encoded[1]
