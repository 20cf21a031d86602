from typing import Any

from games.realtime.messages import Incoming


class Join(Incoming):
    CODE = "bad_nickname"
    IS_STRICT = False

    nickname: str | None = None
    playing: bool | None = True


class Ready(Incoming):
    IS_STRICT = False

    ready: bool | None = True


class Choose(Incoming):
    CODE = "bad_puzzle"

    puzzle: str | dict[str, Any]


class Remove(Incoming):
    CODE = "no_such_member"

    member: int


class Seek(Incoming):
    CODE = "no_such_pool"

    pool: str
