"""The plain recursions. Start reading here: they share no code with the rest of the package.

Each yields ``(disk, source, target)``, and really recurses, so Python's recursion limit bounds `n`.
"""

from collections.abc import Collection, Iterator, Sequence
from operator import index
from typing import Any

__all__ = ["frame_stewart", "hanoi", "restricted"]
_Peg = Any  # a number or a name, which comes back as it was given
_Moves = Iterator[tuple[int, _Peg, _Peg]]


def hanoi(n: int, a: _Peg = 0, b: _Peg = 1, c: _Peg = 2) -> _Moves:
    """Take `n` disks from `a` to `c` by way of `b`.

    >>> list(hanoi(2))
    [(1, 0, 1), (2, 0, 2), (1, 1, 2)]
    """

    def tower(n: int, a: _Peg, b: _Peg, c: _Peg) -> _Moves:
        if n == 1:
            yield 1, a, c
        else:
            yield from tower(n - 1, a, c, b)
            yield n, a, c
            yield from tower(n - 1, b, a, c)

    return tower(index(n), a, b, c) if _has_disks(n, [a, b, c]) else iter(())


def restricted(
    n: int, allowed: Collection[tuple[_Peg, _Peg]], a: _Peg = 0, b: _Peg = 1, c: _Peg = 2
) -> _Moves:
    """The same, where only the `allowed` pairs of source and target may be used.

    >>> list(restricted(1, [(0, 1), (1, 2), (2, 0)]))
    [(1, 0, 1), (1, 1, 2)]
    """

    def tower(n: int, a: _Peg, b: _Peg, c: _Peg) -> _Moves:
        if n == 0:
            return
        if (a, c) in allowed:
            yield from tower(n - 1, a, c, b)
            yield n, a, c
            yield from tower(n - 1, b, a, c)
        elif (a, b) in allowed and (b, c) in allowed:
            yield from tower(n - 1, a, b, c)
            yield n, a, b
            yield from tower(n - 1, c, b, a)
            yield n, b, c
            yield from tower(n - 1, a, b, c)
        else:
            raise ValueError(f"the allowed moves leave no way from {a} to {c}")

    return tower(index(n), a, b, c) if _has_disks(n, [a, b, c]) else iter(())


def frame_stewart(n: int, pegs: Sequence[_Peg]) -> _Moves:
    """Take `n` disks from the first of three or more `pegs` to the last.

    >>> list(frame_stewart(3, "ABCD"))
    [(1, 'A', 'B'), (2, 'A', 'C'), (3, 'A', 'D'), (2, 'C', 'D'), (1, 'B', 'D')]
    """
    if not _has_disks(n, pegs):
        return iter(())
    best = best_splits(index(n), len(pegs))

    def tower(n: int, above: int, a: _Peg, spares: list[_Peg], c: _Peg) -> _Moves:
        if n == 1:
            yield above + 1, a, c
        else:
            (b, *others), (_, parked) = spares, best[len(spares) + 2][n]
            yield from tower(parked, above, a, [c, *others], b)
            yield from tower(n - parked, above + parked, a, others, c)
            yield from tower(parked, above, b, [a, *others], c)

    return tower(index(n), 0, pegs[0], list(pegs[1:-1]), pegs[-1])


def best_splits(disks: int, pegs: int) -> dict[int, list[tuple[int, int]]]:
    """By pegs and then disks: the fewest moves, and the most disks that can be parked for that."""
    best = {3: [(2**n - 1, n - 1) for n in range(disks + 1)]}
    for p in range(4, pegs + 1):
        best[p] = row = [(0, 0), (1, 0)]
        for n in range(2, disks + 1):
            # With one disk more, one parks as many as before, or one more.
            choices = [k for k in (row[-1][1] + 1, row[-1][1]) if k > 0]
            moves = {k: 2 * row[k][0] + best[p - 1][n - k][0] for k in choices}
            parked = min(choices, key=moves.__getitem__)
            row.append((moves[parked], parked))
    return best


def _has_disks(n: int, pegs: Sequence[object]) -> bool:
    if isinstance(n, bool):
        raise TypeError("n must be a whole number, not bool")
    if index(n) < 0:
        raise ValueError(f"n must be 0 or more, not {n}")
    if len(set(pegs)) < max(3, len(pegs)):
        raise ValueError(f"there must be three or more different pegs, not {list(pegs)}")
    return n > 0
