"""A solution: a window on a plan."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

from .._plans.plan import Plan
from .._plans.planners import is_proven, plan_for
from .._plans.tiles import MoveTiles, portions
from .._plans.walk import Cursor, holds, move_at, play
from .._values.numbers import MAX_DISKS, brief, counted, digits, whole
from .._values.puzzle import Puzzle
from .._values.state import Move, State, trusted_state
from .arrays import Rows, item_width

if TYPE_CHECKING:
    from .arrays import MoveArray

Out = TypeVar("Out")
_ITERATED_MOVES = 1 << 22


class Solution:
    """The moves that solve a puzzle. Like `range`, it is lazy, immutable and picklable.

    >>> legend = Solution(Puzzle(64))
    >>> legend[-1]
    Move(disk=1, source=1, target=2)
    >>> legend[10**18 :][:2].to_array().tolist()
    [[1, 2, 0], [2, 2, 1]]
    """

    __module__ = "hanoi_fast"
    __slots__ = ("_built", "_puzzle", "_start", "_stop")

    def __init__(self, puzzle: Puzzle) -> None:
        if not isinstance(puzzle, Puzzle):
            raise TypeError(f"Solution takes a Puzzle, not {type(puzzle).__name__}; use solve()")
        whole(puzzle.disks, "disks", 0, MAX_DISKS)
        self._puzzle = puzzle
        self._built: Plan | None = None
        self._start, self._stop = 0, self._plan.length

    @property
    def _plan(self) -> Plan:
        # A pickle holds no plan, and most of those that Dask unpickles never need one.
        if self._built is None:
            self._built = plan_for(self._puzzle)
        return self._built

    @property
    def puzzle(self) -> Puzzle:
        """The whole puzzle, also for a window on its solution."""
        return self._puzzle

    @property
    def proven_optimal(self) -> bool:
        """False for five pegs or more, where no shorter solution is known, but none is excluded."""
        return is_proven(self._puzzle)

    @property
    def length(self) -> int:
        """The number of moves. Unlike `len`, it never overflows."""
        return self._stop - self._start

    def __len__(self) -> int:
        if self.length > sys.maxsize:
            raise OverflowError(f"{counted(self.length, 'move')} overflow len(); use .length")
        return self.length

    def __bool__(self) -> bool:
        return self._stop > self._start

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Solution: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | Solution:
        if isinstance(index, slice):
            return self._window(index)
        index, length = whole(index, "an index"), self.length
        if not -length <= index < length:
            raise IndexError(f"index {brief(index)} is outside the {counted(length, 'move')}")
        return move_at(self._plan, index + (self._stop if index < 0 else self._start))

    def _window(self, bounds: slice) -> Solution:
        start, stop, step = (
            None if bound is None else whole(bound, "a slice's bound")
            for bound in (bounds.start, bounds.stop, bounds.step)
        )
        if step not in (None, 1):
            raise ValueError(
                "a window cannot have a step; use reversed(solution), "
                "itertools.islice, or slice the result of .to_array()"
            )
        moves = range(self._start, self._stop)[start:stop]
        window = object.__new__(Solution)
        window.__setstate__((self._puzzle, moves.start, max(moves.start, moves.stop)))
        window._built = self._built
        return window

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(self._move_tiles(backwards=False))

    def __reversed__(self) -> Iterator[Move]:
        return chain.from_iterable(map(reversed, self._move_tiles(backwards=True)))

    def _move_tiles(self, *, backwards: bool) -> Iterator[tuple[Move, ...]]:
        skip = self._plan.length - self._stop if backwards else self._start
        cursor, tiles = Cursor(self._plan, skip, backwards=backwards), MoveTiles()
        order = -1 if backwards else 1
        for moves in portions(self.length, _ITERATED_MOVES):
            for plan in cursor.take(moves):
                yield from tiles.of([plan])[::order]

    def __contains__(self, move: Any) -> bool:
        try:
            disk, source, target = (whole(number, "a move's field") for number in move)
        except (TypeError, ValueError):
            return False
        return holds(Cursor(self._plan, self._start).take(self.length), disk, source, target)

    def state(self, moves: int) -> State:
        """The position after so many of this solution's moves, without generating them."""
        moves = whole(moves, "the number of moves", 0, self.length)
        positions = bytearray(self._puzzle.start._positions)
        play(self._plan, self._start + moves, positions)
        return trusted_state(positions, self._puzzle.pegs)

    @overload
    def to_array(self, out: None = None, *, threads: int | None = None) -> MoveArray: ...
    @overload
    def to_array(self, out: Out, *, threads: int | None = None) -> Out: ...
    def to_array(self, out: Any = None, *, threads: int | None = None) -> Any:
        """The moves as rows of ``disk, source, target``: uint8, or uint16 past 255 disks.

        `out` is a writable, contiguous buffer of exactly that size, to fill and return.
        `threads` is the most to use. Small outputs always use one.
        """
        threads = None if threads is None else whole(threads, "threads", 1)
        return self._rows().array(self.length, out, threads)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a Solution holds no array to share; allow a copy")
        return self.to_array() if dtype is None else self.to_array().astype(dtype, copy=False)

    def chunks(self, size: int = 1 << 20) -> Iterator[MoveArray]:
        """The moves as new arrays of `size` rows each. The last may be shorter."""
        return map(self._rows().array, portions(self.length, whole(size, "size", 1)))

    def to_dask(self, chunk_size: int | None = None) -> Any:
        """A lazy Dask array whose chunks, of `chunk_size` moves each, generate themselves."""
        from .tables import dask_array

        return dask_array(self, item_width(self._puzzle.disks), chunk_size)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets pyarrow, Polars and DuckDB read the columns disk, source and target in batches."""
        from .tables import arrow_reader

        reader = arrow_reader(self.chunks(), self._puzzle, self._start, self._stop)
        return reader.__arrow_c_stream__(requested_schema)

    def _rows(self) -> Rows:
        return Rows(self._plan, self._start, item_width(self._puzzle.disks))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __getstate__(self) -> tuple[Puzzle, int, int]:
        return self._puzzle, self._start, self._stop

    def __setstate__(self, fields: tuple[Puzzle, int, int]) -> None:
        self._puzzle, self._start, self._stop = fields
        self._built = None

    def __repr__(self) -> str:
        is_whole = self.length == self._plan.length
        window = "" if is_whole else f"[{digits(self._start)}:{digits(self._stop)}]"
        return f"Solution({self._puzzle!r}){window}"
