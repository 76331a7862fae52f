"""Four pegs or more: park the top disks, move the rest with one peg fewer, bring the top ones back.

With the best split, each further disk adds a power of two to the length, and those powers never
fall. So both the length and the split come from binomial coefficients, with no search.
"""

from functools import lru_cache
from math import comb

from .classic import Classic
from .plan import Plan

# On many pegs few nodes repeat, so a long walk lets go of those behind it. Any can be made again.
_MOST_NODES = 60_000


class FrameStewart(Classic):
    def length(self, height: int, source: int, target: int, pegs: int) -> int:
        if pegs == 3:
            return super().length(height, source, target, pegs)
        return length_and_split(height, pegs)[0]

    def divide(self, tower: Plan) -> tuple[Plan, ...]:
        if len(tower.spares) == 1:
            return super().divide(tower)
        last_parked = tower.smallest + length_and_split(tower.height, len(tower.spares) + 2)[1] - 1
        source, target, (parking, *others) = tower.source, tower.target, tower.spares
        return (
            self.using(tower.smallest, last_parked, source, parking, [target, *others]),
            self.using(last_parked + 1, tower.largest, source, target, others),
            self.using(tower.smallest, last_parked, parking, target, [source, *others]),
        )

    def using(self, smallest: int, largest: int, source: int, target: int, free: list[int]) -> Plan:
        """A tower that names only as many spare pegs as it can use, so that more nodes repeat."""
        if len(self._nodes) > _MOST_NODES:
            forgotten, self._nodes = self._nodes, {}
            for node in forgotten.copy().values():
                node.parts = ()
        spares = tuple(free[: max(1, largest - smallest)])
        return self.tower(smallest, largest, source, target, spares)


@lru_cache(maxsize=4096)
def length_and_split(height: int, pegs: int) -> tuple[int, int]:
    """The number of moves, and how many disks to park.

    >>> length_and_split(8, 4)
    (33, 5)
    """
    length = power = 0
    while _cheaper(power + 1, pegs) < height:
        length += (_cheaper(power + 1, pegs) - _cheaper(power, pegs)) << power
        power += 1
    length += (height - _cheaper(power, pegs)) << power
    return length, min(_cheaper(power, pegs), height - _cheaper(power, pegs - 1))


def _cheaper(power: int, pegs: int) -> int:
    """How many disks add less than 2**power moves each."""
    return comb(power + pegs - 3, pegs - 2)
