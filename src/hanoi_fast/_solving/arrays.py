"""Expands plans into memory: a row of three numbers for each move."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from mmap import mmap
from typing import TYPE_CHECKING, Any

from .. import _kernels
from .._model.numbers import quantity, size_in_words
from .._plans.plan import Plan
from .._plans.tiles import Tiles, Window, portions
from .._system.threads import core_count, share_out

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    MoveArray = NDArray[np.uint8 | np.uint16]

LARGE_BYTES = 1 << 23  # A smaller output fits the cache, and streaming stores would slow it down.
_THREAD_BYTES = 1 << 25  # Less work than this does not repay starting a thread.
_CACHED_MOVES = 1 << 19
_MOST_DEFAULT_THREADS = 8  # By then the memory bus is full.
_NATIVE_ORDER = "@=" + ("<" if sys.byteorder == "little" else ">")


def item_width(disks: int) -> int:
    return 1 if disks < 256 else 2


def item_type(width: int) -> str:
    return "uint8" if width == 1 else "uint16"


def allocate(length: int, width: int) -> MoveArray:
    return new_array(
        (length, 3), width, "move", "use solve(...).chunks(), a slice of the solution, or write()"
    )


def new_array(shape: tuple[int, int], width: int, noun: str, way_out: str) -> MoveArray:
    """An empty array with a row for each `noun`, if there is the memory to fill it."""
    import numpy as np  # Importing it takes longer than the whole of a short command.

    size = shape[0] * shape[1] * width
    if size < LARGE_BYTES:
        return np.empty(shape, item_type(width))
    from .._system.memory import available_memory

    shortfall = "the system will not grant that"
    if size > (free := available_memory()):
        shortfall = f"only {size_in_words(free)} is free"
    else:
        try:
            return np.empty(shape, item_type(width))
        except MemoryError:
            pass
    raise MemoryError(
        f"{quantity(shape[0], noun)} need {size_in_words(size)} of memory, "
        f"but {shortfall}; {way_out}"
    )


def fitting_view(out: Any, length: int, width: int) -> memoryview:
    """A view of a caller's buffer, which is refused unless it is exactly right."""
    try:
        view = memoryview(out)
    except (TypeError, ValueError):
        raise TypeError(
            f"out must be a buffer such as a NumPy array or a bytearray, not {type(out).__name__}"
        ) from None
    code = view.format.lstrip(_NATIVE_ORDER)
    error: Exception | None = None
    if code != "BH"[width - 1] and not (code == "B" and isinstance(view.obj, bytearray | mmap)):
        error = TypeError(f"out must hold {item_type(width)}, not {getattr(out, 'dtype', code)}")
    elif view.readonly:
        error = ValueError("out is read-only; give a writable buffer")
    elif not view.c_contiguous:
        error = ValueError("out must be contiguous, in C order")
    elif view.nbytes != 3 * width * length or (view.ndim != 1 and view.shape != (length, 3)):
        error = ValueError(
            f"out must hold exactly {quantity(length, 'row')} of 3 {item_type(width)} "
            f"({quantity(3 * width * length, 'byte')}), but its shape is {view.shape}"
        )
    if error:
        view.release()  # While it is held, the caller could not close or resize the buffer.
        raise error
    return view


def to_array(window: Window, out: Any = None, threads: int | None = None) -> Any:
    """The window's moves, in `out` or in a new array."""
    window = window.narrowed()
    plan, length, width = window.plan, window.length, window.width
    is_small = 3 * width * length < LARGE_BYTES
    if not length or not (length == plan.length if is_small else not plan.shape.repeats):
        return Rows(window).array(length, out, threads)
    # Tiles would gain nothing, so each subtree is one call of its recursion, straight into `out`.
    out = allocate(length, width) if out is None else out
    with fitting_view(out, length, width) as shaped, shaped.cast("B") as view:
        if is_small:
            plan.fill(view, width)
        else:
            share_out(
                _subtrees(window), partial(_fill, view, width), _thread_count(len(view), threads)
            )
    return out


def _subtrees(window: Window) -> Iterator[tuple[Plan, int]]:
    """Subtrees that fit the cache, each with the number of moves before it."""
    waiting, before = window.subtrees()[::-1], 0
    while waiting:
        if (plan := waiting.pop()).length > _CACHED_MOVES:
            waiting += plan.split()[::-1]
        else:
            yield plan, before
            before += plan.length


def _fill(view: memoryview, width: int, job: tuple[Plan, int]) -> None:
    plan, before = job
    with view[3 * width * before : 3 * width * (before + plan.length)] as target:
        plan.fill(target, width)


class Rows:
    """Writes a window's moves into one buffer after another."""

    def __init__(self, window: Window) -> None:
        self._tiles = Tiles(window, bytes, 3 * window.width)
        self._width = window.width

    def array(self, length: int, out: Any = None, threads: int | None = None) -> Any:
        """The next `length` moves, in `out` or in a new array."""
        # New pages come into the cache as the system clears them, so plain stores suit them best.
        bypass_cache = out is not None and 3 * self._width * length >= LARGE_BYTES
        if out is None:
            out = allocate(length, self._width)
        else:
            fitting_view(out, length, self._width).release()
        if 3 * self._width * length < LARGE_BYTES:
            _kernels.active.concatenate(out, self._tiles.take(length), False)
        else:
            with memoryview(out) as shaped, shaped.cast("B") as view:
                self._copy(view, length, threads, bypass_cache)
        return out

    def _copy(self, view: memoryview, length: int, threads: int | None, bypass_cache: bool) -> None:
        threads = _thread_count(len(view), threads)
        slabs_each = -(-length // (threads * self._tiles.stretch))
        row = 3 * self._width

        def slabs() -> Iterator[tuple[slice, list[bytes]]]:
            start = 0
            for moves in portions(length, -(-length // (threads * slabs_each))):
                yield slice(start, start := start + moves * row), self._tiles.take(moves)

        def copy(slab: tuple[slice, list[bytes]]) -> None:
            with view[slab[0]] as target:
                _kernels.active.concatenate(target, slab[1], bypass_cache)

        share_out(slabs(), copy, threads)


def _thread_count(size: int, most: int | None) -> int:
    if most is None:  # The fallback holds the GIL as it copies.
        most = 1 if _kernels.active.NAME == "python" else min(core_count(), _MOST_DEFAULT_THREADS)
    return min(most, 1 + size // _THREAD_BYTES)
