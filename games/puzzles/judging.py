"""Judging a log as it was sent. Workers run this, so nothing here may need Django."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw

from games.hanoi import Puzzle, Verdict, verify

_LONGEST_SETTING = 2**20
_PIECE = re.compile(rb".{1,1000000}[^,]*", re.DOTALL)  # It ends before a comma, so never inside an escape.
_ESCAPE = re.compile(rb"\\u([0-9a-fA-F]{4})")


class _Body(msgspec.Struct):
    """Each value is left as its bytes: millions of moves as Python lists would take gigabytes."""

    log: Raw = Raw()
    moves: Raw = Raw()
    puzzle: Raw = Raw()
    config: Raw = Raw()
    tower_base: Raw = Raw()
    disk_base: Raw = Raw()


def judge(
    puzzle: Puzzle, log: bytes | Path, is_json: bool, tower_base: int | None, disk_base: int | None
) -> Verdict:
    """With `is_json` the log may be wrapped as {"log": …} or {"moves": […]}, beside the two bases."""
    data = log.read_bytes() if isinstance(log, Path) else log
    bases: list[Any] = [tower_base, disk_base]
    if is_json:
        data, bases = _unwrapped(data, bases)
    if any(base not in (None, 0, 1) for base in bases):
        return Verdict("unreadable", "`tower_base` and `disk_base` are 0 or 1.")
    tower_base, disk_base = (None if base is None else int(base) for base in bases)
    return verify(puzzle, data, tower_base=tower_base, disk_base=disk_base)


def puzzle_in(data: bytes) -> Any:
    """What a JSON body gives as its puzzle, or None."""
    body = _read(data)
    return _setting(body.puzzle or body.config) if body.puzzle or body.config else None


def _unwrapped(data: bytes, bases: list[Any]) -> tuple[bytes, list[Any]]:
    body = _read(data)
    given = (body.tower_base, body.disk_base)
    bases = [_setting(raw) if raw else base for raw, base in zip(given, bases, strict=True)]
    log = bytes(body.log or body.moves)
    if log.startswith(b'"'):
        return json.loads(_unmasked(log)).encode(errors="replace"), bases
    return _plain_list(log) if log.startswith(b"[") else data, bases


def _read(data: bytes) -> _Body:
    """A bare string is a log. Anything else but an object comes back empty, and the log reader gets it whole."""
    try:
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        value = msgspec.json.decode(_masked(data), type=Raw)
        return (
            _Body(log=value) if memoryview(value)[0] == ord('"') else msgspec.json.decode(value, type=_Body)
        )
    except (ValueError, RecursionError):
        return _Body()


def _setting(raw: Raw) -> Any:
    """A value that is too large or too deep to be meant comes back as a list, which no setting is."""
    try:
        return json.loads(_unmasked(bytes(raw))) if len(raw) <= _LONGEST_SETTING else []
    except (ValueError, RecursionError):
        return []


def _masked(data: bytes) -> bytes:
    """msgspec refuses a whole body over one escape of half a character, so they pass it in disguise."""
    return data.replace(rb"\ud", rb"\bud").replace(rb"\uD", rb"\buD")


def _unmasked(data: bytes) -> bytes:
    return data.replace(rb"\bud", rb"\ud").replace(rb"\buD", rb"\uD")


def _plain_list(text: bytes) -> bytes:
    """On one line and with its escapes spelt out: some encoders write `>` as one."""

    def character(escape: re.Match[bytes]) -> bytes:
        return chr(int(escape[1], 16)).encode(errors="replace")

    line = _unmasked(msgspec.json.format(text, indent=-1))
    return b"".join(_ESCAPE.sub(character, piece[0]) for piece in _PIECE.finditer(line))
