"""Names and ids as people type and paste them."""

import re
import unicodedata

# Control characters, and the unseen ones that come with pasted text. Joiners stay: some scripts need them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def id_key(student_id: str) -> str:
    """Equal for ids that differ only in case, or in the leading zeros that a spreadsheet drops."""
    return student_id.casefold().lstrip("0") or student_id[:1]
