"""A line that names two towers and is not played should be a heading or a title. Its route shows whether it can be."""

from ..lines.statements import Statement, Statements
from ..whole_log.layout import Layout
from ..words.signs import Sign
from ..words.tokens import usual_number

Towers = set[int | str]


def lines_with_their_own_route(
    layout: Layout, moves: Statements, idle: Statements, towers: Towers
) -> set[int]:
    """Between the moves or next to them. A heading has the next move's route."""
    near = idle.at(slice(*idle.lines.searchsorted([moves.lines[0] - 1, moves.lines[-1] + 2])))
    near = near.at(near.where(lambda statement: len(set(_route_of(statement, towers))) == 2))
    lines = set()
    for statement, line in zip(near, near.lines, strict=True):
        at = int(moves.lines.searchsorted(line))
        is_a_heading = at < len(moves) and _route_of(statement, towers) == _route_of(moves[at], towers)
        is_a_title = at in (0, len(moves)) and _may_be_a_title(layout, statement, towers)
        if not (is_a_heading or is_a_title):
            lines.add(int(line))
    return lines


def _may_be_a_title(layout: Layout, statement: Statement, towers: Towers) -> bool:
    """It may give the task. Beside bare moves it may be a call or figures too: "hanoi 3 4"."""
    first, last = (layout.values_of(layout.log[at]).route for at in layout.moves[[0, -1]])
    in_order = sorted(towers, key=lambda tower: (usual_number(tower), str(tower)))
    route = set(_route_of(statement, towers))
    is_the_task = route & {first[0], in_order[0]} and route & {last[1], in_order[-1]}
    is_a_call = not layout.main.is_worded and statement.shape.has(Sign.UNKNOWN, Sign.PUZZLE, Sign.PROMPT)
    return bool(is_the_task or is_a_call) and not layout.main.has(Sign.DISK, Sign.STEP)


def _route_of(statement: Statement, towers: Towers) -> list[int | str]:
    return [value for value in statement.values if value in towers][-2:]
