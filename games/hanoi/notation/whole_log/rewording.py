"""A reply is not printed from one template. Lines in slightly other words may still be read as the template is."""

from collections import Counter

from ..lines.roles import Roles
from ..lines.shapes import VALUE, Shape
from ..lines.statements import Statements

_FIRST_LINES = 100
_MOST_WORDINGS = 8
_FEWEST_WORDS = 3  # One more word may turn "de A a C" into the task.


def find_reworded(log: Statements, main: Shape, known: dict[Shape, Roles]) -> dict[Shape, Roles]:
    """One line in other words may be a plan. So it must keep all the words of another, or be one of many."""
    roles = known[main]
    alike = {shape for shape in log.shapes() if _is_alike(shape, main, roles)}
    if alike <= {main}:
        return {}
    first_lines = log.at(log.where(lambda s: s.shape in alike)[:_FIRST_LINES])
    usual = {main, *dict(Counter(line.shape for line in first_lines).most_common(_MOST_WORDINGS))}
    moves = {shape for shape in alike if shape in known or any(_adds_to(other, shape) for other in usual)}
    first, last = log.where(lambda s: s.shape == main or s.shape in moves)[[0, -1]]
    if _words_vary(between := log.at(slice(first, last + 1)), main):
        moves |= between.shapes() & alike
    return {shape: roles for shape in moves if roles[:2] != known.get(shape, ())[:2]}


def _words_vary(log: Statements, main: Shape) -> bool:
    """In a third or more of the lines that have the template's slots."""
    lines = log.at(log.where(lambda s: s.shape.slots == main.slots))
    return 3 * len(lines.where(lambda s: s.shape != main)) >= len(lines)


def _is_alike(shape: Shape, main: Shape, roles: Roles) -> bool:
    """Whether only words differ that say nothing of the route."""
    is_remark = shape.is_label or shape.is_title or shape.is_of_several or "0" in shape.sketch
    if is_remark or main.bullet not in ("", shape.bullet) or shape.slots != main.slots:
        return False
    first, last = sorted((roles.source, roles.target))
    ours, theirs = VALUE.split(main.text), VALUE.split(shape.text)  # The words round the slots.
    return ours[first:last] == theirs[first:last]


def _adds_to(usual: Shape, shape: Shape) -> bool:
    """An item of a list may add a few words: "7. Por último, mueve …"."""
    if not usual.bullet or shape.sketch.count(":") > usual.sketch.count(":"):
        return False
    own = usual.sketch.removeprefix(usual.bullet).count("w")
    added = shape.sketch.count("w") - usual.sketch.count("w")
    ours, theirs = usual.words_after_bullet, shape.text.split()
    # They stand round the verb. Later ones may change the move, as "nicht" does.
    keeps_its_words = set(ours) <= set(theirs) and theirs[2 - len(ours) :] == ours[2:]
    return own >= _FEWEST_WORDS and 0 < added < own and keeps_its_words
