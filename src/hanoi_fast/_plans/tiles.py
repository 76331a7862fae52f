"""A tile is a small subtree, rendered once. Any stretch of a plan is then a list of tiles.

Tiles may be rows of an array, lines of text or tuples of moves: the walk is the same for all.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from .._values.state import Move
from .plan import Plan

Tile = TypeVar("Tile")

TILE_BYTES = 1 << 16  # The few tiles in use must stay in the processor's cache.
_CACHE_BYTES = 24 << 20
_ENTRY_BYTES = 200


def portions(total: int, size: int) -> Iterator[int]:
    """
    >>> list(portions(7, 3))
    [3, 3, 1]
    """
    return (min(size, total - done) for done in range(0, total, size))


class Tiles(ABC, Generic[Tile]):
    """One job's tiles, in a bounded cache. Only one thread at a time may use it."""

    def __init__(self, move_bytes: int) -> None:
        self._move_bytes = move_bytes
        self._tile_moves = max(1, TILE_BYTES // move_bytes) if move_bytes else float("inf")
        self._cache: dict[Plan, list[Tile]] = {}
        self._cached_bytes = 0

    @abstractmethod
    def single(self, move: Move) -> Tile: ...

    @abstractmethod
    def join(self, tiles: list[Tile]) -> Tile: ...

    def render(self, plan: Plan) -> Tile:
        if plan.length == 1:
            return self.single(plan.as_move())
        return self.join(self.of(plan.split()))

    def of(self, plans: Iterable[Plan]) -> list[Tile]:
        """The tiles of these plans. They come from a bounded `take`, so recursion is shallow."""
        tiles: list[Tile] = []
        for plan in plans:
            tiles += self._cache.get(plan) or self._remember(plan)
        return tiles

    def _remember(self, plan: Plan) -> list[Tile]:
        if plan.length <= self._tile_moves:
            tiles, size = [self.render(plan)], plan.length * self._move_bytes
        else:
            tiles = self.of(plan.split())
            size = 8 * len(tiles)
        self._cached_bytes += size + _ENTRY_BYTES
        if self._cached_bytes > _CACHE_BYTES:
            self._cache.clear()
            self._cached_bytes = 0
        self._cache[plan] = tiles
        return tiles


class MoveTiles(Tiles[tuple[Move, ...]]):
    """Tuples of shared `Move` objects, so that iterating creates nothing."""

    def __init__(self) -> None:
        super().__init__(move_bytes=8)

    def single(self, move: Move) -> tuple[Move, ...]:
        return (move,)

    def join(self, tiles: list[tuple[Move, ...]]) -> tuple[Move, ...]:
        moves: list[Move] = []
        for tile in tiles:
            moves += tile
        return tuple(moves)
