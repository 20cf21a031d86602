"""Step 5: a log that breaks a rule may have been misread. If another reading is legal, it is unreadable instead."""

from ..text import UnreadableLog
from .missed_moves import missed_move
from .odd_values import disk_of_a_remark, odd_values
from .omissions import needless_moves
from .only_positions import only_positions
from .orders import another_order, no_source
from .reading import Reading


def find_doubt(reading: Reading, legal: int) -> UnreadableLog | None:
    """`legal` counts the moves before the illegal one."""
    doubts = (
        only_positions,
        needless_moves,
        odd_values,
        another_order,
        no_source,
        missed_move,
        disk_of_a_remark,
    )
    return next(filter(None, (doubt(reading, legal) for doubt in doubts)), None)
