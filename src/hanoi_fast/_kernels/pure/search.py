"""Breadth-first search over sets of positions, held as the bits of Python's integers.

A position's index has a digit for each disk, in base `pegs`, the smallest disk lowest. Moving a
disk changes one digit, so it adds a fixed amount to the index. For a whole set of positions, that
is a mask of those in which the move is legal, and then a shift. One disk on three pegs:

>>> on_peg_0, anywhere = 0b001, 0b111
>>> bin((anywhere & on_peg_0) << 2)  # Every position that can move from peg 0 to peg 2 does so.
'0b100'

The smallest disks pick a bit in a page, and the others pick the page. A move of one of those
others joins two pages, under the mask of the placings that leave both of its pegs free.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from ..buffers import Buffer

_PAGE_BITS = 1 << 15
_Pair = tuple[int, int]


class Search:
    """It starts from one index, with `room` bytes. Only the compiled twin gains by `renamings`."""

    def __init__(
        self,
        pegs: int,
        disks: int,
        allowed: bytes,
        origin: int,
        room: int,
        renamings: tuple[bytes, ...],
    ) -> None:
        small = max(small for small in range(disks + 1) if pegs**small <= _PAGE_BITS)
        self._pegs, self._large, self._bits = pegs, disks - small, int(pegs**small)
        self._shifts, self._free = _masks(pegs, small, allowed)
        self._most_pages = room // (self._bits // 2 + 400)
        page, bit = divmod(origin, self._bits)
        self.layer = {page: 1 << bit}
        self.seen = self.layer.copy()
        self._depth = 0

    def advance(self, depths: Buffer = None) -> int:
        """Go on to the next layer, and return the size of the one that is left: 0 past the last."""
        left, self.layer = self.layer, {}
        for page, bits in left.items():
            if depths is not None:
                self._note(memoryview(depths).cast("B").cast("I"), page, bits)
            near = 0
            for shift, legal in self._shifts.items():
                near |= (bits & legal) << shift if shift > 0 else (bits & legal) >> -shift
            self._reach(page, near)
            for other, pair in self._large_moves(page):
                self._reach(other, bits & self._free[pair])
        self._depth += 1
        return sum(bits.bit_count() for bits in left.values())

    def meeting(self, other: "Search") -> int | None:
        """The least index in the present layer that the other search has seen, or None."""
        for page in sorted(self.layer.keys() & other.seen.keys()):
            if both := self.layer[page] & other.seen[page]:
                return page * self._bits + (both & -both).bit_length() - 1
        return None

    def _reach(self, page: int, bits: int) -> None:
        seen = self.seen.get(page, 0)
        if unseen := bits & ~seen:
            self.seen[page], self.layer[page] = seen | unseen, self.layer.get(page, 0) | unseen
            if len(self.seen) > self._most_pages:
                raise MemoryError

    def _large_moves(self, page: int) -> Iterator[tuple[int, _Pair]]:
        weights = [self._pegs**disk for disk in reversed(range(self._large))]
        top = {page // weight % self._pegs: weight for weight in weights}
        for source, target in self._free:
            if source in top and top[source] < top.get(target, top[source] + 1):
                yield page + (target - source) * top[source], (source, target)

    def _note(self, depths: memoryview, page: int, bits: int) -> None:
        digits, at = f"{bits:b}"[::-1], -1
        while (at := digits.find("1", at + 1)) >= 0:
            depths[page * self._bits + at] = self._depth


@lru_cache(maxsize=32)
def _masks(pegs: int, disks: int, allowed: bytes) -> tuple[dict[int, int], dict[_Pair, int]]:
    """Where each shift is a legal move, and where each allowed pair of pegs is free."""
    pairs = [(a, b) for a, b in permutations(range(pegs), 2) if allowed[a * pegs + b]]
    shifts: dict[int, int] = {}
    free = dict.fromkeys(pairs, (1 << pegs**disks) - 1)
    for disk in range(disks):
        weight = pegs**disk
        on_peg_0 = int(("0" * (pegs - 1) * weight + "1" * weight) * pegs ** (disks - disk - 1), 2)
        for source, target in pairs:
            on_source, on_target = on_peg_0 << source * weight, on_peg_0 << target * weight
            shift = (target - source) * weight
            shifts[shift] = shifts.get(shift, 0) | (on_source & free[source, target])
            free[source, target] &= ~(on_source | on_target)
    return shifts, free
