"""Holds the generator to pure Python that shares none of its logic."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from random import Random
from time import perf_counter

import numpy as np

from . import _kernels, reference
from ._solving.api import solve
from ._solving.arrays import item_type, item_width
from ._values.numbers import brief, counted
from ._values.state import Move

MAX_WALKED_DISKS = 24
_WALKED_WINDOW = 1 << 22  # Large enough to be written with streaming stores.
_SAMPLES = 64
_SAMPLED_WINDOW = 1 << 12

Triple = tuple[int, int, int]


@dataclass(frozen=True)
class CrossCheck:
    """True only if the compiled generator ran, and agreed. `str` gives the report."""

    disks: int
    backend: str
    sampled: bool
    moves_compared: int
    first_difference: int | None
    generated: Move | None
    expected: Move | None
    generator_seconds: float
    oracle_seconds: float

    def __bool__(self) -> bool:
        return self.backend == "cython" and self.first_difference is None

    def __str__(self) -> str:
        generator = "compiled code" if self.backend == "cython" else "fallback"
        oracle = "closed form" if self.sampled else "plain recursion"
        lines = []
        if self.backend != "cython":
            lines.append("The compiled extension is not in use, so it was NOT checked.")
        if self.first_difference is not None:
            lines.append(
                f"Move {brief(self.first_difference)} differs: the {generator} gives "
                f"{self.generated}, and the {oracle} gives {self.expected}."
            )
            return "\n".join(lines)
        moves = counted(self.moves_compared, "move")
        lines.append(
            f"{counted(self.disks, 'disk')}: the {generator} agrees with the pure-Python {oracle} "
            + (f"on {moves}." if self.sampled else f"on all {moves}.")
        )
        if self.sampled:
            lines.append("The tower is too long to walk, so those are sampled windows.")
        for name, seconds in (generator, self.generator_seconds), (oracle, self.oracle_seconds):
            if self.moves_compared and seconds:
                rate = self.moves_compared / seconds / 1e6
                lines.append(f"  {name:<16}{rate:>10,.1f} million moves a second")
        return "\n".join(lines)


def cross_check(disks: int) -> CrossCheck:
    """Compare the compiled generator with pure Python, in bounded memory.

    Up to 24 disks, every move is held to `reference.hanoi`. Past that, sampled windows are held
    to a closed form. The result is true only if the compiled code ran and agreed.
    """
    solution = solve(disks)
    disks, length = solution.puzzle.disks, solution.length
    sampled = disks > MAX_WALKED_DISKS
    recursion = reference.hanoi(disks)
    dtype = item_type(item_width(disks))
    buffer = np.ones((min(length, _WALKED_WINDOW), 3), dtype)
    compared, generator_seconds, oracle_seconds = 0, 0.0, 0.0
    number = generated = expected = None
    for window in _samples(length) if sampled else _whole_tower(length):
        started = perf_counter()
        ours = solution[window.start : window.stop].to_array(buffer[: len(window)])
        generator_seconds += perf_counter() - started

        started = perf_counter()
        oracle = _closed_form(disks, window) if sampled else islice(recursion, len(window))
        theirs = np.fromiter(chain.from_iterable(oracle), dtype, 3 * len(window)).reshape(-1, 3)
        oracle_seconds += perf_counter() - started

        if not np.array_equal(ours, theirs):
            row = int((ours != theirs).any(axis=1).argmax())
            compared, number = compared + row + 1, window.start + row + 1
            generated, expected = Move(*ours[row].tolist()), Move(*theirs[row].tolist())
            break
        compared += len(window)
    return CrossCheck(
        disks,
        _kernels.active.NAME,
        sampled,
        compared,
        number,
        generated,
        expected,
        generator_seconds,
        oracle_seconds,
    )


def _whole_tower(length: int) -> list[range]:
    return [range(length)[at : at + _WALKED_WINDOW] for at in range(0, length, _WALKED_WINDOW)]


def _samples(length: int) -> list[range]:
    """Both ends, the middle, and random places between. No two windows overlap."""
    stride, random = length // _SAMPLES, Random(0)
    starts = [
        stride * part + random.randrange(_SAMPLED_WINDOW, stride - 2 * _SAMPLED_WINDOW)
        for part in range(_SAMPLES)
    ]
    starts += [0, (length - _SAMPLED_WINDOW) // 2, length - _SAMPLED_WINDOW]
    return [range(start, start + _SAMPLED_WINDOW) for start in sorted(starts)]


def _closed_form(disks: int, indexes: Iterable[int]) -> Iterator[Triple]:
    """Move m takes the disk of m's lowest set bit, and each disk circles the pegs one way."""
    for index in indexes:
        number = index + 1
        disk = (number & -number).bit_length()
        earlier_moves = (number >> disk) % 3
        turn = 2 if (disks - disk) % 2 == 0 else 1
        yield disk, earlier_moves * turn % 3, (earlier_moves + 1) * turn % 3
