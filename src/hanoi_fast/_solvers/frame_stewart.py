"""Whole towers on four pegs or more: park the top disks, move the rest with one peg fewer, and
bring the top ones back.

With the best split, each further disk adds a power of two to the length, and those powers never
fall. So both the length and the split come from binomial coefficients, with no search.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb

from .._plans.plan import NOTHING, SAME_PEGS, Plan, Shape
from .search import looked_up
from .solver import Solver
from .three_pegs import CLASSIC, shared_towers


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
        ends = bytes((self.start[0], self.goal[0]))
        return _plan(len(self.start), 0, ends + SAME_PEGS[: self.pegs].translate(None, ends))


def _plan(height: int, offset: int, pegs: bytes) -> Plan:
    pegs = pegs[: max(3, height + 1)]  # A tower has no use for more.
    return Plan(_shape(height, len(pegs)), offset, pegs)


@lru_cache(maxsize=1024)  # No one solution has 300 shapes.
def _shape(height: int, pegs: int) -> Shape:
    # No tower that is left with three pegs has 150 disks, so sharing those takes little memory too.
    return _Tower(height, pegs) if pegs > 3 else shared_towers(CLASSIC).shape(height, SAME_PEGS[:3])


class _Tower(Shape):
    __slots__ = ("_parked", "_pegs", "repeats")

    def __init__(self, height: int, pegs: int) -> None:
        length, self._parked = length_and_split(height, pegs)
        super().__init__(length, height)
        self._pegs, self.repeats = pegs, pegs == 4

    def divide(self) -> Iterable[Plan]:
        source, target, parking, *others = range(self._pegs)
        yield _plan(self._parked, 0, bytes([source, parking, target, *others]))
        yield _plan(self.height - self._parked, self._parked, bytes([source, target, *others]))
        yield _plan(self._parked, 0, bytes([parking, target, source, *others]))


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
