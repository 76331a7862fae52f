"""The whole text as one small number for each entry, in memory while that is little."""

from bisect import bisect_right
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.intp]
_IN_MEMORY_BYTES = 1 << 25


class Tape:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115 (closed on exit)
        self._starts = [0]
        self._stretches: list[tuple[int, np.dtype[Any]]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def __len__(self) -> int:
        return self._starts[-1]

    def append(self, numbers: NDArray[np.uint32]) -> None:
        narrow = numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
        self._stretches.append((self._file.seek(0, 2), narrow.dtype))
        self._starts.append(len(self) + len(narrow))
        self._file.write(narrow.data)

    def read(self, start: int, stop: int) -> Iterator[Numbers]:
        while start < stop:
            stretch = bisect_right(self._starts, start) - 1
            offset, dtype = self._stretches[stretch]
            count = min(stop, self._starts[stretch + 1]) - start
            self._file.seek(offset + (start - self._starts[stretch]) * dtype.itemsize)
            yield np.frombuffer(self._file.read(count * dtype.itemsize), dtype).astype(np.intp)
            start += count

    def counts(self, start: int, stop: int, entries: int) -> Numbers:
        """How often each entry occurs in a range."""
        counts = np.zeros(entries, np.intp)
        for numbers in self.read(start, stop):
            counts += np.bincount(numbers, minlength=entries)
        return counts
