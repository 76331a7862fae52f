"""Whole towers on four pegs or more: park the top disks, move the rest with one peg fewer, and
bring the top ones back.

With the best split, each further disk adds a power of two to the length, and those powers never
fall. So both the length and the split come from binomial coefficients, with no search.
"""

from collections.abc import Iterable
from math import comb

from .. import _kernels
from .._plans.plan import NOTHING, Plan, Shape
from .search import looked_up
from .solver import Solver
from .three_pegs import Towers


class FrameStewart(Solver):
    @property
    def is_proven(self) -> bool:
        """Bousch proved the method shortest on four pegs. Past that, it is a conjecture."""
        return self.pegs == 4

    def distance(self) -> int:
        return 0 if self.start == self.goal else length_and_split(len(self.start), self.pegs)[0]

    def known_distance(self) -> int | None:
        return self.distance() if self.is_proven else looked_up(self)

    def plan(self) -> Plan:
        if self.start == self.goal:
            return NOTHING
        ends = self.start[0], self.goal[0]
        spares = [peg for peg in range(self.pegs) if peg not in ends]
        return _Shapes().plan(len(self.start), 0, bytes([*ends, *spares]))


class _Shapes:
    """Makes each shape once."""

    def __init__(self) -> None:
        self._made: dict[tuple[int, int], Shape] = {}
        self._on_three_pegs = Towers()

    def plan(self, height: int, offset: int, pegs: bytes) -> Plan:
        pegs = pegs[: max(3, height + 1)]  # A tower has no use for more.
        if len(pegs) == 3:
            return self._on_three_pegs.plan(height, offset, pegs)
        key = height, len(pegs)
        shape = self._made.get(key) or self._made.setdefault(key, _Tower(*key, self))
        return Plan(shape, offset, pegs)


class _Tower(Shape):
    __slots__ = ("_parked", "_pegs", "_shapes", "repeats")

    def __init__(self, height: int, pegs: int, shapes: _Shapes) -> None:
        length, self._parked = length_and_split(height, pegs)
        super().__init__(length, height)
        self._pegs, self._shapes, self.repeats = pegs, shapes, pegs == 4

    def divide(self) -> Iterable[Plan]:
        source, target, parking, *others = range(self._pegs)
        plan, parked = self._shapes.plan, self._parked
        yield plan(parked, 0, bytes([source, parking, target, *others]))
        yield plan(self.height - parked, parked, bytes([source, target, *others]))
        yield plan(parked, 0, bytes([parking, target, source, *others]))

    def fill(self, out: memoryview, offset: int, pegs: bytes, width: int) -> None:
        _kernels.active.fill_stewart(out, self.height, pegs, offset, width)


def length_and_split(height: int, pegs: int) -> tuple[int, int]:
    """The number of moves, and how many disks to park.

    >>> length_and_split(8, 4)
    (33, 5)
    """
    length = power = cheaper = 0  # So many disks add less than 2**power moves each.
    while (more := comb(power + pegs - 2, pegs - 2)) < height:
        length += (more - cheaper) << power
        power, cheaper = power + 1, more
    length += (height - cheaper) << power
    return length, min(cheaper, height - comb(power + pegs - 4, pegs - 3))
