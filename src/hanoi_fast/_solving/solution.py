"""A solution: a window on a plan."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

from .. import _kernels
from .._model.limits import MAX_DISKS, MAX_PEGS
from .._model.numbers import checked_int, digits, quantity
from .._model.puzzle import Puzzle
from .._model.state import Move, State, move_fields, positions_of, trusted_state
from .._plans.plan import Plan
from .._plans.tiles import Tiles, Window, portions
from .._plans.walk import apply_moves, count_of, index_of, move_at
from .._solvers.choice import solver_for
from .arrays import Rows, item_width, to_array
from .look_up import moves_at, outside, states_at

if TYPE_CHECKING:
    from numpy import integer
    from numpy.typing import NDArray

    from .arrays import MoveArray

    Indexes = list[int] | range | NDArray[integer[Any]]

Out = TypeVar("Out")
_POINTER_BYTES = 8


class Solution(Sequence[Move]):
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
        checked_int(puzzle.disks, "disks", 0, MAX_DISKS)
        self._puzzle = puzzle
        self._built: Plan | None = None
        self._start, self._stop = 0, self._plan.length

    @property
    def _plan(self) -> Plan:
        # A pickle holds no plan, and most of those that Dask unpickles never need one.
        if self._built is None:
            self._built = solver_for(self._puzzle).plan()
        return self._built

    @property
    def puzzle(self) -> Puzzle:
        """The whole puzzle, also for a window on its solution."""
        return self._puzzle

    @property
    def proven_optimal(self) -> bool:
        """False for a whole tower on five pegs or more, where nothing shorter is known."""
        return solver_for(self._puzzle).is_proven

    @property
    def length(self) -> int:
        """The number of moves. Unlike `len`, it never overflows."""
        return self._stop - self._start

    def __len__(self) -> int:
        if self.length > sys.maxsize:
            raise OverflowError(f"{quantity(self.length, 'move')} overflow len(); use .length")
        return self.length

    def __bool__(self) -> bool:
        return self._stop > self._start

    @overload
    def __getitem__(self, index: int | integer[Any]) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Solution: ...
    @overload
    def __getitem__(self, index: Indexes) -> MoveArray: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    def __getitem__(self, index: Any) -> Move | Solution | MoveArray:
        if isinstance(index, slice):
            return self._slice(index)
        if isinstance(index, list | range) or getattr(index, "shape", None):
            return moves_at(window_of(self), index)
        index, length = checked_int(index, "an index"), self.length
        if not -length <= index < length:
            raise outside(index, length)
        return move_at(self._plan, index + (self._stop if index < 0 else self._start))

    def _slice(self, bounds: slice) -> Solution:
        start, stop, step = (
            None if bound is None else checked_int(bound, "a slice's bound")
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
        return self._moves(backwards=False)

    def __reversed__(self) -> Iterator[Move]:
        return self._moves(backwards=True)

    def _moves(self, *, backwards: bool) -> Iterator[Move]:
        window = window_of(self).narrowed()
        disks, make = window.disks(self._puzzle.disks), partial(tuple.__new__, Move)
        objects = _kernels.active.Moves(window.width, disks, self._puzzle.pegs, make)
        tiles = Tiles(window, objects.of, _POINTER_BYTES, backwards=backwards)
        stretches = map(tiles.take, portions(self.length, tiles.stretch))
        return objects.chain(chain.from_iterable(stretches), backwards)

    def __contains__(self, move: object) -> bool:
        return self._find(move) is not None

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """Where this move is first made, between `start` and `stop`.

        >>> Solution(Puzzle(64)).index((64, "A", "C"))
        9223372036854775807
        """
        part = self[start:stop]
        if (index := part._find(value)) is None:
            raise ValueError(f"{value!r} is not among these moves")
        return part._start - self._start + index

    def count(self, value: Any) -> int:
        """How often this move is made."""
        move = _as_move(value)
        return count_of(window_of(self).subtrees(), move) if move else 0

    def _find(self, value: object) -> int | None:
        move = _as_move(value)
        return index_of(window_of(self).subtrees(), move) if move else None

    def state(self, moves: int) -> State:
        """The position after so many of this solution's moves, without generating them."""
        moves = checked_int(moves, "the number of moves", 0, self.length)
        positions = bytearray(positions_of(self._puzzle.start))
        apply_moves(self._plan, self._start + moves, positions)
        return trusted_state(positions, self._puzzle.pegs)

    def states(self, indexes: Indexes) -> MoveArray:
        """The positions after so many moves, a row for each. -1 is the last, after all of them.

        >>> Solution(Puzzle(3)).states([0, 3, -1]).tolist()
        [[0, 0, 0], [1, 1, 0], [2, 2, 2]]
        """
        return states_at(window_of(self), positions_of(self._puzzle.start), indexes)

    @overload
    def to_array(self, out: None = None, *, threads: int | None = None) -> MoveArray: ...
    @overload
    def to_array(self, out: Out, *, threads: int | None = None) -> Out: ...
    def to_array(self, out: Any = None, *, threads: int | None = None) -> Any:
        """The moves as rows of ``disk, source, target``: uint8, or uint16 past 255 disks.

        `out` is a writable, contiguous buffer of exactly that size, to fill and return.
        `threads` is the most to use. Small outputs always use one.
        """
        threads = None if threads is None else checked_int(threads, "threads", 1)
        return to_array(window_of(self), out, threads)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a Solution holds no array to share; allow a copy")
        return self.to_array() if dtype is None else self.to_array().astype(dtype, copy=False)

    def chunks(self, size: int = 1 << 20) -> Iterator[MoveArray]:
        """The moves as new arrays of `size` rows each. The last may be shorter."""
        return map(
            Rows(window_of(self).narrowed()).array,
            portions(self.length, checked_int(size, "size", 1)),
        )

    def to_dask(self, chunk_size: int | None = None) -> Any:
        """A lazy Dask array whose chunks, of `chunk_size` moves each, generate themselves."""
        from .tables import dask_array

        return dask_array(self, item_width(self._puzzle.disks), chunk_size)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets pyarrow, Polars and DuckDB read the columns disk, source and target in batches."""
        from .tables import arrow_reader

        reader = arrow_reader(self.chunks(), self._puzzle, window_of(self))
        return reader.__arrow_c_stream__(requested_schema)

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


def window_of(solution: Solution) -> Window:
    width = item_width(solution.puzzle.disks)
    return Window(solution._plan, solution._start, solution._stop, width)


def _as_move(value: object) -> Move | None:
    try:
        disk, source, target = move_fields(value)
    except (TypeError, ValueError):
        return None
    has_pegs = 0 <= source < MAX_PEGS and 0 <= target < MAX_PEGS
    return Move(disk, source, target) if disk and has_pegs else None
