"""Beginning the trainer's runs, and filing their results."""

from django.conf import settings

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, locked
from games.hanoi import Puzzle
from games.play import attempts, endings
from games.play.attempts import Asking
from games.play.models import Attempt, Source
from games.puzzles import storage
from games.puzzles.models import StoredPuzzle

from .exercises import Exercise
from .models import Drill
from .splits import is_in_place

_MOST_DEALS = 12


def begin(player: Player, exercise: Exercise, asking: Asking) -> Attempt:
    """A deal may wait for a job process, so call this outside a transaction."""
    spend("attempts", player_key(player))
    puzzle = _playable(storage.store(_dealt(exercise.puzzle, player_key(player)), player_key(player)))
    countdown = exercise.inspection or asking._replace(is_quick=True).countdown
    with locked(Lock(Kind.PLAYER, player.pk)):
        for pk in player.attempts.under_way().filter(drill__isnull=False).values_list("pk", flat=True):
            endings.restart(pk)
        attempt = attempts.begin(player, puzzle, None, Source.TRAINING, asking, countdown)
        Drill.objects.create(player=player, attempt=attempt, **exercise.kind._asdict())
    return attempt


def resume(player: Player, exercise: Exercise) -> Attempt | None:
    kind = {f"drill__{name}": value for name, value in exercise.kind._asdict().items()}
    under_way = player.attempts.under_way().filter(**kind)
    if not exercise.kind.is_scrambled:
        under_way = under_way.filter(puzzle__key=exercise.puzzle.key)
    pk = under_way.values_list("pk", flat=True).first()
    return attempts.take_over(pk, by_token=False) if pk else None


def attempt_over(attempt: Attempt) -> None:
    drills = Drill.objects.filter(attempt=attempt)
    if attempt.submission:
        drills.update(submission=attempt.submission)
    else:
        drills.delete()


def _dealt(puzzle: Puzzle, payer: str) -> Puzzle:
    """With its largest disk out of place. Otherwise a lucky deal would be a smaller puzzle, and an unbeatable best."""
    for _ in range(_MOST_DEALS):
        dealt = storage.dealt(puzzle, payer)
        if not is_in_place(dealt, dealt.start, dealt.disks) or not puzzle.needs_deal:
            break
    return dealt


def _playable(puzzle: StoredPuzzle) -> StoredPuzzle:
    most = settings.HANOI_MAX_ATTEMPT_MOVES
    if puzzle.status == "unsolvable":
        raise Refused("unsolvable", "This puzzle has no solution. Choose another size.", 422)
    if (puzzle.par or 0) > most:
        message = f"It takes {puzzle.par:,} moves, and a live run has at most {most:,}. Choose fewer disks."
        raise Refused("too_long", message, 422)
    return puzzle
