"""Tokens to items: each value in a statement, with the part that the words around it give it."""

from typing import NamedTuple

from .tokens import Kind, Token

VALUES = (Kind.NUMBER, Kind.LETTER, Kind.PLACE)
_MARKS = {
    Kind.FROM: "from",
    Kind.TO: "to",
    Kind.ARROW: "to",
    Kind.DASH: "to",
    Kind.BACK_ARROW: "back",
    Kind.VIA: "aside",
    Kind.DISK: "disk",
    Kind.STEP: "step",
    Kind.TOWER: "tower",
}
_ROLE_MARKS = {1: "from", 2: "aside", 3: "to"}
_GLUE = (Kind.COLON, Kind.TOWER, Kind.FILLER)


class Item(NamedTuple):
    part: str  # from, to, back, disk, step, tower, bare, quantity, aside, comma; or dangling, for a mark with no value.
    token: Token


def itemize(tokens: list[Token]) -> list[Item]:
    items: list[Item] = []
    mark: Item | None = None

    def kind_at(index: int) -> Kind | None:
        return tokens[index].kind if 0 <= index < len(tokens) else None

    def drop_mark() -> None:
        if mark and mark.part in ("from", "to", "back") and mark.token.kind is not Kind.PLACE:
            items.append(Item("dangling", mark.token))

    for index, token in enumerate(tokens):
        kind, following = token.kind, kind_at(index + 1)
        if kind is Kind.LETTER and _is_a_word(token, following, mark):
            kind = Kind.WORD
        if kind is Kind.PLACE and _names_next_value(tokens, index, mark):
            mark = mark if mark and mark.part in ("from", "to") else Item(_ROLE_MARKS[token.value], token)
        elif kind in VALUES:
            part = mark.part if mark else "bare"
            if kind is Kind.NUMBER and part in ("bare", "aside") and following is Kind.PLURAL:
                part = "quantity"
            elif kind is Kind.NUMBER and part == "bare" and _counts_disks(tokens, index):
                part = "aside"
            elif kind is Kind.NUMBER and part == "bare" and _is_label(tokens, index, items):
                part = "step"
            elif kind is not Kind.NUMBER and part in ("disk", "step"):
                part = "bare"
            items.append(Item(part, token))
            mark = None
        elif kind in (Kind.DASH, Kind.ARROW) and (mark or not _joins_towers(tokens, index, items)):
            continue
        elif kind is Kind.TOWER:
            mark = mark if mark and mark.part != "disk" else Item("tower", token)
        elif kind in _MARKS:
            if not (mark and mark.part == _MARKS[kind]):
                drop_mark()
            mark = Item(_MARKS[kind], token)
        elif kind is Kind.COMMA:
            drop_mark()
            mark = None
            items.append(Item("comma", token))
        elif kind in (Kind.WORD, Kind.PLURAL) and following is Kind.COLON and _is_setting(tokens, index):
            mark = mark if mark and mark.part in ("from", "to") else Item("aside", token)
        elif kind is Kind.VERB and following is Kind.COLON and _is_setting(tokens, index):
            mark = Item("step", token)
        elif mark and mark.part in ("disk", "tower") and kind not in (Kind.COLON, Kind.FILLER):
            mark = None
    drop_mark()
    return items


def _is_a_word(token: Token, following: Kind | None, mark: Item | None) -> bool:
    """The article in "a disk", the pronoun, and the name in "n = 3"."""
    if mark:
        return False
    if token.text in ("a", "i"):
        return following in (Kind.DISK, Kind.WORD, Kind.TITLE) or (token.text, following) == ("i", Kind.VERB)
    return token.text == "n" and following is Kind.COLON


def _names_next_value(tokens: list[Token], index: int, mark: Item | None) -> bool:
    """In "source: A" and "to destination peg C" the role is a label, not the tower."""
    after = next((token for token in tokens[index + 1 : index + 5] if token.kind not in _GLUE), None)
    is_label = index + 1 < len(tokens) and (mark is not None or tokens[index + 1].kind in _GLUE)
    return is_label and after is not None and after.kind in (Kind.NUMBER, Kind.LETTER)


def _counts_disks(tokens: list[Token], index: int) -> bool:
    """ "Move 1 disk from A" names no disk."""
    kinds = [token.kind for token in tokens[index + 1 : index + 3]]
    return kinds == [Kind.DISK, Kind.FROM] and tokens[index].value == 1


def _is_label(tokens: list[Token], index: int, items: list[Item]) -> bool:
    """ "3." before a move."""
    return (
        (not items or items[-1].part == "to")
        and index + 2 < len(tokens)
        and tokens[index + 1].kind is Kind.STOP
    )


def _is_setting(tokens: list[Token], index: int) -> bool:
    """A key with one value of its own, as in `"time": 120`, rather than a heading before moves."""
    after = [token.kind for token in tokens[index + 2 : index + 5]]
    if after[:1] != [Kind.NUMBER]:
        return False
    return (
        len(after) == 1 or after[1] is Kind.WORD or (after[1] is Kind.COMMA and after[-1] is not Kind.NUMBER)
    )


def _joins_towers(tokens: list[Token], index: int, items: list[Item]) -> bool:
    """Whether a dash or arrow means "to", and is not a bullet or the dash after a label."""
    after = [token.kind for token in tokens[index + 1 : index + 5] if token.kind is not Kind.TOWER]
    if not items or items[-1].part == "comma":
        return after[:1] in ([Kind.NUMBER], [Kind.LETTER]) and tokens[index].end == tokens[index + 1].at
    if items[-1].part in ("disk", "step", "quantity", "aside"):
        return False
    if after and after[0] not in VALUES:
        return items[-1].part != "to" and after[0] in (Kind.COMMA, Kind.STOP, Kind.FILLER)
    is_label = items[-1].part == "bare" and items[-1].token.kind is Kind.NUMBER
    return not (is_label and after[1:2] in ([Kind.ARROW], [Kind.DASH], [Kind.TO]) and len(items) == 1)
