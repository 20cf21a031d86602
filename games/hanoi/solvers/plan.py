"""A solution as a tree of shared parts, so that 2^100 moves take a few hundred nodes."""

from collections.abc import Iterator
from typing import Any

from ..moves import Move, unpack_moves

_FLAT_LENGTH = 128  # Plans this short keep their moves in one piece, which is quick to stream.


class Plan:
    __slots__ = ("length", "packed", "parts")

    def __init__(self, packed: bytes = b"", parts: tuple["Plan", ...] = ()) -> None:
        self.packed = packed
        self.parts = parts
        self.length: int = len(packed) // 2 + sum(part.length for part in parts)

    @classmethod
    def join(cls, *parts: "Plan") -> "Plan":
        if sum(part.length for part in parts) <= _FLAT_LENGTH:
            return cls(b"".join(part.packed for part in parts))
        parts = tuple(part for part in parts if part.length)
        return parts[0] if len(parts) == 1 else cls(parts=parts)

    def stream(self, skip: int = 0) -> Iterator[Move]:
        """The moves after the first `skip`, which are passed over without being generated."""
        for piece in self.pieces(skip):
            yield from unpack_moves(piece)

    def pieces(self, skip: int = 0) -> Iterator[bytes]:
        """The same moves, packed."""
        pending = [self]
        while pending:
            plan = pending.pop()
            if skip >= plan.length:
                skip -= plan.length
            elif plan.parts:
                pending.extend(reversed(plan.parts))
            else:
                yield plan.packed[2 * skip :]
                skip = 0

    def to_json(self) -> list[Any]:
        """Nodes, the root last. A leaf is its packed moves in hex; a branch lists earlier nodes."""
        nodes: list[Any] = []
        numbers: dict[int, int] = {}

        def number(plan: Plan) -> int:
            if id(plan) not in numbers:
                nodes.append([number(part) for part in plan.parts] or plan.packed.hex())
                numbers[id(plan)] = len(nodes) - 1
            return numbers[id(plan)]

        number(self)
        return nodes

    @classmethod
    def from_json(cls, nodes: list[Any]) -> "Plan":
        plans: list[Plan] = []
        for node in nodes:
            if isinstance(node, str):
                plans.append(cls(bytes.fromhex(node)))
            else:
                plans.append(cls(parts=tuple(plans[i] for i in node)))
        return plans[-1]


def single(source: int, target: int) -> Plan:
    return Plan(bytes((source, target)))
