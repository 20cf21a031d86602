from typing import Any

from games.realtime.messages import Incoming


class _Request(Incoming):
    IS_FORGIVING = True


class Join(_Request):
    nickname: str | None = None
    playing: bool = True


class Ready(_Request):
    ready: bool = True


class Choose(_Request):
    puzzle: str | dict[str, Any] | None = None


class AboutMember(_Request):
    member: int | None = None


class Seek(_Request):
    pool: str = ""
