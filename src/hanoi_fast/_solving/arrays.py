"""Expands plans into memory: a row of three numbers for each move."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from struct import Struct
from typing import TYPE_CHECKING, Any

from .. import _kernels
from .._plans.plan import Plan
from .._plans.tiles import Tiles, portions
from .._plans.walk import Cursor
from .._values.numbers import counted, size_in_words
from .._values.state import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    MoveArray = NDArray[np.uint8 | np.uint16]

LARGE_BYTES = 1 << 23  # A smaller output fits the cache, and streaming stores would slow it down.
_THREAD_BYTES = 1 << 25  # Less work than this does not repay starting a thread.
_SLAB_MOVES = 1 << 24  # Python, and so Ctrl-C, gets a turn between slabs.
_MOST_DEFAULT_THREADS = 8  # By then the memory bus is full.
_NATIVE_ORDER = "@=" + ("<" if sys.byteorder == "little" else ">")


def item_width(disks: int) -> int:
    return 1 if disks < 256 else 2


def item_type(width: int) -> str:
    return "uint8" if width == 1 else "uint16"


def allocate(length: int, width: int) -> MoveArray:
    import numpy as np  # Importing it takes longer than the whole of a short command.

    size = 3 * width * length
    if size < LARGE_BYTES:
        return np.empty((length, 3), item_type(width))
    from .._system.memory import available_memory

    shortfall = "the system will not grant that"
    if size > (free := available_memory()):
        shortfall = f"only {size_in_words(free)} is free"
    else:
        try:
            return np.empty((length, 3), item_type(width))
        except MemoryError:
            pass
    raise MemoryError(
        f"{counted(length, 'move')} need {size_in_words(size)} of memory, but {shortfall}; "
        "use solve(...).chunks(), a slice of the solution, or write()"
    )


def require_fit(out: Any, length: int, width: int) -> None:
    """Refuse a caller's buffer unless it is exactly right."""
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise TypeError(
            f"out must be a buffer such as a NumPy array or a bytearray, not {type(out).__name__}"
        ) from None
    with view:
        from mmap import mmap

        code = view.format.lstrip(_NATIVE_ORDER)
        untyped = code == "B" and isinstance(view.obj, bytearray | mmap)
        if code != "BH"[width - 1] and not untyped:
            raise TypeError(f"out must hold {item_type(width)}, not {getattr(out, 'dtype', code)}")
        if view.readonly:
            raise ValueError("out is read-only; give a writable buffer")
        if not view.c_contiguous:
            raise ValueError("out must be contiguous, in C order")
        if view.nbytes != 3 * width * length or (view.ndim != 1 and view.shape != (length, 3)):
            raise ValueError(
                f"out must hold exactly {counted(length, 'row')} of 3 {item_type(width)} "
                f"({counted(3 * width * length, 'byte')}), but its shape is {view.shape}"
            )


class _RowTiles(Tiles[bytes]):
    def __init__(self, width: int) -> None:
        super().__init__(move_bytes=3 * width)
        self._width = width
        self._pack = Struct("3B" if width == 1 else "3H").pack

    def single(self, move: Move) -> bytes:
        return self._pack(*move)

    def join(self, tiles: list[bytes]) -> bytes:
        return b"".join(tiles)

    def render(self, plan: Plan) -> bytes:
        if not plan.is_classic:
            return super().render(plan)
        tile = bytearray(3 * self._width * plan.length)
        _kernels.active.fill_tower(
            tile, plan.height, plan.source, plan.spares[0], plan.target, plan.smallest, self._width
        )
        return bytes(tile)


class Rows:
    """Pours a plan's moves, from `skip` on, into one buffer after another."""

    def __init__(self, plan: Plan, skip: int, width: int) -> None:
        self._cursor = Cursor(plan, skip)
        self._tiles = _RowTiles(width)
        self._width = width

    def array(self, length: int, out: Any = None, threads: int | None = None) -> Any:
        """The next `length` moves, in `out` or in a new array."""
        # New pages come into the cache as the system clears them, so plain stores suit them best.
        bypass_cache = out is not None and 3 * self._width * length >= LARGE_BYTES
        if out is None:
            out = allocate(length, self._width)
        else:
            require_fit(out, length, self._width)
        if length:
            with memoryview(out) as shaped, shaped.cast("B") as view:
                self._fill(view, length, threads, bypass_cache)
        return out

    def _fill(self, view: memoryview, length: int, threads: int | None, bypass_cache: bool) -> None:
        threads = min(threads or _default_threads(), 1 + len(view) // _THREAD_BYTES)
        slabs_each = -(-length // (threads * _SLAB_MOVES))
        row = 3 * self._width

        def slabs() -> Iterator[tuple[slice, list[bytes]]]:
            start = 0
            for moves in portions(length, -(-length // (threads * slabs_each))):
                yield slice(start, start + moves * row), self._tiles.of(self._cursor.take(moves))
                start += moves * row

        def pour(slab: tuple[slice, list[bytes]]) -> None:
            with view[slab[0]] as target:
                _kernels.active.concatenate(target, slab[1], bypass_cache)

        if threads == 1:
            for slab in slabs():
                pour(slab)
        else:
            from .._system.threads import share_out

            share_out(slabs(), pour, threads)


def _default_threads() -> int:
    if _kernels.active.NAME == "python":
        return 1  # It holds the GIL as it copies.
    cores = os.cpu_count()
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    return min(cores or 1, _MOST_DEFAULT_THREADS)
