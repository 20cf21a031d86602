"""From a file's bytes to UTF-8 in which each statement sits on one line."""

import codecs
import re

from ..moves import MAX_LOG_BYTES

SOFT_BREAK = b"\x0b"  # A line end inside a bracket: it counts as a line, and ends no statement.

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# "Disk #3" and a leading "#3:" are numbers, and "#REF!" is a spreadsheet's error. Any other # starts a comment.
_COMMENT = re.compile(
    rb"""(?: // | \#
        (?! ref! | n/a | div/0 | value! | name\? | num! )
        (?! (?<![^\n]\#) \d+[:.)] )
        (?! (?: (?<=[a-z]\#) | (?<=(?:peg|rod)\ \#) | (?<=(?:dis[kc]|step|move|ring|pole)\ \#) | (?<=tower\ \#) ) \d )
    ) [^\n]*""",
    re.IGNORECASE | re.VERBOSE,
)
_WRAPPED_GROUP = re.compile(
    rb"""[\[(][\w \t\r,"']*+\n[\w\s,"']*+[\])]|\{[^{}\[\]\n]{0,400}+\n[^{}\[\]]{0,400}+\}"""
)


class UnreadableLog(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def prepare(log: str | bytes) -> bytes:
    """Line numbers are kept: comments become spaces and line ends inside a bracket become soft."""
    if len(log) <= MAX_LOG_BYTES and isinstance(log, str):
        log = log.encode("utf-8", "replace")
    if isinstance(log, str) or len(log) > MAX_LOG_BYTES:
        raise UnreadableLog(f"The log is larger than the limit of {MAX_LOG_BYTES // 2**20} MiB.")
    data = _as_utf8(bytes(log)).rstrip(b"\x1a")
    if (nul := data.find(b"\0")) >= 0:
        raise UnreadableLog(
            "This is a binary file, not text. Save the moves as plain text.", line_at(data, nul)
        )
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"#" in data or b"/" in data:
        edited = bytearray(data)
        for comment in _COMMENT.finditer(data):
            edited[comment.start() : comment.end()] = b" " * (comment.end() - comment.start())
        data = bytes(edited)
    if has_brackets(data) and b"\n" in data:
        edited = bytearray(data)
        for group in _WRAPPED_GROUP.finditer(data):
            edited[group.start() : group.end()] = group[0].replace(b"\n", SOFT_BREAK)
        data = bytes(edited)
    return data


def has_brackets(data: bytes) -> bool:
    return b"[" in data or b"(" in data or b"{" in data


def line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + data.count(SOFT_BREAK, 0, offset) + 1


def _as_utf8(data: bytes) -> bytes:
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    head = data[:64]
    if encoding is None and len(head) > 3 and head.count(0) > len(head) // 3:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    if encoding is None:
        return data.removeprefix(codecs.BOM_UTF8)
    pieces = (data[i : i + 2**20] for i in range(0, len(data), 2**20))
    try:
        return b"".join(text.encode() for text in codecs.iterdecode(pieces, encoding))
    except UnicodeError:
        raise UnreadableLog(
            f"The file starts as {encoding.upper()} text, but is damaged or cut short."
        ) from None
