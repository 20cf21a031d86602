"""A solution as a tree of shared parts, so that 2^100 moves take a few hundred nodes."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..moves import Move

_FLAT_LENGTH = 128  # Plans this short keep their moves as one list, which is quick to stream.


class Plan:
    __slots__ = ("length", "moves", "parts")

    def __init__(self, moves: Iterable[Move] = (), parts: tuple["Plan", ...] = ()) -> None:
        self.moves = tuple(moves)
        self.parts = parts
        self.length: int = len(self.moves) + sum(part.length for part in parts)

    @classmethod
    def join(cls, *parts: "Plan") -> "Plan":
        if sum(part.length for part in parts) <= _FLAT_LENGTH:
            return cls(move for part in parts for move in part.moves)
        parts = tuple(part for part in parts if part.length)
        return parts[0] if len(parts) == 1 else cls(parts=parts)

    def stream(self, skip: int = 0) -> Iterator[Move]:
        """The moves after the first `skip`, which are passed over without being generated."""
        pending = [self]
        while pending:
            plan = pending.pop()
            if skip >= plan.length:
                skip -= plan.length
            elif plan.parts:
                pending.extend(reversed(plan.parts))
            else:
                yield from plan.moves[skip:]
                skip = 0

    def to_json(self) -> list[Any]:
        """Nodes, the root last. A leaf is its packed moves in hex; a branch lists earlier nodes."""
        nodes: list[Any] = []
        numbers: dict[int, int] = {}

        def number(plan: Plan) -> int:
            if id(plan) not in numbers:
                leaf = bytes(tower for move in plan.moves for tower in move).hex()
                nodes.append([number(part) for part in plan.parts] or leaf)
                numbers[id(plan)] = len(nodes) - 1
            return numbers[id(plan)]

        number(self)
        return nodes

    @classmethod
    def from_json(cls, nodes: list[Any]) -> "Plan":
        plans: list[Plan] = []
        for node in nodes:
            if isinstance(node, str):
                packed = bytes.fromhex(node)
                plans.append(cls(zip(packed[::2], packed[1::2], strict=True)))
            else:
                plans.append(cls(parts=tuple(plans[i] for i in node)))
        return plans[-1]


def single(source: int, target: int) -> Plan:
    return Plan([(source, target)])
