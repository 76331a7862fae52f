"""A scanned text, as runs of entries that share a shape."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..move_list import Stop
from .columns import Row
from .entries import Entry, Kind
from .shapes import Shape, row_of, shapes_of
from .tape import Numbers, Tape

MAX_RUNS = 200_000
_EARLY_ENTRIES = 4096


class Run(NamedTuple):
    kind: Kind
    shape: Shape | None
    start: int  # on the tape
    stop: int
    size: int  # entries, not counting blank lines
    first: int  # the numbers of its first and last entries
    last: int


class Document:
    def __init__(self, entries: list[Entry], tape: Tape, labels: Iterable[str]) -> None:
        self.entries, self.tape = entries, tape
        early_uses = tape.counts(0, min(len(tape), _EARLY_ENTRIES), len(entries)).tolist()
        self.tokens, self.shapes = shapes_of(entries, early_uses, labels)
        self._line_ends = np.array([entry.line_ends for entry in entries], np.intp)
        self._is_blank = np.array([entry.kind is Kind.BLANK for entry in entries], bool)
        self.runs = self._runs()

    def row(self, number: int, shape: Shape) -> Row:
        """An entry's slots, without those of a prompt before the move or of a remark after it."""
        row, slots = row_of(self.tokens[number]), len(shape.rows[0])
        return row[:slots] if self.shapes[number] is shape else row[-slots:]

    def line_at(self, position: int) -> int:
        before = self.tape.counts(0, min(position, len(self.tape) - 1), len(self.entries))
        return 1 + int(before @ self._line_ends)

    def numbers(self, start: int, stop: int, wanted: NDArray[np.bool_]) -> Iterator[Numbers]:
        """The wanted entries in a range of the tape."""
        for numbers in self.tape.read(start, stop):
            keep = wanted.take(numbers)
            yield numbers if keep.all() else numbers[keep]

    def opening(self, run: Run) -> list[int]:
        """A run's first two entries."""
        numbers = self.numbers(run.start, min(run.stop, run.start + 8), ~self._is_blank)
        return [int(number) for number in islice(chain.from_iterable(numbers), 2)]

    def _runs(self) -> list[Run]:
        """A run ends where the shape changes, and also wherever a second list might begin."""
        codes: dict[object, int] = {}
        keys = zip(self.shapes, self.entries, strict=True)
        code_of = np.array([codes.setdefault(s or e.kind, len(codes)) for s, e in keys], np.int32)
        restarts = np.array([self._is_first_step(number) for number in range(len(code_of))], bool)
        runs: list[Run] = []
        offset, previous_code = 0, -1
        for numbers in self.tape.read(0, len(self.tape)):
            is_blank = self._is_blank.take(numbers)
            places = np.arange(offset, offset := offset + len(numbers))
            if has_blanks := is_blank.any():
                numbers, places = numbers[~is_blank], places[~is_blank]
            if not len(numbers):
                continue
            code = code_of.take(numbers)
            breaks = np.diff(code, prepend=np.int32(previous_code)) != 0
            if restarts.any():
                breaks |= restarts.take(numbers)
            if has_blanks:  # The start of a paragraph, unless every entry is one.
                spaced = np.diff(places, prepend=runs[-1].stop - 1 if runs else 0) > 1
                breaks[:-1] |= spaced[:-1] & ~spaced[1:]
            starts = np.flatnonzero(breaks).tolist()
            for start, stop in zip([0, *starts], [*starts, len(numbers)], strict=True):
                if start == stop:
                    continue
                first, last = int(numbers[start]), int(numbers[stop - 1])
                end = int(places[stop - 1])
                if breaks[start]:
                    kind, shape = self.entries[first].kind, self.shapes[first]
                    runs.append(
                        Run(kind, shape, int(places[start]), end + 1, stop - start, first, last)
                    )
                else:
                    runs[-1] = runs[-1]._replace(stop=end + 1, size=runs[-1].size + stop, last=last)
            previous_code = code[-1]
            if len(runs) > MAX_RUNS:
                raise Stop(
                    "too-large",
                    f"the text changes its form over {MAX_RUNS:,} times; "
                    "leave out what is not a move",
                )
        return runs

    def _is_first_step(self, number: int) -> bool:
        shape = self.shapes[number]
        if not (shape and shape.columns and shape.columns.step is not None):
            return False
        steps = {row[shape.columns.step] for row in shape.rows[:3]}
        return len(steps) > 1 and self.row(number, shape)[shape.columns.step] == min(steps)
