"""Which moves are made for checking, and by which of the package's ways to make them."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from .._model.limits import LETTERS
from .._model.pegs import Peg
from .._solving.api import hanoi
from .._solving.solution import Solution
from .recursions import Call

# Neither is a power of two, so that arrays start at every kind of place in a plan.
CHUNK_MOVES = (1 << 18) + 1  # So many stay in the cache until they are compared.
_LARGE_BYTES = 36_000_006  # enough for two threads, and for streaming stores
_CHUNKS_AFTER_EACH_LARGE = 2000
_SAMPLES = 64
_SAMPLED_MOVES = 1 << 12
_HEIGHTS = 21, 24  # the tallest tower of the fast path of `hanoi`, and one that takes threads


def arrays_of(window: Solution) -> Iterator[Any]:
    """Its moves, in arrays that are good until the next is drawn.

    Chunks are put together from the same tiles as a large output, but are quicker to compare.
    """
    kind = window[:0].to_array().dtype
    large = min(window.length, _LARGE_BYTES // (3 * kind.itemsize))
    buffer = np.full((large, 3), 0xFF, kind)
    while window:
        yield window[:large].to_array(buffer[: min(large, window.length)], threads=2)
        cut = large + _CHUNKS_AFTER_EACH_LARGE * CHUNK_MOVES
        yield from window[large:cut].chunks(CHUNK_MOVES)
        window = window[cut:]


def samples(length: int) -> list[range]:
    """Both ends, the middle, and random places between. No two windows overlap."""
    stride, random = length // _SAMPLES, Random(0)
    starts = [
        stride * part + random.randrange(_SAMPLED_MOVES, stride - 2 * _SAMPLED_MOVES)
        for part in range(_SAMPLES)
    ]
    starts += [0, (length - _SAMPLED_MOVES) // 2, length - _SAMPLED_MOVES]
    return [range(start, start + _SAMPLED_MOVES) for start in sorted(starts)]


def openings(tower: Call) -> list[Call]:
    """A tower begins by moving a shorter one, so these calls make its first moves."""
    a, b, c = tower.pegs
    heights = sorted({min(height, tower.n) for height in _HEIGHTS} - {0})
    return [Call(n, 0, (a, b, c) if (tower.n - n) % 2 == 0 else (a, c, b)) for n in heights]


def made_by_hanoi(call: Call) -> Iterator[tuple[str, Any]]:
    """Each way to ask `hanoi` for these moves, as code, and what it gives."""
    spellings: list[Sequence[Peg]] = [call.pegs]
    if call.n <= _HEIGHTS[0]:  # Letters take the general path, as a taller tower does anyway.
        spellings.append([LETTERS[peg] for peg in call.pegs])
    for a, b, c in spellings:
        arguments = f"{call.n}, {a!r}, {b!r}, {c!r}"
        yield f"hanoi({arguments})", (moves := hanoi(call.n, a, b, c))
        moves.fill(0xFF)
        hanoi(call.n, a, b, c, out=moves)
        yield f"hanoi({arguments}, out=...)", moves
