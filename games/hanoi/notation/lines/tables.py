"""CSV, TSV and Markdown tables whose header says which column is which."""

import csv
import re
from typing import NamedTuple

from ..text import UnreadableLog, quoted
from ..words.records import roles_of
from ..words.signs import Sign, count_of
from ..words.sketch import Dialect, parse
from ..words.tokens import sketch_of, tokenize

_COLUMNS = {"F": "from", "l": "from", "T": "to", "r": "to", "K": "disk"}
# Anchored, or a long line would take cubic time.
_PROSE = re.compile("^[^w]*+w[^w]*+w.*T|^[^A]*+A.*[lr]")  # "What it leads to", "A is the start"
_NO_HEADER = re.compile(r"[-–—\d>→⟶⇒{=]|\w\(.*,.*\)|\? [A-Z]\b|^\s*for .* in ")  # A move, an answer, or code.
_TOWER_COLUMNS = re.compile(r"\b([A-Z][a-z]+) 1\W+\1 2\W+\1 3\W*$")  # Peg 1, Peg 2, Peg 3
_SENTENCE = re.compile("A | F.+[TO]. | [lmr]T", re.VERBOSE)  # Of words with no delimiter: "left to right".
_MOVE_IN_CELLS = re.compile("([FT][:t]*[Almr]t?){2}")  # from,left,to,right
_NAMES_A_TOWER = re.compile("[FT][:t]*[Alm]|T[:t]*r")  # Of a cell: "From: peg A"
_HALF_A_TABLE = re.compile(  # "step,disk,from", and a bare row.
    r"""^( [|"\ ]* (?: (?:step|(?:time|move)(?=\W+dis)|dis[kc]) ["\ ]* [\t|;,] ["\ ]* )+ (?:from|to|source|target) [|"\ ]* )
    \n\W* \d[\d:.]* (?: ["\ ]* [\t|;,] ["\ ]* \w )+ [|"\ ]* $""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_HAS_TEXT = re.compile(r"(?<!\\)\b\w")  # Not "---" or "\hline".
_SAYS_FROM = re.compile("(?i)from|frm")
_LABELLED_HEADER = re.compile(r": \[?\w")  # Format: from, to
_NUMBER_OF_DISKS = re.compile(r"(?i)\W*disks:")
_TOTAL = re.compile("(?i)total|count")
_ROW_OF_TOTALS = re.compile(r"(?i)\W*totals?[:*\" ]*[\t|;,]")
_NEGATIVE = re.compile(r"-\d")
_EXPLAINS_ITSELF = re.compile("F:?[9A]|A>A")  # from A; A -> C
_TWO_VALUES = re.compile("[9A][^w]*[9A]")
_MORE_THAN_TWO_COLUMNS = re.compile("[Ks]|[lmr].*[lmr].*[lmr]|,.*,")  # A disk, a step or any third.
_BARE_ROW = re.compile("[-9A,;:]*")
_SIDE = re.compile(r"(?i)\b(left|right)\b")
BROKEN_ROW = "from: none, to: none"


class Table(NamedTuple):
    delimiter: str | None
    columns: list[str]  # from, to, disk, or nothing.
    header: str

    def row(self, line: str) -> dict[str, str]:
        cells = _cells(line, self.delimiter)
        is_indexed = not self.delimiter and len(cells) == len(self.columns) + 1  # As R and pandas print.
        return dict(zip(self.columns, cells[is_indexed:], strict=False))

    def sentence(self, line: str, names: frozenset[str]) -> str | None:
        """A row as "disk 1 from A to C", which a missing tower leaves broken. None for any other line."""
        if line == self.header:
            return ""
        if _NUMBER_OF_DISKS.match(line):
            return None
        row = self.row(line)
        source, target, disk = (
            [token.text for token in tokenize(row.get(column, ""), names) if token.sign in "9Almrn"]
            for column in ("from", "to", "disk")
        )
        if len(source) == len(target) == 1 and not _NEGATIVE.search(row["from"] + row["to"]):
            move = f"{f'disk {disk[0]}' if disk else ''} from {source[0]} to {target[0]}"
            return "" if _ROW_OF_TOTALS.match(line) else move
        is_row = self.delimiter and "from" in row and "to" in row and (source or target or disk)
        return BROKEN_ROW if is_row and not _TOTAL.search(line) else None


def find_table(lines: list[str], first_line: int, dialect: Dialect) -> Table | None:
    if half := _HALF_A_TABLE.search(text := "\n".join(lines)):
        cause = f"“{quoted(half[1])}”. A table needs both a from column and a to column."
        raise UnreadableLog(cause, first_line + text.count("\n", 0, half.start()))
    lines = list(filter(_HAS_TEXT.search, lines))
    for at, line in enumerate(lines):
        table = _table_under(line, dialect.names)
        if not table or not _are_its_rows(table, lines[at + 1 : at + 4], dialect):
            continue
        if _SAYS_FROM.search(line) or not _is_among_moves(lines, at, dialect):
            return table
    return None


def _are_its_rows(table: Table, lines: list[str], dialect: Dialect) -> bool:
    """A whole list on one line is no row, and nor is a move that explains itself."""
    rows = [line for line in lines if table.sentence(line, dialect.names) not in (None, BROKEN_ROW)]
    if not rows:
        return bool(lines) and all(_lacks_only_a_tower(table, line) for line in lines)
    unnamed = 0 if _LABELLED_HEADER.search(table.header) else 3  # It is a header only if the rows agree.
    is_too_wide = sum(map(bool, _cells(rows[0], table.delimiter))) > len(table.columns) + unnamed
    row = table.row(lines[0])
    ends = f"{row['from']} {row['to']}" if table.delimiter and "from" in row and "to" in row else lines[0]
    explains_itself = table.delimiter != "|" and _EXPLAINS_ITSELF.search(sketch_of(tokenize(ends)))
    return not (is_too_wide or explains_itself)


def _lacks_only_a_tower(table: Table, line: str) -> bool:
    """As each row does where a whole column is empty."""
    cells = _cells(line, table.delimiter)
    ends = (cells[table.columns.index(end)].strip() for end in ("from", "to"))
    return len(cells) == len(table.columns) and sorted(map(len, ends)) == [0, 1]


def _table_under(header: str, names: frozenset[str]) -> Table | None:
    if _NO_HEADER.search(_TOWER_COLUMNS.sub("", header)):
        return None
    delimiter = next((sign for sign in "\t|;," if sign in header.strip()), None)
    names = frozenset() if delimiter else names  # "fromPole toPole" is a move, where those are the towers.
    texts = _cells(header, delimiter)
    cells = [sketch_of(tokenize(text, names)) for text in texts]
    is_a_move = any(map(_NAMES_A_TOWER.search, cells)) if delimiter else _SENTENCE.search("".join(cells))
    if is_a_move or _MOVE_IN_CELLS.search("".join(cells)):
        return None
    cells = ["" if _PROSE.search(cell) else cell for cell in cells]
    exact = roles_of(texts) if delimiter else {}
    loose = {sign: role for sign, role in _COLUMNS.items() if role not in exact.values()}
    columns = [
        exact.get(text) or next((loose[sign] for sign in cell if sign in loose), "")
        for text, cell in zip(texts, cells, strict=True)
    ]
    return Table(delimiter, columns, header) if columns.count("from") == columns.count("to") == 1 else None


def _is_among_moves(lines: list[str], at: int, dialect: Dialect) -> bool:
    """Then "source target" is one of them."""
    header, *rows = (sketch_of(tokenize(line)) for line in lines[at:])
    uses_other_names = not _SIDE.search(lines[at]) and _SIDE.search(lines[at + 1])
    roles = (count_of(row, Sign.LEFT, Sign.MIDDLE, Sign.RIGHT) for row in rows if Sign.NUMBER not in row)
    if not uses_other_names and max(roles, default=0) > 1:
        return True
    is_after_one = any(_TWO_VALUES.search(parse(line, dialect)[1]) for line in lines[:at])
    has_more_cells = _MORE_THAN_TWO_COLUMNS.search(header) or sum(map(lines[at].strip().count, "|\t")) > 1
    return not has_more_cells and (is_after_one or not _BARE_ROW.fullmatch(rows[0]))


def _cells(line: str, delimiter: str | None) -> list[str]:
    if not delimiter:
        return line.split()
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
