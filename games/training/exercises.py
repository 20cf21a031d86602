"""What the trainer is asked for, read from the query that its page and its socket share."""

from collections.abc import Mapping
from typing import NamedTuple

from games.accounts.models import Player
from games.common.refusals import Refused
from games.hanoi import Board, Puzzle, PuzzleError
from games.hanoi.presets import PRESETS
from games.play import policy
from games.play.views import MAX_ANALYSED_MOVES

INSPECTIONS = (0, 3, 8, 15)  # Seconds.
RULES = {slug: preset for slug, preset in PRESETS.items() if slug != "scramble"}


class Kind(NamedTuple):
    """Runs of one kind share a history."""

    preset: str
    disks: int
    is_scrambled: bool

    @property
    def query(self) -> dict[str, str]:
        start = "scramble" if self.is_scrambled else "stack"
        return {"preset": self.preset, "disks": str(self.disks), "start": start}


class Exercise(NamedTuple):
    kind: Kind
    puzzle: Puzzle  # Undealt, for a scramble.
    inspection: int


def read_exercise(player: Player | None, query: Mapping[str, str]) -> Exercise:
    inspection = _number(query, "inspection", 0)
    if inspection not in INSPECTIONS:
        raise Refused("bad_request", "`inspection` is 0, 3, 8 or 15 seconds.", 400)
    try:
        if "replay" in query:
            puzzle = _before_move(player, _number(query, "replay", 0), _number(query, "move", 1))
            return Exercise(Kind("", puzzle.disks, False), puzzle, inspection)
        kind = _kind_in(query)
        config = {**RULES[kind.preset].config, "disks": kind.disks, "random": kind.is_scrambled}
        return Exercise(kind, Puzzle.undealt(config), inspection)
    except PuzzleError as error:
        raise Refused("bad_puzzle", str(error), 422) from None


def _kind_in(query: Mapping[str, str]) -> Kind:
    preset, start = query.get("preset", "classic"), query.get("start", "scramble")
    preset = "classic" if preset == "scramble" else preset
    if preset not in RULES or start not in ("scramble", "stack"):
        message = f"`preset` is one of {', '.join(RULES)}, and `start` is scramble or stack."
        raise Refused("bad_request", message, 400)
    return Kind(preset, _number(query, "disks", RULES[preset].disks), start == "scramble")


def _before_move(player: Player | None, submission_id: int, move: int) -> Puzzle:
    run = policy.watchable_submission(player, submission_id)
    policy.require_distances(player, run.puzzle.engine)  # Its par is the distance from there.
    if not 1 <= move <= min(run.moves, MAX_ANALYSED_MOVES):
        raise Refused("bad_request", "That run has no such move to try again from.", 400)
    board = Board(run.puzzle.engine)
    board.replay(run.packed[: 2 * (move - 1)])
    return Puzzle.undealt(run.puzzle.engine.starting_from(board.towers).to_config())


def _number(query: Mapping[str, str], name: str, default: int) -> int:
    given = query.get(name) or str(default)
    if not (given.isascii() and given.isdecimal() and len(given) < 19):
        raise Refused("bad_request", f"`{name}` is a whole number.", 400)
    return int(given)
