"""Codes that people read off a screen and type."""

import re
import secrets

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that a class could misread on a projector.
EVENT_LENGTH = 7  # One longer than a room's, so that one box takes either.


def new_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def as_stored(typed: str) -> str:
    """Empty where it can't be a code."""
    return typed.upper() if re.fullmatch(r"[A-Za-z0-9]{1,8}", typed) else ""
