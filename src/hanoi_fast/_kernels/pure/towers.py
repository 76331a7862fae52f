"""The recursions, and the copying of tiles. Joining bytes runs at the speed of C."""

from collections.abc import Sequence
from functools import cache
from math import comb

from ..buffers import ROWS, Buffer


def fill_tower(out: Buffer, n: int, a: int, b: int, c: int, offset: int, width: int) -> None:
    """Fill `out` with the moves that take `n` disks from `a` to `c` by way of `b`."""
    fill_restricted(out, n, bytes([a, c, b]), b"\1" * 9, offset, width)


def fill_restricted(
    out: Buffer, n: int, pegs: bytes, allowed: bytes, offset: int, width: int
) -> None:
    """Like `fill_tower`, from pegs[0] to pegs[1]. `allowed` is a rule's table for those three."""

    def move(disk: int, a: int, c: int) -> bytes:
        return ROWS[width].pack(offset + disk, pegs[a], pegs[c])

    @cache
    def tower(n: int, a: int, c: int) -> bytes:
        b = 3 - a - c
        if n == 0:
            return b""
        if allowed[3 * a + c]:
            return b"".join([tower(n - 1, a, b), move(n, a, c), tower(n - 1, b, c)])
        there, back = tower(n - 1, a, c), tower(n - 1, c, a)
        return b"".join([there, move(n, a, b), back, move(n, b, c), there])

    concatenate(out, [tower(n, 0, 1)], False)
    tower.cache_clear()


def fill_stewart(out: Buffer, n: int, pegs: bytes, offset: int, width: int) -> None:
    """Like `fill_tower`, from pegs[0] to pegs[1] by the Frame-Stewart method."""

    def tower(n: int, offset: int, pegs: bytes) -> tuple[bytes, bytes]:
        """The rows with only their disks, and the pegs by themselves, for ease of renaming."""
        if n == 1:
            return ROWS[width].pack(offset + 1, 0, 0), pegs[:2]
        a, c, b, *others = pegs = pegs[: n + 1]
        power = 0
        while comb(power + len(pegs) - 2, power) < n:
            power += 1
        parked = min(
            comb(power + len(pegs) - 3, power - 1), n - comb(power + len(pegs) - 4, power - 1)
        )
        top_disks, there = tower(parked, offset, bytes([a, b, c, *others]))
        low_disks, across = tower(n - parked, offset + parked, bytes([a, c, *others]))
        back = there.translate(bytes.maketrans(bytes([a, b, c]), bytes([b, c, a])))
        return top_disks + low_disks + top_disks, there + across + back

    disks, ends = tower(n, offset, pegs)
    rows, low_byte = bytearray(disks), ROWS[width].pack(1, 0, 0).index(1)
    rows[width + low_byte :: 3 * width] = ends[::2]
    rows[2 * width + low_byte :: 3 * width] = ends[1::2]
    concatenate(out, [bytes(rows)], False)


def concatenate(out: Buffer, tiles: Sequence[bytes], bypass_cache: bool) -> None:
    """Fill `out` with the tiles, end to end. Only the compiled twin can bypass the cache."""
    view = memoryview(out)
    if sum(map(len, tiles)) != view.nbytes:
        raise ValueError("the moves do not fit the buffer exactly")
    if view.nbytes:
        view, start = view.cast("B"), 0
        for tile in tiles:
            view[start : start + len(tile)] = tile
            start += len(tile)
