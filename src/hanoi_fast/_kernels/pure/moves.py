"""Turns rows into objects. Equal moves are one object."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any

from ..buffers import ROWS


class Moves:
    def __init__(
        self, width: int, disks: range, pegs: int, make: Callable[[tuple[int, ...]], Any]
    ) -> None:
        self._row, self._make = ROWS[width], cache(make)

    def of(self, rows: bytes) -> list[Any]:
        return list(map(self._make, self._row.iter_unpack(rows)))

    def chain(self, tiles: Iterable[list[Any]], backwards: bool) -> Iterator[Any]:
        """The objects of the tiles in turn, each tile from its end if `backwards`."""
        return chain.from_iterable(map(reversed, tiles) if backwards else tiles)
