"""The plain recursions, quick enough to check billions of moves.

A generator is slow, since each move climbs through every frame. But a recursion keeps making the
same calls. So `reference` makes each small call once, as bytes, and larger calls join or repeat
those. There is no kernel, plan or NumPy here.
"""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, permutations
from typing import NamedTuple

from .. import reference
from .._model.puzzle import Puzzle
from .._model.rules import Pairs, allowed_pairs
from .._model.state import tower_peg

Triple = tuple[int, int, int]


class Call(NamedTuple):
    """Takes `n` disks from the first of `pegs` to the last. With two pegs, it is one move."""

    n: int
    smaller: int  # the disks that lie elsewhere
    pegs: tuple[int, ...]


class Recursion(ABC):
    longest_made = 1 << 8  # the most moves in a call that `reference` makes
    longest_kept = 1 << 17  # and in one that is kept as bytes
    kept_calls = 512

    def __init__(self, root: Call) -> None:
        self.root = root

    @abstractmethod
    def length(self, call: Call) -> int: ...

    @abstractmethod
    def calls(self, call: Call) -> list[Call]:
        """The calls that this one makes."""

    @abstractmethod
    def moves(self, call: Call) -> Iterable[Triple]:
        """What `reference` gives for the call, with its disks numbered from 1."""

    def pieces(self, window: range) -> Iterator[bytes]:
        """The rows of these moves, and maybe of more. Its own stack lets it go 10,000 deep."""

        @lru_cache(maxsize=self.kept_calls)
        def rows(call: Call) -> bytes:
            if self.length(call) > self.longest_made:
                return b"".join(map(rows, self.calls(call)))
            moves = [(1, *call.pegs)] if len(call.pegs) == 2 else self.moves(call)
            numbers = chain.from_iterable((call.smaller + disk, a, c) for disk, a, c in moves)
            return array("B" if self.root.n < 256 else "H", numbers).tobytes()

        waiting, skip = [self.root], window.start
        longest = min(self.longest_kept, window.stop - window.start)
        try:
            while waiting:
                length = self.length(call := waiting.pop())
                if length <= skip:
                    skip -= length
                elif length > longest:
                    waiting += reversed(self.calls(call))
                else:
                    yield rows(call)[skip * len(rows(call)) // length :]
                    skip = 0
        finally:
            rows.cache_clear()  # It refers to itself, so it would be freed late.


class ThreePegs(Recursion):
    def __init__(self, root: Call, allowed: Pairs) -> None:
        super().__init__(root)
        self.allowed, self.is_classic = allowed, len(allowed) == 6
        orders = list(permutations(range(3)))
        self._lengths = [dict.fromkeys(orders, 0)]
        for n in range(1, root.n + 1):
            lengths = [sum(map(self.length, self.calls(Call(n, 0, pegs)))) for pegs in orders]
            # These may be huge, and symmetry makes many equal, so one copy of each will do.
            shared = [lengths[lengths.index(length)] for length in lengths]
            self._lengths.append(dict(zip(orders, shared, strict=True)))

    def length(self, call: Call) -> int:
        return 1 if len(call.pegs) == 2 else self._lengths[call.n][call.pegs]

    def calls(self, call: Call) -> list[Call]:
        n, (a, b, c) = call.n - 1, call.pegs
        if (a, c) in self.allowed:
            return [Call(n, 0, (a, c, b)), Call(1, n, (a, c)), Call(n, 0, (b, a, c))]
        there, back = Call(n, 0, (a, b, c)), Call(n, 0, (c, b, a))
        return [there, Call(1, n, (a, b)), back, Call(1, n, (b, c)), there]

    def moves(self, call: Call) -> Iterable[Triple]:
        if self.is_classic:
            return reference.hanoi(call.n, *call.pegs)
        return reference.restricted(call.n, self.allowed, *call.pegs)


class FrameStewart(Recursion):
    longest_kept = 1 << 14  # There are many more different calls, so each gets less room.

    def __init__(self, root: Call) -> None:
        super().__init__(root)
        self._best = reference.best_splits(root.n, len(root.pegs))
        if len(root.pegs) > 4:  # Then calls hardly repeat.
            self.longest_made = self.longest_kept = 1 << 18
            self.kept_calls = 0

    def length(self, call: Call) -> int:
        return 1 if len(call.pegs) == 2 else self._best[len(call.pegs)][call.n][0]

    def calls(self, call: Call) -> list[Call]:
        n, smaller, (a, b, *others, c) = call
        _, parked = self._best[len(call.pegs)][n]
        return [
            Call(parked, smaller, (a, c, *others, b)),
            Call(n - parked, smaller + parked, (a, *others, c)),
            Call(parked, smaller, (b, a, *others, c)),
        ]

    def moves(self, call: Call) -> Iterable[Triple]:
        return reference.frame_stewart(call.n, call.pegs)


def recursion_for(puzzle: Puzzle) -> Recursion | None:
    """The recursion that solves a whole tower, where there is one."""
    a, c = tower_peg(puzzle.start), tower_peg(puzzle.goal)
    if puzzle.start == puzzle.goal:
        return ThreePegs(Call(0, 0, (0, 1, 2)), ())
    if a is None or c is None or (puzzle.pegs > 3 and puzzle.rule != "classic"):
        return None
    root = Call(puzzle.disks, 0, (a, *(peg for peg in range(puzzle.pegs) if peg not in (a, c)), c))
    return FrameStewart(root) if puzzle.pegs > 3 else ThreePegs(root, allowed_pairs(puzzle.rule, 3))
