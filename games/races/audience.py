"""What each socket in a room is told, cut to the view that the policy gives it."""

from collections.abc import Iterable
from typing import Protocol

from games.play.policy import View
from games.realtime.messages import Outgoing, encode
from games.realtime.socket import now_ms

from .models import Member, Seat
from .snapshots import Snapshot


class Watcher(Protocol):
    member: Member | None
    seat: Seat | None

    def follow(self, snapshot: Snapshot) -> None: ...
    def push(self, message: Outgoing | str) -> None: ...
    def shut(self, status: int) -> None: ...


def tell_room(
    watcher: Watcher, snapshot: Snapshot, progress: Iterable[Outgoing], late: list[Outgoing]
) -> None:
    view, public = snapshot.view_from(watcher.seat), snapshot.public
    if view == View.NONE and public["race"]:
        public = public | {"race": public["race"] | {"spec": None}}
    entries = late if view == View.LATE else [entry for entry in progress if _is_shown(entry, view, watcher)]
    you = {
        "member": watcher.member and watcher.member.pk,
        "seat": watcher.seat and watcher.seat.pk,
        "view": view,
    }
    watcher.push(
        public | {"now": now_ms(), "you": you, "progress": [_as_seen(entry, view) for entry in entries]}
    )


def tell_progress(watchers: Iterable[Watcher], snapshot: Snapshot, fresh: list[Outgoing]) -> None:
    texts: dict[View, list[str]] = {}
    for watcher in watchers:
        view = snapshot.view_from(watcher.seat)
        if view not in texts:
            texts[view] = [encode(_as_seen(entry, view)) for entry in fresh]
        shown = [
            text for entry, text in zip(fresh, texts[view], strict=True) if _is_shown(entry, view, watcher)
        ]
        if shown:
            watcher.push(f'{{"type":"progress","progress":[{",".join(shown)}]}}')


def _is_shown(entry: Outgoing, view: View, watcher: Watcher) -> bool:
    """Without boards, one's own distance is kept back too: it would tell a good move from a bad one."""
    if view == View.NUMBERS:
        return watcher.seat is not None and entry["seat"] != watcher.seat.pk
    return view == View.FULL


def _as_seen(entry: Outgoing, view: View) -> Outgoing:
    return entry | {"position": None} if view == View.NUMBERS else entry
