"""The kernels that fill a buffer with no plan."""

from collections.abc import Callable, Sequence
from typing import Any

from ..buffers import Buffer


def small_tower(
    n: Any, a: Any, b: Any, c: Any, out: Any, new_array: Callable[[int, int], Any]
) -> Any:
    """A short cut for `hanoi`, or None to leave the call to it. In Python no way is shorter."""
    return None


def concatenate(out: Buffer, tiles: Sequence[bytes], bypass_cache: bool) -> None:
    """Fill `out` with the tiles, end to end. Only the compiled twin can bypass the cache."""
    view = memoryview(out)
    if sum(map(len, tiles)) != view.nbytes:
        raise ValueError("the moves do not fit the buffer exactly")
    if view.nbytes:
        view, start = view.cast("B"), 0
        for tile in tiles:
            view[start : start + len(tile)] = tile
            start += len(tile)
