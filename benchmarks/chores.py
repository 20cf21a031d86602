"""The heaviest things that one person can ask of the server, each from start to finish."""

import asyncio
import json
from functools import cache
from itertools import islice, starmap

from games.hanoi import Puzzle, solve
from games.hanoi.moves import MAX_MOVES, write_log
from tests.harness.client import Client
from tests.harness.load import open_socket
from tests.harness.server import Server

HOPELESS_DEAL = "/sandbox/?disks=100&towers=5&stacks=5&random=true&shuffle=true"
RATED_RACES = 5000
_HARD = {"disks": 13, "shades": 2, "change": True, "restriction": "no_different_shade"}
# A veteran of the pool that the racers use, with a hundred rivals. It prints the veteran's id and an admin's session.
_HISTORY = """
from datetime import timedelta
from django.test import Client
from django.utils import timezone
from games.accounts.models import Player
from games.accounts.players import BACKEND
from games.common.transactions import exclusively
from games.play.models import Submission
from games.puzzles.models import Challenge
from games.races import ratings
from games.races.models import Race, Room, Seat
from leaderboard.rebuild import rebuild_boards

with exclusively():
    veteran, *rivals = [Player.objects.create_user(f"old{n}") for n in range(101)]
    challenge, began = Challenge.objects.get(slug="classic-5"), timezone.now() - timedelta(days=30)
    played = {"challenge": challenge, "puzzle": challenge.puzzle}
    for n in range(%d):
        at = began + timedelta(minutes=n)
        room = Room.objects.create(code=f"OLD{n}", kind="quick", pool="classic-5", config={"disks": 5}, capacity=4,
            is_closed=True)
        race = Race.objects.create(room=room, round=1, is_rated=True, starts_at=at, deadline=at, finished_at=at, **played)
        for place, player in enumerate([veteran, rivals[n %% 100]][:: 1 if n %% 3 else -1], 1):
            run = {"player": player, "moves": 31, "time_ms": 9000 + 1000 * place + n}
            submission = Submission.objects.create(source="race", log=b"", is_live=True, created_at=at, **played, **run)
            Seat.objects.create(race=race, submission=submission, is_racing=False, outcome="finished", place=place,
                rated_as=player.pk, **run)
    ratings.rebuild("classic-5")
    rebuild_boards()
admin = Client()
admin.force_login(Player.objects.create_superuser("keeper"), BACKEND)
print(veteran.pk, admin.cookies["sessionid"].value)
"""


@cache
def _largest_log() -> bytes:
    moves = islice(solve(Puzzle.from_config({"disks": 23})).moves(), MAX_MOVES)
    return "".join(f"from {source} to {target}    \n" for source, target in moves).encode()


@cache
def _import_file() -> str:
    solution = write_log(solve(Puzzle.from_config({"disks": 20})).moves())
    rows = [
        {"slug": f"row-{n}", "title": f"Row {n}", "config": {"disks": n, "towers": 4}} for n in range(3, 40)
    ]
    return json.dumps(
        [*rows, {"slug": "long", "title": "Long", "config": {"disks": 20}, "solution": solution}]
    )


class Chores:
    """Make it before the server starts, since it writes a long history."""

    def __init__(self, server: Server) -> None:
        self._server, self._admin = server, server.client()
        self._veteran, self._admin.cookies["sessionid"] = server.shell(_HISTORY % RATED_RACES).split()
        self._is_banned = False
        _largest_log(), _import_file()  # Made now, while this process is not timing racers.

    def ban_or_lift_it(self) -> None:
        action, self._is_banned = "lift_ban" if self._is_banned else "ban", not self._is_banned
        answer = self._admin.form("/admin/accounts/player/", action=action, _selected_action=self._veteran)
        assert answer.status == 302, answer
        assert self._server.client().get("/players/old0/").status == (404 if self._is_banned else 200)

    def import_challenges(self) -> None:
        part = 'Content-Disposition: form-data; name="file"; filename="challenges.json"'
        body = f"--edge\r\n{part}\r\n\r\n{_import_file()}\r\n--edge--\r\n"
        headers = {"Content-Type": "multipart/form-data; boundary=edge"}
        assert self._admin.request("POST", "/admin/puzzles/challenge/import/", body, headers).status == 302

    def choose_hopeless_deals(self) -> None:
        async def choose(host: Client, code: str) -> None:
            async with await open_socket(host, f"/ws/race/{code}/") as socket:
                await socket.send(json.dumps({"type": "choose", "puzzle": HOPELESS_DEAL}))
                while json.loads(await socket.recv())["type"] != "error":
                    pass

        async def all_at_once(rooms: dict[Client, str]) -> None:
            await asyncio.gather(*starmap(choose, rooms.items()))

        hosts = [self._server.client().as_guest() for _ in range(8)]
        asyncio.run(all_at_once({host: host.open_room("classic-3") for host in hosts}))

    def verify_and_search(self) -> None:
        program = self._server.client().signed_up().program()
        assert program.post("/api/v1/solve", {"puzzle": _HARD, "limit": 0}).json()["pending"]
        headers = {"Content-Type": "text/plain"}
        answer = program.request("POST", "/api/v1/verify?puzzle=disks%3D23", _largest_log(), headers)
        assert answer.json()["moves"] == MAX_MOVES
