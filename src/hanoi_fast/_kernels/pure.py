"""The kernels in pure Python. Each has a compiled twin with the same signature and results.

Kernels work on plain, contiguous buffers. They know nothing of NumPy, files or labels.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from struct import Struct

NAME = "python"
Buffer = bytearray | memoryview
_MAX_PEGS = 26
_MAX_HEIGHT = 24


def fill_tower(out: Buffer, n: int, a: int, b: int, c: int, smallest: int, width: int) -> None:
    """Write the moves that take `n` disks from `a` to `c` by way of `b`.

    The disks are numbered from `smallest` up. A move is three numbers of `width` bytes each.
    """
    if not (
        0 <= n <= _MAX_HEIGHT and 1 <= width <= 2 and len({a, b, c} & {*range(_MAX_PEGS)}) == 3
    ):
        raise ValueError("no such tower")
    if memoryview(out).nbytes != (2**n - 1) * 3 * width:
        raise ValueError("the tower does not fit the buffer exactly")
    move = Struct("3B" if width == 1 else "3H").pack

    @cache
    def hanoi(n: int, a: int, b: int, c: int) -> bytes:
        if n == 0:
            return b""
        return hanoi(n - 1, a, c, b) + move(smallest - 1 + n, a, c) + hanoi(n - 1, b, a, c)

    concatenate(out, [hanoi(n, a, b, c)], False)
    hanoi.cache_clear()


def concatenate(out: Buffer, tiles: Sequence[bytes], bypass_cache: bool) -> None:
    """Fill `out` with the tiles, end to end. Only the compiled twin can bypass the cache."""
    view = memoryview(out)
    if sum(map(len, tiles)) != view.nbytes:
        raise ValueError("the tiles do not fit the buffer exactly")
    if view.nbytes:
        view, start = view.cast("B"), 0
        for tile in tiles:
            view[start : start + len(tile)] = tile
            start += len(tile)
