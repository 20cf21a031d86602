"""What one line, or one bracketed record, says."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .items import VALUES, Item, itemize
from .tokens import PLACES, SIDES, Kind, Token, tokenize

_HALF = "This looks like a move, but it does not name both of its towers."
_EXTRA = "This looks like a move, but it holds more numbers or towers than a move has."
_OF_TITLES = {Kind.TITLE, Kind.PLURAL, Kind.AIM, Kind.TOTAL}
_NO_VALUE = {"null", "none", "nan", "infinity", "undefined"}  # What a program writes where a tower should be.
_COLUMNS = {Kind.FROM: "from", Kind.TO: "to", Kind.DISK: "disk"}


class WrittenMove(NamedTuple):
    source: Token
    target: Token
    disk: int | None = None
    lead: int | None = None  # A number before the towers: a disk, unless these count the moves.


class Statement(NamedTuple):
    moves: tuple[WrittenMove, ...] = ()
    total: int | None = None
    is_lone_count: bool = False
    fault: str | None = None
    may_be_title: bool = False  # The fault is forgiven before the first move.


class Table(NamedTuple):
    delimiter: str | None
    columns: list[str]


def read_statement(text: str, tower_count: int) -> Statement:
    tokens = _with_letter_pairs(_with_on_as_to(tokenize(text)), tower_count)
    kinds = {token.kind for token in tokens}
    items = itemize(tokens)
    values = [item for item in items if item.part not in ("comma", "aside", "quantity", "dangling")]
    parts = {item.part for item in items}
    is_marked = bool(parts & {"from", "to", "back"})
    is_prose = bool(kinds & {Kind.WORD, *_OF_TITLES})

    if (is_marked or len(values) > 1) and _speaks_of_several(tokens):
        return _remark(tokens)
    if not is_marked and not values and "quantity" in parts and Kind.TOTAL in kinds:
        values = [item for item in items[-1:] if item.part == "aside"]  # "Total moves for 3 disks: 7"
    if not is_marked and len(values) <= 1:
        return _aside(tokens, values, is_prose, "dangling" in parts)
    if not is_marked and Kind.WORD in kinds and not _is_call(tokens, values):
        is_garbled = "disk" in parts or all(token.kind in VALUES for token in tokens[-2:])
        may_be_title = not is_garbled or bool(kinds & _OF_TITLES)
        return Statement(
            fault="This looks like a move, but its words are not understood.", may_be_title=may_be_title
        )
    moves: list[WrittenMove] = []
    try:
        moves.extend(_marked_moves(items) if is_marked or "dangling" in parts else _bare_moves(items))
    except ValueError as error:
        return Statement(tuple(moves), fault=str(error), may_be_title=bool(kinds & _OF_TITLES) and not moves)
    if Kind.TITLE in kinds and len(moves) == 1 and tokens[0].kind is not Kind.VERB and Kind.FROM in kinds:
        return Statement(fault="This reads as a title, not as a move.", may_be_title=True)
    if tower_count != 3 and any(tower.kind is Kind.PLACE for move in moves for tower in move[:2]):
        return Statement(
            fault="Names such as left or spare need a three-tower board. Use numbers or letters."
        )
    return Statement(tuple(moves))


def read_header(text: str) -> Table | None:
    """The columns of a CSV, TSV or Markdown table, if this line names them."""
    delimiter = next((sign for sign in "\t|;," if sign in text), None)
    columns = []
    for cell in _cells(text, delimiter):
        tokens = tokenize(cell)
        if any(token.kind in (Kind.NUMBER, Kind.LETTER) or token.text in SIDES for token in tokens):
            return None
        names = [_COLUMNS.get(t.kind) or {1: "from", 3: "to"}.get(PLACES.get(t.text, 0)) for t in tokens]
        columns.append(next(filter(None, names), ""))
    is_sentence = re.search(r"[->→{]", text) or (delimiter is None and re.search(r"(?i)from .* to .", text))
    is_header = columns.count("from") == columns.count("to") == 1 and not is_sentence
    return Table(delimiter, columns) if is_header else None


def read_row(text: str, table: Table, tower_count: int) -> Statement:
    row = dict(zip(table.columns, _cells(text, table.delimiter), strict=False))
    cells = {
        name: [t for t in tokenize(row.get(name, "")) if t.kind in VALUES] for name in ("from", "to", "disk")
    }
    if len(cells["from"]) == len(cells["to"]) == 1 and not re.search(r"-\d", row["from"] + row["to"]):
        disk = f"disk {cells['disk'][0].text} " if cells["disk"] else ""
        return read_statement(f"{disk}from {cells['from'][0].text} to {cells['to'][0].text}", tower_count)
    statement = read_statement(text, tower_count)
    is_row = (
        table.delimiter and "from" in row and "to" in row and any(cells.values()) and statement.total is None
    )
    return Statement(fault=_HALF) if statement.moves or statement.fault or is_row else statement


def _cells(text: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return text.split()
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [text]


def _with_on_as_to(tokens: list[Token]) -> list[Token]:
    """As in "take disk 1 from A and put it on C"."""
    kinds = {token.kind for token in tokens}
    if Kind.FROM not in kinds or kinds & {Kind.TO, Kind.ARROW}:
        return tokens
    return [token._replace(kind=Kind.TO) if token.text == "on" else token for token in tokens]


def _with_letter_pairs(tokens: list[Token], tower_count: int) -> list[Token]:
    """Split "AC" in two, where the statement has no other words that would make it prose."""
    words = [token.text for token in tokens if token.kind is Kind.WORD]
    last = chr(ord("a") + tower_count - 1)
    if not words or not all(len(word) == 2 and word.isascii() and min(word) <= last for word in words):
        return tokens
    if any(token.kind in (Kind.FROM, Kind.TO, Kind.TITLE, Kind.PLURAL) for token in tokens):
        return tokens
    split = []
    for token in tokens:
        if token.kind is Kind.WORD:
            split += [Token(Kind.LETTER, c, token.at, token.end, ord(c) - ord("a") + 1) for c in token.text]
        else:
            split.append(token)
    return split if len(words) > 1 or len(tokens) < 5 else tokens


def _speaks_of_several(tokens: list[Token]) -> bool:
    """ "All 3 disks moved from A to C" is about the whole puzzle. "For 3 disks: A to C" only labels a move."""
    if sum(token.kind in (Kind.TO, Kind.ARROW, Kind.DASH) for token in tokens) > 2:
        return False
    plurals = [
        index for index, token in enumerate(tokens) if token.kind is Kind.PLURAL and token.text[0] == "d"
    ]
    return any(index + 2 >= len(tokens) or tokens[index + 1].kind is not Kind.COLON for index in plurals)


def _remark(tokens: list[Token]) -> Statement:
    kinds = {token.kind for token in tokens}
    if tokens[0].kind is Kind.VERB or Kind.DISK in kinds or Kind.ARROW in kinds:
        return Statement(fault="A move carries one disk, and this line speaks of several.", may_be_title=True)
    totals = [n.value for n, word in pairwise(tokens) if (n.kind, word.kind) == (Kind.NUMBER, Kind.TOTAL)]
    return Statement(total=totals[0] if totals and Kind.AIM not in kinds else None)


def _is_call(tokens: list[Token], values: list[Item]) -> bool:
    """Unknown words only label the list, as in `answer = [1, 3]`."""
    label = [token for token in tokens if token.at < values[0].token.at]
    unknown = [token for token in tokens if token.kind is Kind.WORD]
    return bool(label) and label[-1].kind is Kind.COLON and unknown[-1].at < label[-1].at


def _aside(tokens: list[Token], values: list[Item], is_prose: bool, dangles: bool) -> Statement:
    """A statement with one value at most: a count, a remark, or a broken move."""
    kinds = {token.kind for token in tokens}
    keys = {before.kind for before, token in pairwise(tokens) if token.kind is Kind.COLON}
    if keys >= {Kind.FROM, Kind.TO}:
        return Statement(fault=_HALF)
    if not values:
        is_order = Kind.DISK in kinds and tokens[0].kind is Kind.VERB
        return Statement(fault=_HALF, may_be_title=True) if is_order else Statement()
    part, value = values[0]
    if value.kind is Kind.NUMBER and Kind.TOTAL in kinds and part != "disk":
        return Statement() if kinds & {Kind.AIM, Kind.DISK, Kind.TOWER} else Statement(total=value.value)
    if part == "step" or (value.kind is Kind.PLACE and value.text not in SIDES and not dangles):
        return Statement()
    words = {token.text for token in tokens if token.kind in (Kind.WORD, *_OF_TITLES)}
    if words and words <= _NO_VALUE and Kind.COLON not in kinds:
        return Statement(fault=_HALF)
    if is_prose:
        is_order = part == "disk" or (tokens[0].kind is Kind.VERB and Kind.PLURAL not in kinds)
        is_cut = any(token.kind in (Kind.ARROW, Kind.DASH) and token.at == value.end for token in tokens)
        return (
            Statement(fault=_HALF, may_be_title=bool(kinds & _OF_TITLES))
            if is_order or is_cut
            else Statement()
        )
    if value.kind is Kind.NUMBER and kinds <= {Kind.NUMBER, Kind.STOP, Kind.COMMA}:
        return Statement(total=value.value, is_lone_count=True)
    if value.kind is Kind.NUMBER and Kind.VERB in kinds and not dangles and Kind.DISK not in kinds:
        return Statement(total=1) if tokens[-1].kind is Kind.VERB else Statement(fault=_HALF)
    return Statement(fault=_HALF)


def _marked_moves(items: list[Item]) -> Iterator[WrittenMove]:
    """Moves whose towers are marked by words or arrows, in any order."""
    items = [item for item in items if item.part not in ("comma", "aside", "step")]
    says_from = any(item.part == "from" for item in items)
    first_mark = next(item for item in items if item.part in ("from", "to", "back", "dangling"))
    first_disk = next((item for item in items if item.part == "disk"), first_mark)
    disk_comes_last = first_disk.token.at > first_mark.token.at
    found: dict[str, Token] = {}
    loose: list[Token] = []
    for index, (part, token) in enumerate(items):
        if part == "dangling":
            if token.kind is Kind.TO and not found and not loose:
                continue  # "Steps to take: 1-3"
            raise ValueError(_HALF)
        if part in ("bare", "tower"):
            loose.append(token)
            continue
        if part == "back" and loose:
            found["to"], part = loose.pop(), "from"
        elif part == "to" and "from" not in found and loose and not _from_follows(items, index, says_from):
            found["from"] = loose.pop()
        if part in found:
            raise ValueError(_HALF)
        found[part] = token
        awaits_disk = disk_comes_last and "disk" not in found and index + 1 < len(items)
        if "from" in found and "to" in found and not (awaits_disk and items[index + 1].part == "disk"):
            yield _move(loose, found["from"], found["to"], found.get("disk"))
            found, loose = {}, []
    if found or loose:
        raise ValueError(_HALF)


def _from_follows(items: list[Item], index: int, says_from: bool) -> bool:
    return says_from and index + 1 < len(items) and items[index + 1].part == "from"


def _bare_moves(items: list[Item]) -> Iterator[WrittenMove]:
    """Moves told by position alone: pairs, triples, or one flat list."""
    groups: list[list[Item]] = [[]]
    for item in items:
        if item.part == "comma":
            groups.append([])
        elif item.part in ("bare", "tower", "disk"):
            groups[-1].append(item)
    groups = [group for group in groups if group]
    if sum(len(group) == 1 for group in groups) > 1 or (len(groups) == 2 and len(groups[0]) == 1):
        groups = [[item for group in groups for item in group]]  # The commas part towers, not moves.
    for group in groups:
        yield from _group_moves(group)


def _group_moves(group: list[Item]) -> Iterator[WrittenMove]:
    is_lettered = any(item.token.kind is not Kind.NUMBER for item in group)
    disk = None
    loose: list[Token] = []
    towers: list[Token] = []
    for index, (part, token) in enumerate(group):
        is_lead = token.kind is Kind.NUMBER if is_lettered else len(group) == 3 and index == 0
        if part == "disk":
            disk = token
        elif is_lead and part == "bare" and not towers and (is_lettered or group[-1].part != "disk"):
            loose.append(token)
        elif is_lead and part == "bare" and is_lettered:
            raise ValueError(_EXTRA)
        else:
            towers.append(token)
        if len(towers) == 2 and not (disk is None and group[-1].part == "disk" and index == len(group) - 2):
            yield _move(loose, towers[0], towers[1], disk)
            disk, loose, towers = None, [], []
    if disk or loose or towers:
        raise ValueError(_HALF)


def _move(loose: list[Token], source: Token, target: Token, disk: Token | None) -> WrittenMove:
    """`loose` holds the numbers before a move: a step, a disk, or both."""
    if len(loose) > (1 if disk else 2) or any(token.kind is not Kind.NUMBER for token in loose):
        raise ValueError(_EXTRA)
    if disk or len(loose) == 2:
        return WrittenMove(source, target, disk=(disk or loose[1]).value)
    return WrittenMove(source, target, lead=loose[0].value if loose else None)
