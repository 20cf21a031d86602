"""Right and wrong solutions, written with labels, remarks, mixed styles and surroundings."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.hanoi import Board, IllegalMove, Puzzle, Verdict
from games.hanoi.moves import pack_moves
from tests.hanoi.spelling import optimal, written
from tests.hanoi.wording import FOOTERS, HEADERS, LABELS, REMARKS, any_style

KINDS = ("one move", "every move", "two styles", "surroundings")


class Outcome(NamedTuple):
    status: str
    played: str  # The legal moves, packed.
    code: str | None
    line: int | None


class Sample(NamedTuple):
    kind: str
    disks: int
    log: str
    outcomes: list[Outcome]  # What its writer may have meant.


def samples(seed: int, count: int) -> Iterator[Sample]:
    chance = random.Random(seed)
    for at in range(count):
        kind, disks = KINDS[at % len(KINDS)], chance.choice((1, 2, 3, 3, 3, 3, 4))
        joiner = "\n" if kind == "surroundings" else chance.choice(("\n", "\n", "\n", ", ", "; ", " "))
        moves, odd = _perhaps_spoilt(disks, chance)
        templates = _templates(kind, len(moves), odd, joiner, chance)
        lines = [
            written(template.replace("{n}", str(n)).replace("{m}", str(n - 1)), [move])
            for n, (template, move) in enumerate(zip(templates, moves, strict=True), 1)
        ]
        above, below = [], []
        if kind == "surroundings":
            header, footer = [chance.choice(HEADERS)], [chance.choice(FOOTERS)]
            above, below = chance.choice(((header, []), ([], footer), (header, footer)))
        numbers = [len(above) + 1 + at * (joiner == "\n") for at in range(len(moves))]
        outcomes = meant_outcomes(disks, moves, templates, numbers)
        yield Sample(kind, disks, joiner.join(above + lines + below), outcomes)


def meant_outcomes(disks, moves, templates, lines) -> list[Outcome]:
    return [_outcome(disks, meant, lines) for meant in _meanings(moves, templates)]


def _perhaps_spoilt(disks, chance):
    """The moves, and the place of the one that was changed or added, if any was."""
    moves = optimal(disks)
    at = chance.choice((0, len(moves) - 1, chance.randrange(len(moves))))
    match chance.randrange(8):
        case 0:
            moves[at] = (chance.randint(1, 3), chance.randint(1, 3), moves[at][2])
        case 1 if len(moves) > 1:
            moves[at] = (*moves[at][:2], chance.randint(1, disks + 1))
        case 2:
            return [*moves, (3, chance.randint(1, 2), 1)], len(moves)
        case 3:
            return [(1, 2, 1), *moves], 0
        case 4 if len(moves) > 1:
            del moves[at]
    return moves, min(at, len(moves) - 1)


def _templates(kind, count, odd, joiner, chance):
    def choose(options, beside=""):
        return chance.choice(
            [o for o in options if _may_join(o, beside) and (joiner == "\n" or " #" not in o)]
        )

    if kind == "surroundings":
        return [any_style(chance, is_numbered=chance.random() < 0.3)] * count
    if kind == "two styles":
        styles = [any_style(chance, is_numbered=chance.random() < 0.3) for _ in range(2)]
        return chance.choices(styles, k=count)
    style = any_style(chance, is_numbered=False)
    remark = choose(REMARKS, style)
    fuller = choose(LABELS, style + remark) + style + remark
    return [fuller if kind == "every move" or at == odd else style for at in range(count)]


def _may_join(one, other):
    return "{d}" not in one or "{d}" not in other


def _meanings(moves, templates):
    """With the disks that are named; and without those that have no label and could all be steps."""
    named = [move if "{d}" in style else move[:2] for move, style in zip(moves, templates, strict=True)]
    yield named
    for style in set(templates):
        places = [at for at, other in enumerate(templates) if other == style]
        is_labelled = re.search(r'(?i)(dis[kc]|ring|plate|piece|size|number|no\.|\bd)[ #":(\[]*{d}', style)
        if not is_labelled and {moves[at][2] - at for at in places} in ({0}, {1}):
            yield [move[:2] if at in places else move for at, move in enumerate(named)]


def _outcome(disks, moves, lines):
    board = Board(Puzzle.from_config({"disks": disks}))
    try:
        for move in moves:
            board.move(*move)
    except IllegalMove as error:
        return Outcome("illegal", _played(moves[: board.moves]), error.code, lines[board.moves])
    return Outcome("solved" if board.solved else "unfinished", _played(moves), None, None)


def _played(moves):
    return pack_moves(move[:2] for move in moves).hex()


def outcome_of(verdict: Verdict) -> Outcome:
    return Outcome(verdict.status, verdict.packed.hex(), verdict.code, verdict.line)
