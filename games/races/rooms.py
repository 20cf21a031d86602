"""Finding and opening rooms."""

from typing import Any

from django.conf import settings

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common import codes, sql
from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, locked
from games.hanoi import Puzzle
from games.hanoi.presets import name_of
from games.play.models import Submission
from games.puzzles import storage
from games.puzzles.models import Challenge

from .members import free_to_race
from .models import MAX_SEATS, Room
from .starting import start_race


def find_room(code: str) -> Room:
    if room := sql.first(Room, "code = %s", codes.as_stored(code)):
        return room
    raise Refused("no_such_race", "There is no race with this code. Check it with your host.", 404)


def puzzle_fields(choice: Challenge | Puzzle, payer: str | None = None) -> dict[str, Any]:
    if isinstance(choice, Challenge):
        return {"challenge": choice, "config": choice.puzzle.config, "title": choice.title}
    # Dealt once here, so that a puzzle that can't be dealt or solved is refused before anyone waits for it.
    sample = storage.dealt(choice, payer)
    if storage.store(sample, payer).status == "unsolvable":
        raise Refused("unsolvable", "This puzzle has no solution, so nobody could finish.", 422)
    puzzle = choice if choice.settings.seed is None else sample
    return {"challenge": None, "config": puzzle.to_config(), "title": name_of(puzzle)}


def new_room(**fields: Any) -> Room:
    room = Room(**fields)
    while not room.code or sql.rows("SELECT 1 FROM races_room WHERE code = %s", room.code):
        room.code = codes.new_code(6)
    with locked():
        sql.insert([room])
    return room


def open_private(host: Player, choice: Challenge | Puzzle, capacity: int, *, starts_itself: bool) -> Room:
    """A room that starts itself waits for `capacity` ready players, and its host need not be one."""
    if not 2 <= capacity <= MAX_SEATS:
        raise Refused("bad_seats", f"A room has 2 to {MAX_SEATS} seats.", 422)
    fields = puzzle_fields(choice, player_key(host))
    with locked(Lock(Kind.PLAYER, host.pk)):
        hosted = host.hosted_rooms.filter(is_closed=False, kind=Room.Kind.PRIVATE)
        # A room whose seats have raced and gone is done with, and should not count against its host.
        in_use = hosted.exclude(starts_itself=True, races__finished_at__isnull=False)
        if in_use.count() >= settings.HANOI_ROOMS_PER_PLAYER:
            message = f"You host {settings.HANOI_ROOMS_PER_PLAYER} open rooms, which is the limit. Leave one."
            raise Refused("too_many_rooms", message, 429, retry_after=60)
        spend("attempts", player_key(host))
        room = new_room(
            kind=Room.Kind.PRIVATE,
            host=host,
            owner=host,
            capacity=capacity,
            starts_itself=starts_itself,
            **fields,
        )
        room.members.create(
            player=host, is_playing=not starts_itself, nickname="Host" if host.is_guest else ""
        )
    return room


def open_practice(
    player: Player,
    choice: Challenge | Puzzle,
    rival: str,
    ghost: Submission | None = None,
    nickname: str = "",
) -> Room:
    fields = puzzle_fields(choice, player_key(player)) | {"ghost": ghost}
    challenge = choice if isinstance(choice, Challenge) else None
    puzzle = (
        choice.puzzle if isinstance(choice, Challenge) else storage.deal_and_store(choice, player_key(player))
    )
    with locked():
        spend("attempts", player_key(player))
        free_to_race(player)
        room = new_room(kind=Room.Kind.PRACTICE, rival=rival or "?", capacity=1, starts_itself=True, **fields)
        room.members.create(player=player, nickname=nickname)
        start_race(room, [player], puzzle, challenge)
    return room


@locked()
def clear_unraced() -> None:
    Room.objects.filter(is_closed=True, races=None).delete()
