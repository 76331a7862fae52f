"""Many moves or positions of a solution at once, at any indexes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .. import _kernels
from .._kernels.buffers import EDGE
from .._model.numbers import checked_int, quantity, short_number
from .._plans.plan import NOTHING, Plan, Shape, move
from .._plans.tiles import Window
from .._plans.walk import apply_moves
from .arrays import allocate, new_array

if TYPE_CHECKING:
    from .arrays import MoveArray

_SPAN = 1 << 62  # The kernels count in 64 bits, so indexes further apart are looked up apart.
_BATCH = 1 << 18  # Ctrl-C gets a turn after so many indexes, or a sixteenth as many positions.


def moves_at(window: Window, indexes: Any) -> MoveArray:
    indexes = _checked(indexes, window.length - 1, window.length)
    out = allocate(len(indexes), window.width)
    for rows, _, table, near in _batches(window, indexes, _BATCH):
        found = allocate(len(near), window.width)
        _kernels.active.look_up_moves(found, table, near, window.width)
        out[rows] = found
    return out


def states_at(window: Window, start: bytes, indexes: Any) -> MoveArray:
    import numpy as np

    indexes = _checked(indexes, window.length, window.length)
    out = new_array((len(indexes), len(start)), 1, "position", "ask for fewer at a time")
    for rows, first, table, near in _batches(window, indexes, _BATCH // 16):
        apply_moves(window.plan, first, positions := bytearray(start))
        found = np.tile(np.frombuffer(positions, np.uint8), (len(near), 1))
        if start:
            _kernels.active.look_up_states(found, table, near, len(start))
        out[rows] = found
    return out


def _checked(indexes: Any, last: int, length: int) -> Any:
    """The indexes as an array, with those from the end counted from the start."""
    import numpy as np

    if isinstance(indexes, list | range):
        given = [checked_int(index, "an index") for index in indexes]
        is_small = all(-_SPAN < bound(given, default=0) < _SPAN for bound in (min, max))
        indexes = np.array(given, np.int64 if is_small else object)
    elif not hasattr(indexes, "__array__"):
        raise TypeError(f"indexes must be an array or a list, not {type(indexes).__name__}")
    elif (indexes := np.asarray(indexes)).ndim != 1:
        raise TypeError(f"indexes must have one dimension, not the shape {indexes.shape}")
    elif indexes.dtype == object:
        return _checked(indexes.tolist(), last, length)
    elif indexes.dtype.kind == "b":
        raise TypeError("indexes must be integers, not a mask; use numpy.flatnonzero(mask)")
    elif indexes.dtype.kind not in "iu":
        raise TypeError(f"indexes must be integers, not {indexes.dtype}")
    low, high = (int(indexes.min()), int(indexes.max())) if len(indexes) else (0, last)
    for index in low, high:
        if len(indexes) and not -last - 1 <= index <= last:
            raise outside(index, length)
    if low < 0:
        indexes = indexes.astype(np.int64 if last < _SPAN else object)
        indexes[indexes < 0] += last + 1
    return indexes


def outside(index: int, length: int) -> IndexError:
    return IndexError(f"index {short_number(index)} is outside the {quantity(length, 'move')}")


def _batches(window: Window, indexes: Any, size: int) -> Iterator[tuple[Any, int, bytes, Any]]:
    """Some rows of the output, a place in the plan, a table from there, and the indexes in it."""
    import numpy as np

    groups: list[Any] = [range(len(indexes))] if len(indexes) else []
    if groups and int(indexes.max()) - int(indexes.min()) >= _SPAN:
        order = np.argsort(indexes)
        spans = indexes[order] // indexes.dtype.type(_SPAN)
        groups = np.split(order, np.flatnonzero(spans[1:] != spans[:-1]) + 1)
    for group in groups:
        wanted = indexes if isinstance(group, range) else indexes[group]
        near = (wanted - wanted.min()).astype(np.uint64)
        first = window.start + int(wanted.min())
        stop = min(first + int(near.max()) + 1, window.plan.length)
        table = _table(window._replace(start=first, stop=stop).subtrees())
        for at in range(0, len(near), size):
            rows = slice(at, at + size)
            yield rows if isinstance(group, range) else group[rows], first, table, near[rows]


def _table(subtrees: list[Plan]) -> bytes:
    """The root's edge, and then those of every shape that the subtrees hold."""
    if subtrees and subtrees[0].is_sequence:
        subtrees = subtrees[0].split()
    # The position after the last move is found as the start of one more, which is never made.
    edges = [(0, Plan(Shape(0, 0, (*subtrees, move(1, 0, 1))), 0, NOTHING.pegs))]
    first_edges: dict[Shape, int] = {}
    table = []
    for start, plan in edges:  # The list grows as it is walked.
        shape, parts = plan.shape, plan.shape.split()
        if shape not in first_edges:
            first_edges[shape], before = len(edges), 0
            for part in parts:
                edges.append((before, part))
                before += part.length
        place = first_edges[shape], len(parts)
        table.append(
            EDGE.pack(start, *place, plan.offset, shape.height, plan.is_classic, plan.pegs)
        )
    return b"".join(table)
