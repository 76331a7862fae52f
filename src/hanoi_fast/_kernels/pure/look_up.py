"""Finds many moves or positions of a plan, each by one walk down a table of its shapes."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ..buffers import EDGE, ROWS, Buffer


class _Edge(NamedTuple):
    start: int
    first: int
    parts: int
    offset: int
    height: int
    is_classic: bool
    pegs: bytes


def look_up_moves(out: Buffer, table: bytes, indexes: Buffer, width: int) -> None:
    """Write the row of the move at each index."""
    edges = list(map(_Edge._make, EDGE.iter_unpack(table)))
    for row, index in enumerate(memoryview(bytes(indexes)).cast("Q")):
        disk, source, target = 1, 0, 1
        for _, edge in reversed(list(_walk(edges, index))):
            disk, source, target = disk + edge.offset, edge.pegs[source], edge.pegs[target]
        ROWS[width].pack_into(out, 3 * width * row, disk, source, target)


def look_up_states(out: Buffer, table: bytes, indexes: Buffer, disks: int) -> None:
    """Advance each row of positions in `out` from the root's start to the move at its index."""
    edges, positions = list(map(_Edge._make, EDGE.iter_unpack(table))), memoryview(out).cast("B")
    for row, index in enumerate(memoryview(bytes(indexes)).cast("Q")):
        offset, names = disks * row, edges[0].pegs
        for passed, edge in _walk(edges, index):
            for done in passed:
                first = offset + done.offset
                positions[first : first + done.height] = bytes([names[done.pegs[1]]]) * done.height
            offset, names = offset + edge.offset, edge.pegs.translate(names.ljust(256))


def _walk(edges: list[_Edge], index: int) -> Iterator[tuple[list[_Edge], _Edge]]:
    """At each level, the parts that come before the move, and the part that holds it."""
    edge = edges[0]
    while edge.parts:
        first, stop = edge.first, edge.first + edge.parts
        place = bisect_right(edges, index, first, stop, key=lambda part: part.start) - 1
        edge = edges[place]
        index -= edge.start
        yield edges[first:place], edge
