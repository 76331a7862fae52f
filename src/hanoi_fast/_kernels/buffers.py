"""The layouts that kernels share with their callers."""

from struct import Struct
from typing import Any, NamedTuple

Buffer = Any  # anything contiguous with the buffer protocol, which has no type before Python 3.12
# A move, by the bytes in each of its numbers.
ROWS = {1: Struct("3B"), 2: Struct("3H")}
TOO_FAR = 2**63  # what `fill_distances` gives for this distance or more
MOST_WALKED = 2**64 - 1  # The compiled `Walker` counts moves in 64 bits.


def step_code(disk: int, source: int, target: int, with_smaller: bool) -> int:
    """A step of a `route`: a disk moves, alone or as the bottom of a tower."""
    return ((disk * 3 + source) * 3 + target) * 2 + with_smaller


class LinePart(NamedTuple):
    """A stretch of a line: one of some spellings, picked by a column of the row. See lines.pxi."""

    column: int
    table: bytes
    stride: int
    place: int = 0
    top: int = 0

    @property
    def last_size(self) -> int:
        """The length of the last spelling."""
        return int.from_bytes(self.table[-2:], "little")


def line_part(column: int, spellings: list[bytes], first: int = 0) -> LinePart:
    """The spellings are those of the numbers from `first` up."""
    stride = (max(map(len, spellings), default=0) + 2 + 15) // 16 * 16
    entries = [text.ljust(stride - 2) + len(text).to_bytes(2, "little") for text in spellings]
    return LinePart(column, b"".join([bytes(first * stride), *entries]), stride)


# The kinds of an Op. The first three are also the columns of a row.
DISK, SOURCE, TARGET, STEP, TEXT, PADDING, ANYTHING = range(7)
# What a peg's field takes besides its labels, as a peg that does not exist.
NO_OTHERS, ANY_NUMBER, ANY_LETTER, ANY_WORD = range(4)
LONGEST_ANYTHING = 400


class Op(NamedTuple):
    """One step in matching a template. See match.pxi."""

    kind: int
    text: bytes = b""  # to match; or for a field, what may follow it with no gap
    is_loose: bool = False  # line breaks count as blanks; or for a field, anything may follow
    base: int = 10
    grouping: int = 0  # the byte between groups of digits
    sign: int = 1
    shift: int = 0
    labels: tuple[tuple[bytes, int], ...] = ()  # spellings and their pegs, the longest first
    numbers: tuple[tuple[int, int], ...] = ()  # labels that are numbers, and their pegs
    others: int = NO_OTHERS


# Where a run of moves starts and ends, and those places' lines; each move's [disk,] source and
# target as uint16, its line as an int64 and its start as a uint32; the first and last steps; and
# what each {} of the first move covers.
Found = tuple[int, int, int, int, bytes, bytes, bytes, int, int, list[bytes]]
