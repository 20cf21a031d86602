"""What a client sends is parsed here, once, into a type that a socket has declared."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar

import msgspec
from django.conf import settings

from games.common.refusals import Refused

Outgoing = dict[str, Any]
encode = json.JSONEncoder(separators=(",", ":")).encode


class Incoming(msgspec.Struct):
    """A message with no fields, and the base of those that have some. Unknown fields are ignored."""

    CODE: ClassVar[str] = "bad_message"  # For a field that is missing or of the wrong type.
    IS_STRICT: ClassVar[bool] = True  # Otherwise 1 and 0 stand for true and false.


def read_message(text: str | None, kinds: Mapping[str, type[Incoming]]) -> tuple[str, Incoming]:
    """Its `type`, and the message."""
    if text is not None and len(text) > settings.HANOI_MAX_MESSAGE_BYTES:
        raise Refused("too_large", f"A message may have {settings.HANOI_MAX_MESSAGE_BYTES} bytes at most.")
    try:
        fields = json.loads(text or "")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not isinstance(name := fields.get("type"), str):
        raise Refused("bad_message", 'A message is a JSON object with a "type".')
    kind = Incoming if name == "ping" else kinds.get(name)
    if kind is None:
        raise Refused("bad_message", f"This socket takes: {', '.join(sorted({*kinds, 'ping'}))}.")
    try:
        return name, msgspec.convert(fields, kind, strict=kind.IS_STRICT)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(kind.CODE, f"A `{name}` message is malformed: {error}.") from None
