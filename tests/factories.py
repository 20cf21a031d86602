"""Rows for tests, made through the same services that the site uses."""

import secrets
from datetime import timedelta
from io import BytesIO

from django.test import Client
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.players import BACKEND
from games.accounts.tokens import create_token
from games.hanoi import Puzzle, solve
from games.hanoi.moves import write_log
from games.play import attempts, endings, uploads
from games.play.live.writer import Append, append_moves
from games.play.timed_moves import TimedMove, write_timed
from games.puzzles.exchange import import_challenges
from games.puzzles.models import Challenge
from games.races import matchmaking, members, rooms, rounds
from games.races.models import Ticket
from games.races.reading import read_room
from games.races.state import RoomState
from games.realtime.socket import now_ms
from tests.harness.client import PASSWORD


def new_player(name="", **fields):
    prefix = "guest-" if fields.get("is_guest") else "p"
    return Player.objects.create_user(name or prefix + secrets.token_hex(4), password=PASSWORD, **fields)


def new_challenge(config=None, slug="", **fields):
    slug = slug or f"c{secrets.token_hex(4)}"
    import_challenges([{"slug": slug, "title": slug, "config": config or {"disks": 3}, **fields}])
    return Challenge.objects.get(**{"day": fields["day"]} if "day" in fields else {"slug": slug})


def browser_of(player):
    client = Client()
    if player:
        client.force_login(player, BACKEND)
    return client


def program_of(player):
    return Client(headers={"Authorization": f"Bearer {create_token(player, 'tests')}"})


def solution(puzzle, wasted=0):
    """A shortest solution, after that many pairs of wasted moves."""
    moves = list(solve(puzzle if isinstance(puzzle, Puzzle) else Puzzle.from_config(puzzle)).moves())
    return [moves[0], moves[0][::-1]] * wasted + moves


def upload(player, challenge, wasted=0):
    log = write_log(solution(challenge.puzzle.engine, wasted)).encode()
    return uploads.submit(player, challenge, uploads.Upload(BytesIO(log)))[1]


def store_solution(attempt, wasted=0, ms=10_000):
    """Store a solution with uneven timing that ends at `ms`, as the live path would."""
    moves = solution(attempt.puzzle.engine, wasted)
    timed = [TimedMove(*move, round(ms * (n / len(moves)) ** 2)) for n, move in enumerate(moves, 1)]
    append_moves([Append(attempt.pk, attempt.holder, 0, len(moves), write_timed(timed), "solved")])


def play_out(attempt_id, wasted=0, ms=10_000):
    attempt = attempts.take_over(attempt_id, by_token=False)
    store_solution(attempt, wasted, ms)
    return endings.finish(attempt.pk).submission


def run(player, challenge, wasted=0, ms=10_000):
    return play_out(attempts.begin_solo(player, challenge.slug).pk, wasted, ms)


def matched(*players, pool="classic-5"):
    """Their attempts in one quick match."""
    for player in players:
        matchmaking.seek(player, pool, by_token=False)
    Ticket.objects.update(created_at=timezone.now() - timedelta(seconds=30))
    matchmaking.match()
    return [player.seats.get(is_racing=True).attempt_id for player in players]


def private_race(choice, host, *others):
    """The room, and each player's attempt in its first round."""
    room = rooms.open_private(host, choice, 10, starts_itself=False)
    for player in others:
        members.join(player, room.pk, None, True)
        members.set_ready(player, room.pk, True)
    rounds.start(room)
    return room, [player.seats.get(is_racing=True).attempt_id for player in (host, *others)]


def state_of(room_id):
    """The room as a feed would hold it."""
    return RoomState(read_room(room_id))


def shown(room_id):
    return state_of(room_id).shown(now_ms())
