"""What every format gives to `write`."""

from collections.abc import Iterator
from typing import NamedTuple

# Some bytes, good until the next block is drawn, and the number of moves in them.
Block = tuple[bytes | memoryview, int]


class Output(NamedTuple):
    size: int  # in bytes, as near as can be known beforehand
    blocks: Iterator[Block]
