"""The kernels in pure Python. Each has a compiled twin with the same signature and results.

Kernels work on plain, contiguous buffers. They know nothing of NumPy, files or labels.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import cache
from struct import Struct

NAME = "python"
Buffer = bytearray | memoryview
_MAX_PEGS = 26
_MAX_HEIGHT = 24


def fill_tower(out: Buffer, n: int, a: int, b: int, c: int, smallest: int, width: int) -> None:
    """Write the moves that take `n` disks from `a` to `c` by way of `b`.

    The disks are numbered from `smallest` up. A move is three numbers of `width` bytes each.
    """
    if not (
        0 <= n <= _MAX_HEIGHT and 1 <= width <= 2 and len({a, b, c} & {*range(_MAX_PEGS)}) == 3
    ):
        raise ValueError("no such tower")
    if memoryview(out).nbytes != (2**n - 1) * 3 * width:
        raise ValueError("the tower does not fit the buffer exactly")
    move = Struct("3B" if width == 1 else "3H").pack

    @cache
    def hanoi(n: int, a: int, b: int, c: int) -> bytes:
        if n == 0:
            return b""
        return hanoi(n - 1, a, c, b) + move(smallest - 1 + n, a, c) + hanoi(n - 1, b, a, c)

    concatenate(out, [hanoi(n, a, b, c)], False)
    hanoi.cache_clear()


def concatenate(out: Buffer, tiles: Sequence[bytes], bypass_cache: bool) -> None:
    """Fill `out` with the tiles, end to end. Only the compiled twin can bypass the cache."""
    view = memoryview(out)
    if sum(map(len, tiles)) != view.nbytes:
        raise ValueError("the tiles do not fit the buffer exactly")
    if view.nbytes:
        view, start = view.cast("B"), 0
        for tile in tiles:
            view[start : start + len(tile)] = tile
            start += len(tile)


def replay(moves: Buffer, columns: int, width: int, positions: bytearray, allowed: bytes) -> int:
    """Play rows of ``[disk,] source, target`` until one is illegal, and return how many were not.

    `positions` holds each disk's peg, and is updated. `allowed` is a 26 by 26 table of flags.
    """
    view = memoryview(moves)
    if not (
        2 <= columns <= 3
        and 1 <= width <= 2
        and len(allowed) == _MAX_PEGS**2
        and view.nbytes % (columns * width) == 0
        and len(positions) <= 0xFFFF
        and max(positions, default=0) < _MAX_PEGS
    ):
        raise ValueError("no such board or moves")
    floor = len(positions) + 1  # Larger than any disk, so an empty peg needs no case of its own.
    stacks = [[floor] for _ in range(_MAX_PEGS)]
    for disk in range(len(positions), 0, -1):
        stacks[positions[disk - 1]].append(disk)
    played = 0
    for row in Struct(f"{columns}{'BH'[width - 1]}").iter_unpack(view.tobytes()):
        source, target = row[-2:]
        if source >= _MAX_PEGS or target >= _MAX_PEGS or not allowed[source * _MAX_PEGS + target]:
            break
        disk = stacks[source][-1]
        if disk >= stacks[target][-1] or (columns == 3 and row[0] != disk):
            break
        stacks[target].append(stacks[source].pop())
        positions[disk - 1] = target
        played += 1
    return played


class LineTable:
    """Lines that are already understood, each with a number that stands for it."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[bytes, bytes], int] = {}

    def add(self, head: bytes, tail: bytes, number: int) -> None:
        """Learn the line `head`. With a `tail`, learn the lines that have a counter between."""
        self._numbers[head, tail] = number

    def scan(
        self, text: bytes, start: int, counter: bytearray, out: Buffer
    ) -> tuple[int, int, int]:
        """Write each line's number to `out` as a uint32, until a line is unknown or it is full.

        `counter` spells the next step, if lines are counted, and is advanced in place.
        Returns where the scan stopped, the lines written, and how many of them were counted.
        """
        if not 0 <= start <= len(text):
            raise ValueError("start is outside the text")
        view = memoryview(out)
        room, found, counted = view.nbytes // 4, array("I"), 0
        while len(found) < room and (end := text.find(b"\n", start) + 1):
            line, number = text[start:end], None
            if counter:
                head, step, tail = line.partition(counter)
                if step and tail and (number := self._numbers.get((head, tail))) is not None:
                    _increment(counter)
                    counted += 1
            if number is None and (number := self._numbers.get((line, b""))) is None:
                break
            found.append(number)
            start = end
        if found:
            view.cast("B")[: 4 * len(found)] = found.tobytes()
        return start, len(found), counted


def _increment(counter: bytearray) -> None:
    """Add one, keeping the width and any separators."""
    for place in reversed(range(len(counter))):
        if counter[place] == ord("9"):
            counter[place] = ord("0")
        elif ord("0") <= counter[place] < ord("9"):
            counter[place] += 1
            return
