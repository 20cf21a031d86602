"""An object may have a second list beside its moves, such as their positions or the expected answer."""

from ..text import UnreadableLog
from .reading import Reading

_ANOTHER_LIST = "This field seems to hold moves too. Leave only the list that is the answer."


def another_field(reading: Reading, legal: int) -> UnreadableLog | None:
    """If the moves before it are a solution by themselves."""
    log, places = reading.layout.log, reading.layout.moves
    for field in log.at(slice(places[-1])).where(lambda statement: statement.mark == "field")[-1:]:
        before = reading.packed[: 2 * int(places.searchsorted(field))]
        if before and reading.is_legal(before, must_solve=True):
            return log.fault(field, _ANOTHER_LIST)
    return None
