"""Solutions that were edited by hand: moves are added in another style, and steps lose or change their numbers."""

import random
from collections.abc import Iterator

from tests.hanoi.spelling import LINES, optimal, written
from tests.hanoi.untidy import Sample, meant_outcomes

_FROM_ONE = [line for line in LINES if not any(field in line for field in ("{g}", "{e}", "{m}"))]
NUMBERED = [line for line in _FROM_ONE if "{n}" in line]
UNNUMBERED = [line for line in _FROM_ONE if "{n}" not in line]


def numbered(style, step):
    return style.replace("{n}", str(step))


def _counted(styles):
    """Only the lines that have a step are counted."""
    steps = iter(range(1, len(styles) + 1))
    return [numbered(style, next(steps)) if "{n}" in style else style for style in styles]


def _start_again(moves, style, other, at):
    return moves, _counted([style] * at) + _counted([style] * (len(moves) - at))


def _skip_a_number(moves, style, other, at):
    return moves, [numbered(style, place + 1 + (place >= at)) for place in range(len(moves))]


def _leave_one_out(moves, style, other, at):
    return moves, _counted([other if place == at else style for place in range(len(moves))])


def _number_only_the_rest(moves, style, other, at):
    return moves, _counted([other] * at + [style] * (len(moves) - at))


def _add_a_detour(moves, style, other, at):
    """The smallest disk goes to the next tower and back."""
    here = [target for _, target, disk in moves[:at] if disk == 1][-1]
    detour = [(here, here % 3 + 1, 1), (here % 3 + 1, here, 1)]
    styles = [style] * at + [other] * 2 + [style] * (len(moves) - at)
    return moves[:at] + detour + moves[at:], _counted(styles)


EDITS = (_start_again, _skip_a_number, _leave_one_out, _number_only_the_rest, _add_a_detour)


def edited_samples(seed: int, count: int) -> Iterator[Sample]:
    """In a quarter of them one move goes to the wrong tower."""
    chance = random.Random(seed)
    for edit in chance.choices(EDITS, k=count):
        disks, style, other = chance.choice((3, 3, 4, 5)), chance.choice(NUMBERED), chance.choice(UNNUMBERED)
        moves, styles = edit(optimal(disks), style, other, chance.randrange(1, 2**disks - 1))
        if chance.random() < 0.25:
            source, target, disk = moves[at := chance.randrange(len(moves))]
            moves[at] = (source, 6 - source - target, disk)
        log = "\n".join(written(own, [move]) for own, move in zip(styles, moves, strict=True))
        lines = range(1, len(moves) + 1)
        yield Sample(edit.__name__.strip("_"), disks, log, meant_outcomes(disks, moves, styles, lines))
