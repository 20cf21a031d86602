"""A reply may give each phase one line: a label in any language, a colon, and the phase's moves."""

import re

from ..words.grammar import JOINED, is_one_move
from ..words.signs import Sign, has_any
from ..words.sketch import Dialect, parse
from ..words.tidying import SOFT_BREAK
from ..words.tokens import Token
from .shapes import FEWEST_LINES, LONGEST_LINE

_MOVE = r"M?D?F?(?:A[->Tw]?A|9[->T]9)|\(A,A\)"
_GROUP = re.compile(
    rf"""(?P<label> (?=.*[wMPD].*:) .* ) :
    (?P<moves> (?P<move>{_MOVE}) (?: [,;](?P=move) )* )
    (?: [-.][wKP,]* (?:(?<=[wKP])OA)? | \(9C\) | -9C )? \.?   # - the small disks are now on B; (3 moves)""",
    re.VERBOSE,
)
_LISTED_MOVE = re.compile(f"[:;,](?:{_MOVE})")
_MOVE_IN_A_LABEL = re.compile(
    r"""[9A][T>]([,;.]|$)   # A ->, next
    | Mw*[DK].*,          # Move the largest disk to C, then the rest""",
    re.VERBOSE,
)


def find_groups(lines: list[str], disks: int, dialect: Dialect) -> dict[str, list[str]]:
    """The moves of each such line, if together they are about one solution and no other line has any.

    Otherwise they may be an overview, or the solutions for fewer disks.
    """
    groups = {line: moves for line in lines if (moves := _moves_in(line, disks, dialect))}
    sizes = [len(groups[line]) for line in lines if line in groups]
    if sum(size >= FEWEST_LINES for size in sizes) < 2 or abs(sum(sizes) - (2**disks - 1)) > 1:
        return {}
    return {} if any(_may_hold_moves(line, dialect) for line in lines if line not in groups) else groups


def _moves_in(line: str, disks: int, dialect: Dialect) -> list[str]:
    if ":" not in line or len(line) > LONGEST_LINE or SOFT_BREAK in line:
        return []
    tokens, sketch = parse(line, dialect)
    group = _GROUP.fullmatch(sketch)
    if not group or _may_be_another_move(group, tokens, disks):
        return []
    moves = re.compile(re.escape(group["move"])).finditer(sketch, *group.span("moves"))
    return [line[tokens[move.start()].start : tokens[move.end() - 1].end] for move in moves]


def _may_be_another_move(group: re.Match[str], tokens: list[Token], disks: int) -> bool:
    """A label's route must be the whole group's, and a disk that it names alone must be the largest."""
    label, is_one = group["label"], group["move"] == group["moves"]
    towers = _towers_in(tokens[slice(*group.span("moves"))])
    routes = [_towers_in(tokens[slice(*route.span())]) for route in JOINED.finditer(label)]
    if _MOVE_IN_A_LABEL.search(label) or any(route != [towers[0], towers[-1]] for route in routes):
        return True
    named = {token.value for token in tokens[: len(label)] if token.sign == Sign.DISK}
    if not is_one:
        return bool(named and routes) or (len(named) == 1 and named != {disks})
    has_another_target = label.endswith("TA") and tokens[len(label) - 1].value != towers[-1]
    return has_another_target or not named <= {disks}


def _towers_in(tokens: list[Token]) -> list[int | str]:
    return [token.value for token in tokens if token.sign in (Sign.NUMBER, Sign.NAME)]


def _may_hold_moves(line: str, dialect: Dialect) -> bool:
    """The task, as in "Move 3 disks from A to C", names three towers at most and is no move."""
    sketch = parse(line[:LONGEST_LINE], dialect)[1]
    is_the_task = has_any(sketch, Sign.PLURAL, Sign.PUZZLE)
    has_several = max(sketch.count(Sign.NAME), sketch.count(Sign.NUMBER)) > 3
    return has_several or bool(_LISTED_MOVE.search(sketch)) or (is_one_move(sketch) and not is_the_task)
