from typing import Annotated

from msgspec import Meta, field

from games.hanoi.moves import Move
from games.realtime.messages import Incoming


class Start(Incoming):
    IS_FORGIVING = True
    quick: bool = False


class PlayMoves(Incoming):
    """One move as `from` and `to`, or several as `moves`."""

    first: Annotated[int, Meta(gt=0)] = field(name="n")
    given: list[Move] | None = field(name="moves", default=None)
    source: int | None = field(name="from", default=None)
    target: int | None = field(name="to", default=None)

    def __post_init__(self) -> None:
        if self.given is None and None in (self.source, self.target):
            raise ValueError('Expected whole numbers "from" and "to", or "moves", a list of pairs')

    @property
    def moves(self) -> list[Move]:
        return [(self.source or 0, self.target or 0)] if self.given is None else self.given
