"""A plan is a recursion tree whose repeated subtrees are shared, and are built when first visited.

So the 2**64 - 1 moves of the legend take a few hundred nodes.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from .._values.state import Move


class Plan:
    """Takes the disks `smallest` to `largest` from `source` to `target`, in `length` moves.

    A plan of length 1 is a move. A longer one is its parts in order, none of them empty.
    The exception is a `sequence`, which has nothing but parts, and is only ever a root.
    """

    __slots__ = ("largest", "length", "parts", "planner", "smallest", "source", "spares", "target")

    def __init__(
        self,
        length: int,
        smallest: int,
        largest: int,
        source: int,
        target: int,
        spares: tuple[int, ...] = (),
        planner: Planner | None = None,
    ) -> None:
        self.length = length
        self.smallest, self.largest = smallest, largest
        self.source, self.target, self.spares = source, target, spares
        self.planner = planner
        self.parts: tuple[Plan, ...] = ()

    def split(self) -> tuple[Plan, ...]:
        """The parts. Threads that race here get equal ones, so it needs no lock."""
        parts = self.parts
        if not parts and self.planner and self.length > 1:
            self.parts = parts = tuple([part for part in self.planner.divide(self) if part.length])
        return parts

    @property
    def height(self) -> int:
        return self.largest - self.smallest + 1

    @property
    def is_sequence(self) -> bool:
        return self.smallest == 0

    @property
    def is_classic(self) -> bool:
        """Whether this is a call of ``hanoi(n, a, b, c)``."""
        return len(self.spares) == 1 and self.planner is not None and self.planner.moves_freely

    def as_move(self) -> Move:
        return Move(self.largest, self.source, self.target)


NOTHING = Plan(0, 0, 0, 0, 0)


def sequence(plans: Sequence[Plan]) -> Plan:
    """One plan after another."""
    parts = tuple(plan for plan in plans if plan.length)
    if len(parts) == 1:
        return parts[0]
    root = Plan(sum(part.length for part in parts), 0, 0, 0, 0)
    root.parts = parts
    return root


class Planner(ABC):
    """Says how long a tower's journey is and how it divides, and makes each node once."""

    moves_freely = True

    def __init__(self) -> None:
        self._nodes: dict[tuple[object, ...], Plan] = {}

    @abstractmethod
    def length(self, height: int, source: int, target: int, pegs: int) -> int: ...

    @abstractmethod
    def divide(self, tower: Plan) -> tuple[Plan, ...]: ...

    def tower(
        self, smallest: int, largest: int, source: int, target: int, spares: tuple[int, ...]
    ) -> Plan:
        if largest < smallest or source == target:
            return NOTHING
        key = smallest, largest, source, target, spares
        if plan := self._nodes.get(key):
            return plan
        length = self.length(largest - smallest + 1, source, target, len(spares) + 2)
        return self._nodes.setdefault(key, Plan(length, *key, self))

    def move(self, disk: int, source: int, target: int) -> Plan:
        key = disk, source, target
        return self._nodes.get(key) or self._nodes.setdefault(key, Plan(1, disk, *key))
