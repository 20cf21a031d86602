"""What each socket in a room is told, cut to the view that the policy gives it."""

from collections.abc import Collection
from functools import cached_property
from typing import Protocol

from games.play.policy import View
from games.realtime.messages import Outgoing, encode

from .differences import difference
from .facts import MemberFacts, SeatFacts
from .state import RoomState
from .tracks import Tracks


class Watcher(Protocol):
    member: MemberFacts | None
    seat: SeatFacts | None
    is_removed: bool
    is_lean: bool

    def follow(self, state: RoomState) -> None: ...
    def push(self, message: Outgoing | str) -> None: ...
    def shut(self, status: int) -> None: ...


class Edition:
    """The room at one moment, for those who may see its start or for those who may not. Encoded once."""

    def __init__(self, shown: Outgoing, earlier: "Edition | None") -> None:
        self.shown, self._earlier = shown, earlier.shown if earlier else None

    @cached_property
    def is_new(self) -> bool:
        return self.shown != self._earlier

    @cached_property
    def whole(self) -> str:
        return encode(self.shown)[:-1]

    @cached_property
    def change(self) -> str:
        return encode({"type": "change"} | difference(self._earlier or self.shown, self.shown))[:-1]


class Audience:
    def __init__(self) -> None:
        self._editions: dict[bool, Edition] = {}  # By whether the start is hidden.
        self._told: dict[Watcher, Outgoing] = {}  # What each was last told as `you`.

    def forget(self, watcher: Watcher) -> None:
        """It will be told the whole room next."""
        self._told.pop(watcher, None)

    def tell_room(
        self, watchers: Collection[Watcher], state: RoomState, tracks: Tracks | None, now: int
    ) -> None:
        shown = state.shown(now)
        without_start = shown | {"race": shown["race"] | {"spec": None}} if shown["race"] else shown
        self._editions = {
            hides: Edition(each, self._editions.get(hides))
            for hides, each in ((False, shown), (True, without_start))
        }
        for watcher in watchers:
            watcher.follow(state)
            told, you = self._told.get(watcher), _you(watcher, state)
            edition = self._editions[you["view"] == View.NONE]
            if told == you and not edition.is_new:
                continue
            # Another view shows other things, so it begins afresh.
            if watcher.is_lean and told and told["view"] == you["view"]:
                own = f',"you":{encode(you)}' if you != told else ""
                watcher.push(f'{edition.change},"now":{now}{own}}}')
                self._told[watcher] = you
            else:
                self.tell_whole(watcher, state, tracks, now)

    def tell_whole(self, watcher: Watcher, state: RoomState, tracks: Tracks | None, now: int) -> None:
        you = self._told[watcher] = _you(watcher, state)
        edition = self._editions[you["view"] == View.NONE]
        has_started = edition.shown["status"] != "countdown"
        progress = _progress(watcher, state, tracks, tracks.latest) if tracks and has_started else ""
        watcher.push(f'{edition.whole},"now":{now},"you":{encode(you)},"progress":[{progress}]}}')

    def tell_progress(
        self, watcher: Watcher, state: RoomState, tracks: Tracks, seats: Collection[int]
    ) -> None:
        if progress := _progress(watcher, state, tracks, seats):
            watcher.push(f'{{"type":"progress","progress":[{progress}]}}')


def sees_late(watcher: Watcher, state: RoomState) -> bool:
    return watcher.seat is None and state.spectators_delay_ms > 0


def _you(watcher: Watcher, state: RoomState) -> Outgoing:
    return {
        "member": watcher.member and watcher.member.id,
        "seat": watcher.seat and watcher.seat.id,
        "view": state.view_from(watcher.seat),
        "removed": watcher.is_removed,
    }


def _progress(watcher: Watcher, state: RoomState, tracks: Tracks, seats: Collection[int]) -> str:
    view = state.view_from(watcher.seat)
    if view == View.NONE:
        return ""
    steps = tracks.late if sees_late(watcher, state) else tracks.latest
    # Without boards, one's own distance is kept back too: it would tell a good move from a bad one.
    own = watcher.seat.id if watcher.seat and view == View.NUMBERS else None
    return ",".join([tracks.text_of(steps[seat], view != View.NUMBERS) for seat in seats if seat != own])
