"""What a leaderboard's watchers are sent, read and encoded for all of them together."""

from collections.abc import Collection
from typing import Any, NamedTuple

from games.common.paging import PAGE_SIZE
from games.realtime.messages import encode

from .rankings import RECORDS_SHOWN, TOP, Entry, Leaderboard

Page = int | None  # A page's number, or None for the top rows alone.


class Viewer(NamedTuple):
    """It holds while the socket lasts: signing up or being banned closes that."""

    player_id: int | None
    is_listed: bool
    is_hidden: bool = False


def leaderboard_messages(board: Leaderboard, pages: Collection[Page]) -> dict[Page, str]:
    holder = board.challenge.puzzle.par_holder_name if board.par.holder_id else None
    common = {"type": "leaderboard", "par": board.par.to_json() | {"holder": holder}}
    records = _as_json(board.records(RECORDS_SHOWN)) if any(pages) else []
    messages: dict[Page, str] = {}
    for page in pages:
        if page is None:
            messages[page] = encode(common | {"entries": _as_json(board.entries(0, TOP))})
            continue
        entries = board.entries((page - 1) * PAGE_SIZE, PAGE_SIZE + 1)
        shown = {"entries": _as_json(entries[:PAGE_SIZE]), "has_next": len(entries) > PAGE_SIZE}
        messages[page] = encode(common | shown | {"records": records})
    return messages


def you_messages(board: Leaderboard, viewers: Collection[Viewer]) -> dict[Viewer, str]:
    listed = [viewer.player_id for viewer in viewers if viewer.player_id and viewer.is_listed]
    guests = [viewer.player_id for viewer in viewers if viewer.player_id and not viewer.is_listed]
    bests = board.listed_bests(listed) | board.unlisted_bests(guests)
    around = board.around_each(bests.values())
    messages = {}
    for viewer in viewers:
        best = bests.get(viewer.player_id) if viewer.player_id else None
        message = {
            "type": "you",
            "is_listed": viewer.is_listed,
            "submission": best.submission_id if best else None,
            "around": _as_json(around[best]) if best else [],
        }
        messages[viewer] = encode(message | {"is_hidden": True} if viewer.is_hidden else message)
    return messages


def _as_json(entries: list[Entry]) -> list[dict[str, Any]]:
    rows = []
    for entry in entries:
        # As the API spells a moment.
        moment = entry.submitted_at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        rows.append(entry._asdict() | {"submitted_at": moment})
    return rows
