"""What a log's first lines show about how all its lines are written."""

from ...positions import towers_in_use
from ...puzzle import Puzzle
from ..text import sample_of
from ..words.consoles import PROMPT_SIGN
from ..words.drawings import find_drawing
from ..words.glued import find_glued
from ..words.marks import marks_in
from ..words.names import find_names, records_of
from ..words.positions import find_whole_tower, is_a_numbered_caption
from ..words.progress import Progress, find_progress
from ..words.readouts import find_readouts
from ..words.records import find_fields
from ..words.signs import Sign, count_of
from ..words.sketch import Dialect, parse
from ..words.tidying import tidied
from ..words.tower_lines import find_tower_labels, is_a_tower
from .banners import Banners
from .call import find_call, find_keys
from .columns import find_columns, find_table_top
from .footers import Footers
from .groups import Group, find_groups
from .prompts import find_prompts
from .rows import numbers_its_rows
from .status import find_status_lines
from .stems import find_stem
from .tables import find_table
from .trace import is_a_trace, without_its_call

FIRST_LINES = 60


class Habits:
    def __init__(self, data: bytes, puzzle: Puzzle, hash_starts_a_move: bool) -> None:
        tower_count = puzzle.rules.tower_count
        sample = sample_of(data)
        start = tidied(sample.text, hash_starts_a_move)
        self.marks, lines = marks_in(start), start.split("\n")[:FIRST_LINES]
        self._tower_labels = find_tower_labels(lines, puzzle.disks, tower_count, len(lines) == FIRST_LINES)
        # From another start, one move such as [1, 2, 3] may be the whole solution.
        starts_whole = len(towers_in_use(puzzle.start)) == 1
        self._whole_tower = find_whole_tower(lines, puzzle.disks) if starts_whole else None
        drawing = find_drawing(lines, puzzle.disks, tower_count)
        plain = drawing.blanked_in(start) if drawing else start
        self._columns = find_columns(plain.split("\n")[:FIRST_LINES], tower_count)
        self._is_a_trace = is_a_trace(lines)
        undrawn = [self.move_in(line) or line for line in lines if not is_a_tower(line, self._tower_labels)]
        progress = _find_progress(undrawn, puzzle)
        readouts = find_readouts(lines, max(tower_count, puzzle.disks))
        fields = find_fields(plain)
        unnamed = Dialect(tower_count, fields=fields, drawing=drawing, progress=progress, readouts=readouts)
        self.dialect = _find_dialect(undrawn, unnamed)
        self._call = find_call(undrawn, puzzle.disks, self.dialect) if starts_whole else None
        self._keys = find_keys(lines, self.dialect)
        self._banners = Banners(lines, tower_count)
        self._status = find_status_lines(lines, self.dialect)
        self.groups = self._find_groups(lines, puzzle.disks)
        self.table = find_table(lines, sample.first_line, self.dialect)
        has_a_table = self._columns or self.table
        self._table_top = find_table_top(lines, puzzle.disks, tower_count) if has_a_table else set()
        # A table's header explains its rows, so the rest are for other logs.
        lines = [] if self.table else lines
        self.prompts = find_prompts(lines, self.dialect)
        self.footers = Footers(lines, self.dialect)
        self.stem = find_stem(lines, self.dialect)

    def _find_groups(self, lines: list[str], disks: int) -> dict[str, Group]:
        if len(lines) >= FIRST_LINES:
            return {}  # A later line may hold the solution.
        # As the coding gets them: parted at the marks, and without the "//" of a last comment.
        # A list's mark stays in its line, since "Last three moves: [" may be a label.
        text = self.marks.sub(lambda mark: mark["list"] or "\n", "\n".join(lines).removesuffix("//"))
        return find_groups(text.split("\n"), disks, self.dialect)

    def move_in(self, line: str) -> str | None:
        """A table's row or a trace's line, with the rest blanked."""
        if self._columns:
            return self._columns.move_in(line)
        return without_its_call(line) if self._is_a_trace else None

    def is_a_display(self, text: str) -> bool:
        """A game's status line, or the caption of its drawing."""
        is_a_status = self._status and self._status.fullmatch(text)
        return bool(is_a_status) or is_a_numbered_caption(text, self.dialect.tower_count)

    def is_drawn(self, text: str) -> bool:
        """It is a position, one tower of it, a key to the towers or a table's top, and nothing else."""
        if text in self._keys or text in self._table_top or is_a_tower(text, self._tower_labels):
            return True
        drawing = self.dialect.drawing
        return bool(drawing and drawing.blanked_in(text).isspace())

    def is_a_heading(self, text: str) -> bool:
        """A banner, or the puzzle as its call or its whole tower. A sure position has no values left."""
        if text == self._call or text in self._banners:
            return True
        is_whole = self._whole_tower and self._whole_tower.fullmatch(text.strip())
        return bool(is_whole) and "9" in parse(text, self.dialect)[1]


def _find_progress(lines: list[str], puzzle: Puzzle) -> Progress | None:
    usual = Dialect(puzzle.rules.tower_count)

    def may_be_a_move(text: str) -> bool:
        """Two numbers or towers will do, since the words may be of any language."""
        return count_of(parse(text, usual)[1], Sign.NUMBER, Sign.NAME) >= 2

    return find_progress(lines, max(usual.tower_count, puzzle.disks) + 1, may_be_a_move)


def _find_dialect(lines: list[str], dialect: Dialect) -> Dialect:
    blanked = {line: dialect.without_noise(line) for line in set(lines)}
    plain = [blanked[line] for line in lines]
    records = records_of(plain)
    glued = find_glued({token.text for _, tokens in records for token in tokens if token.sign == "w"})
    dialect = dialect._replace(names=find_names(records, dialect.tower_count), glued=glued)
    printed = [line for line in plain if PROMPT_SIGN not in line]
    return dialect._replace(has_rows=numbers_its_rows(printed, dialect))
