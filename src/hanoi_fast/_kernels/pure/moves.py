"""Iterates over rows as objects. Equal moves are one object, and equal tiles one tuple of them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from ..buffers import ROWS


def Moves(  # The compiled twin is a class.
    tiles: Iterable[bytes],
    width: int,
    disks: range,
    pegs: int,
    make: Callable[[tuple[int, ...]], Any],
    backwards: bool,
) -> Iterator[Any]:
    shared = cache(make)

    @lru_cache(maxsize=64)
    def objects(tile: bytes) -> tuple[Any, ...]:
        return tuple(map(shared, ROWS[width].iter_unpack(tile)))[:: -1 if backwards else 1]

    return chain.from_iterable(map(objects, tiles))
