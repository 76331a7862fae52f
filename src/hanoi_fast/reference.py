"""The oracle: the plain recursion, which shares no code with the rest of the package."""

from collections.abc import Iterator
from operator import index

__all__ = ["hanoi"]


def hanoi(n: int, a: int = 0, b: int = 1, c: int = 2) -> Iterator[tuple[int, int, int]]:
    """Yield ``(disk, source, target)`` for taking `n` disks from `a` to `c` by way of `b`.

    It really recurses, so Python's recursion limit bounds `n`.

    >>> list(hanoi(2))
    [(1, 0, 1), (2, 0, 2), (1, 1, 2)]
    """
    if isinstance(n, bool):
        raise TypeError("n must be a whole number, not bool")
    if index(n) < 0:
        raise ValueError(f"n must be 0 or more, not {n}")
    if len({a, b, c}) < 3:
        raise ValueError(f"a, b and c must be three different pegs, not {a}, {b} and {c}")
    return _hanoi(index(n), a, b, c) if n else iter(())


def _hanoi(n: int, a: int, b: int, c: int) -> Iterator[tuple[int, int, int]]:
    if n == 1:
        yield 1, a, c
    else:
        yield from _hanoi(n - 1, a, c, b)
        yield n, a, c
        yield from _hanoi(n - 1, b, a, c)
