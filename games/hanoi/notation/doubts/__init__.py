"""Step 5: a log that is no solution may have been misread. If another reading fits, it is unreadable instead."""

from ..text import UnreadableLog
from .fields import another_field
from .lost_move import lost_move
from .missed_moves import missed_ending, missed_move, missing_moves, moves_in_a_plan
from .no_moves import only_figures, only_the_idea
from .odd_values import no_towers, odd_values, too_few_lines
from .omissions import needless_moves
from .orders import another_order, no_source, side_by_side
from .other_disks import (
    disk_of_a_remark,
    disks_by_their_width,
    disks_from_the_largest,
    one_number_throughout,
    steps_for_disks,
)
from .reading import Reading


def find_doubt(reading: Reading, legal: int) -> UnreadableLog | None:
    """`legal` counts the moves before the illegal one, or all those of an unfinished log."""
    if legal == len(reading.moves):
        return (
            another_field(reading, legal)
            or only_the_idea(reading)
            or lost_move(reading, legal)
            or missed_ending(reading)
        )
    doubts = (
        another_field,
        only_figures,
        no_towers,
        side_by_side,
        needless_moves,
        odd_values,
        another_order,
        no_source,
        missed_move,
        disk_of_a_remark,
        steps_for_disks,
        disks_from_the_largest,
        disks_by_their_width,
        one_number_throughout,
        lost_move,
        missing_moves,
        moves_in_a_plan,
        too_few_lines,
    )
    return next(filter(None, (doubt(reading, legal) for doubt in doubts)), None)
