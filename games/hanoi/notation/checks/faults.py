"""What is not read as a move is passed over, unless it may be one."""

import re
from functools import partial

from ..lines.shapes import ARTICLES, BIG, FEWEST_LINES, MOST_VALUES, NEARLY, Shape
from ..lines.statements import Statement
from ..text import UnreadableLog
from ..whole_log.layout import Layout
from ..whole_log.numbering import step_after
from ..words.grammar import JOINED, is_one_move
from ..words.signs import Sign
from ..words.tokens import usual_number

MAY_BE_PROSE = "This may be a move, or only about the moves. Write it as they are, or put a # before it."
MAY_BE_MORE = "This may hold a move that was not understood. Write each as disk 1 from A to C, one a line."
NO_MOVES = (
    "No moves were found: positions, comments or prose won't do. Write one a line, such as 1-3 or A to C."
)
_NEARLY_WITH_ONE_VALUE = 0.65
_ONLY_A_DISK = re.compile("[^9ADSM]*D[^9ADS]*w[^9ADS]*")
_FIGURES_AND_WORDS = re.compile("[9,)]+w+")  # "31 12 2026 run"
_TOWERS_DESCRIBED = re.compile("[^M]*wOA,Aw+")  # "Disk 3 is alone on A, and C is empty"
_TWO_MOVES = re.compile("9,?9,?M[K,]*9,?9$ | [9D]>99>9", re.VERBOSE)
_MORE_THAN_A_TYPED_MOVE = re.compile("[wHP#]|^(S|M9:)")  # A call has a name, and a heading a step.
_RESULT = re.compile("w[>:]9$|9w,9w")  # "Answer -> 7", "Score: 100", "(16 ticks, 28 cells)"
_SEVERAL_DIGITS = re.compile(r"\d\d+")
_NOWHERE: set[str] = set()
_OUTSIDE = {"before", "after"}
_ANYWHERE = {"inside", *_OUTSIDE}


def check_the_rest(layout: Layout) -> None:
    """Raise on the first line that may be a move, as far out as the stops. What shares a move's line is inside."""
    log, start, end = layout.log, layout.reach.start, layout.reach.stop
    top, bottom = log.lines[layout.moves[[0, -1]]] if layout.roles else (0, 0)
    first, last = log.lines.searchsorted([top, bottom + 1]).clip(start, end)
    if layout.roles and _has_its_count_beside_it(layout):
        last = layout.moves[-1] + 1
    for zone, places in (("before", (start, first)), ("inside", (first, last)), ("after", (last, end))):
        part = log.at(slice(*places))
        for at in part.where(partial(_is_misplaced, layout, zone)):
            raise part.fault(at, _cause(part[at], layout.main))
    if not layout.roles or _has_rows_that_are_no_moves(layout):
        raise UnreadableLog(NO_MOVES, 1)
    for stop in sorted({first, last - 1} - {layout.moves[0], layout.moves[-1]}):
        shape = log[stop].shape
        if shape in layout.roles and not shape.has(Sign.VIA) and not layout.is_the_heading(shape):
            raise log.fault(stop, MAY_BE_PROSE)


def _has_its_count_beside_it(layout: Layout) -> bool:
    """As "([(1, 2), (1, 3), (2, 3)], 3)" has. Inside the list, that 3 would be half a move."""
    log = layout.log
    return layout.moves[-1] == len(log) - 2 and log[-2].depth < 0 and log[-1].is_lone_number


def _is_misplaced(layout: Layout, zone: str, statement: Statement) -> bool:
    return zone not in _zones_for(layout, statement)


def _zones_for(layout: Layout, statement: Statement) -> set[str]:
    """Where it may stand without being an error."""
    shape, main = statement.shape, layout.main
    if shape in layout.roles and (statement.has_another_move or _has_two_moves(layout, shape)):
        return _NOWHERE
    if statement.values == layout.captions.get(shape):
        return _ANYWHERE if 2 * layout.rows[shape].total() > len(layout.moves) else _OUTSIDE
    if statement.mark == "puzzle":
        return _ANYWHERE if layout.is_illustrated else _OUTSIDE
    if shape in layout.roles:
        return _ANYWHERE
    if shape.is_typed:
        return _OUTSIDE if _is_typed_move(layout, statement) else _ANYWHERE
    if statement.total is not None:  # Between the moves, a count is only how many there are so far.
        is_the_count = statement.total == len(layout.moves) > layout.tower_count
        is_a_moves_end = shape.is_worded and main.sketch.endswith(shape.sketch)  # "-> 3"
        is_drawn = layout.is_illustrated and not is_a_moves_end
        return _OUTSIDE if statement.is_lone_number and not (is_drawn or is_the_count) else _ANYWHERE

    may_be_reworded = layout.reworded and shape.slots == main.slots and not (shape.is_label or shape.is_title)
    if may_be_reworded or _has_an_unknown_name(layout, statement):
        return _NOWHERE
    holds_a_move = bool(layout.roles) and main.sketch in shape.sketch
    may_be_missed = statement.is_suspect and (not layout.is_numbered or _has_the_next_step(layout, statement))
    if shape.is_of_several:
        if holds_a_move and main.has(Sign.DISK, Sign.DISK_NOUN) and shape.sketch.endswith(main.sketch):
            return _NOWHERE
        # "Move 2 disks from A to B" is a plan only before the moves.
        if may_be_missed and shape.opens_with_a_verb:
            return {"before"}
        ends_in_a_move = holds_a_move and shape.sketch.endswith(f"TA.{main.sketch}")  # … to C. B -> A
        return _OUTSIDE if may_be_missed and ends_in_a_move else _ANYWHERE
    if may_be_missed and holds_a_move and main.names_a_disk and shape.sketch.endswith(f"{main.sketch}:"):
        return _NOWHERE if _may_be_the_first_move(layout, statement) else {"before"}
    if shape.is_label or (shape.is_title and not layout.is_odd(shape)):
        return _OUTSIDE if may_be_missed and (holds_a_move or _is_near(layout, statement)) else _ANYWHERE
    return _zones_for_values(layout, statement, may_be_missed)


def _has_the_next_step(layout: Layout, statement: Statement) -> bool:
    step = step_after(len(layout.moves))
    return statement.values[:1] == (step,) and not (step == BIG and statement.shape.has(Sign.COUNT))


def _is_typed_move(layout: Layout, statement: Statement) -> bool:
    """Such as print("1 3"), or a move in another style after a prompt."""
    rest = statement.shape.sketch[1:]
    has_no_more = is_one_move(rest) and not _MORE_THAN_A_TYPED_MOVE.search(rest)
    return statement.is_suspect and has_no_more and layout.is_odd(statement.shape) and not layout.is_numbered


def _has_two_moves(layout: Layout, shape: Shape) -> bool:
    """They were not cut apart, and no other line shows that the first two values are a step and a disk."""
    return layout.is_odd(shape) and bool(_TWO_MOVES.search(shape.sketch))


def _may_be_the_first_move(layout: Layout, heading: Statement) -> bool:
    """It names the smallest disk, and does not just announce the move that comes first."""
    first, disk = layout.log[layout.moves[0]], layout.roles[layout.main].disk
    is_announced = heading.values[-len(first.values) :] == first.values
    return disk is not None and heading.values[disk] == 1 and not is_announced


def _zones_for_values(layout: Layout, statement: Statement, may_be_missed: bool) -> set[str]:
    shape = statement.shape
    if_broken = _OUTSIDE if shape.is_title or _is_a_stray_word(layout, statement) else _NOWHERE
    if _has_the_next_step(layout, statement):  # After the moves, "Round 8 1 3 2" is no call.
        if_broken = if_broken - {"after"}
    if shape.sketch == "A" and _were_typed_in(layout, shape):
        if_broken = if_broken | {"before"}
    if _holds_a_bare_move(layout, statement) or _is_near(layout, statement):
        return if_broken
    is_half_a_move = shape.is_worded and (statement.is_broken or len(shape.slots) > 1)
    may_be_a_bare_move = layout.main.is_plain and not (layout.is_illustrated and "A" not in shape.slots)
    if not (may_be_a_bare_move or is_half_a_move):
        if layout.is_illustrated:
            return _ANYWHERE
        if layout.repeats and 2 < len(shape.slots) <= MOST_VALUES and not JOINED.search(shape.sketch):
            if_broken = _OUTSIDE
    if statement.is_broken:
        return if_broken
    return _OUTSIDE if may_be_missed and not is_an_observation(layout, statement) else _ANYWHERE


def is_an_observation(layout: Layout, statement: Statement) -> bool:
    """Such as "Disk 3 is free". With a tower it could be half a move, and so could a shape that repeats."""
    shape = statement.shape
    is_rare = layout.repeats and layout.rows[shape].total() < FEWEST_LINES
    return is_rare and bool(_ONLY_A_DISK.fullmatch(shape.sketch))


def _were_typed_in(layout: Layout, lone_name: Shape) -> bool:
    """Each tower's name once, on a line of its own, where the moves are sentences."""
    main, names = layout.main, layout.rows[lone_name]
    are_sentences = main.unknown_words or main.names_a_disk or main.has(Sign.FROM)
    return bool(are_sentences) and len(names) == names.total() == layout.tower_count


def _is_near(layout: Layout, statement: Statement) -> bool:
    """Whether it has most of the template's words."""
    shape = statement.shape
    is_drawing = layout.is_illustrated and layout.main.is_worded
    has_a_template = layout.repeats or layout.main.needs_inference
    is_only_figures = not shape.is_worded and (is_drawing or shape.has(Sign.OPTIMUM))
    if not has_a_template or not shape.slots or is_only_figures:
        return False
    is_off_board = all(isinstance(value, int) and value > layout.tower_count for value in statement.values)
    is_a_result = is_off_board and _RESULT.match(shape.sketch)
    has_only_words = shape in layout.readable and not statement.is_suspect  # Such as "a" and "start".
    if is_a_result or has_only_words or _FIGURES_AND_WORDS.fullmatch(shape.sketch):
        return False
    return shape.likeness(layout.main) >= (_NEARLY_WITH_ONE_VALUE if len(shape.slots) == 1 else NEARLY)


def _holds_a_bare_move(layout: Layout, statement: Statement) -> bool:
    """Two towers side by side, with at most a label and a remark: "Step 8: 3 1 done"."""
    sketch, slots, main = statement.shape.sketch, statement.shape.slots, layout.main
    is_the_next_step = statement.shape.unknown_words == 1 and _has_the_next_step(layout, statement)
    is_of_a_move = is_the_next_step or statement.shape.has(Sign.DISK, Sign.DISK_NOUN, Sign.VERB)
    is_labelled = not main.is_worded and re.fullmatch(f"w9{re.escape(main.sketch)}[^9AD]*", sketch)
    has_a_move = is_labelled or (is_one_move(sketch) and not JOINED.search(sketch))
    is_a_position = layout.is_illustrated or _TOWERS_DESCRIBED.fullmatch(sketch)
    if not has_a_move or is_a_position or (main.is_worded and not is_of_a_move):
        return False
    names = [str(value) for value, slot in zip(statement.values, slots, strict=False) if slot in "9A"]
    if sketch.count("w") > 4 or (names == ["3", "2", "1"] and "S" not in sketch):
        return False
    return not any(name in ARTICLES or _SEVERAL_DIGITS.fullmatch(name) for name in names[-2:])


def _has_an_unknown_name(layout: Layout, statement: Statement) -> bool:
    """Such as "red purple", where the towers are red, green and blue."""
    if statement.shape.sketch.replace("w", "A") != layout.main.sketch or statement.shape.slots != "A":
        return False
    return len(name := str(statement.values[0])) > 1 and any(name in row for row in layout.rows[layout.main])


def _is_a_stray_word(layout: Layout, statement: Statement) -> bool:
    """Such as START, END, a typed "y" or the prompt "3>". They are parts of a move only in a log whose moves have them."""
    if statement.shape.sketch == "9>":
        return layout.repeats and layout.main.core not in ("9>9", "99", "9,9", "999", "9-9")
    if statement.shape.sketch != "A":
        return False
    if len(word := str(statement.values[0])) == 1 and (usual_number(word) or not layout.repeats):
        return False
    return not any({word, word.swapcase()} & set(row) for row in layout.rows[layout.main])


def _cause(statement: Statement, main: Shape) -> str:
    shape = statement.shape
    if statement.has_another_move:
        return MAY_BE_MORE
    if shape.slots.count("D") > 1:
        return "This names a second disk where a tower should be. Write the towers it goes from and to."
    if "0" in shape.sketch:
        return "This looks like a move, but one of its values is negative or empty."
    if shape.is_of_several:
        return "A move carries one disk, and this line speaks of several."
    if 0 < len(main.slots.strip("S")) <= len(shape.slots.strip("S")):
        return "This looks like a move, but it is not written like the others. Write it as they are, or remove it."
    return "This looks like a move, but it does not name one tower to move from and one to move to."


def _has_rows_that_are_no_moves(layout: Layout) -> bool:
    """Bare rows that each hold every disk once, or of which over a quarter could be no move."""
    rows, roles = layout.rows[layout.main], layout.readable[layout.main]
    if layout.main.sketch.strip("9AS,;:.()") or len(layout.moves) < 6:
        return False
    if all(set(row[-3:]) == {1, 2, 3} for shape in layout.roles for row in layout.rows[shape]):
        return True
    is_a_pair_a_line = len(layout.main.slots) == 2 and len(set(layout.log.lines[layout.moves[:2]])) == 2
    still = sum(count for row, count in rows.items() if row[roles.source] == row[roles.target])
    return still > 1 and 4 * (rows.total() - roles.good) > rows.total() + 1 and not is_a_pair_a_line
