"""A move, and a position of the disks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .labels import peg_labels, peg_name
from .numbers import MAX_COUNTED_DISKS, MAX_PEGS, MIN_PEGS, whole


class Move(NamedTuple):
    """One move. Disk 1 is the smallest, and pegs count from 0."""

    disk: int
    source: int
    target: int


# Pickles name a class by its module, so public classes go by their public one.
Move.__module__ = "hanoi_fast"


class State:
    """A legal position, made from each peg's disks, bottom to top. It is immutable and hashable.

    >>> State([[3], [2, 1], []]).positions
    (1, 1, 0)
    """

    __module__ = "hanoi_fast"
    __slots__ = ("_pegs", "_positions")
    _pegs: int
    _positions: bytes

    def __init__(self, stacks: Iterable[Iterable[int]]) -> None:
        try:
            piles = [list(stack) for stack in stacks]
        except TypeError:
            raise TypeError("a state must be a list of stacks, as in [[3, 2, 1], [], []]") from None
        self._pegs = whole(len(piles), "the number of pegs", MIN_PEGS, MAX_PEGS)
        peg_of: dict[int, int] = {}
        for peg, pile in enumerate(piles):
            beneath = MAX_COUNTED_DISKS + 1
            for item in pile:
                disk = whole(item, "a disk", 1, MAX_COUNTED_DISKS)
                if disk in peg_of:
                    raise ValueError(f"disk {disk} appears twice")
                if disk > beneath:
                    raise ValueError(
                        f"disk {disk} lies on the smaller disk {beneath} on {peg_name(peg)}; "
                        "write each stack bottom to top, as in [3, 2, 1]"
                    )
                peg_of[disk], beneath = peg, disk
        try:
            self._positions = bytes([peg_of[disk] for disk in range(1, len(peg_of) + 1)])
        except KeyError as missing:
            raise ValueError(f"disk {missing} is missing; disks are numbered from 1 up") from None

    @classmethod
    def from_positions(cls, positions: Iterable[int], pegs: int = 3) -> State:
        """Make a state from each disk's peg, smallest disk first.

        >>> State.from_positions([1, 1, 0])
        State([[3], [2, 1], []])
        """
        pegs = whole(pegs, "pegs", MIN_PEGS, MAX_PEGS)
        checked = bytes(
            whole(peg, f"the peg of disk {disk}", 0, pegs - 1)
            for disk, peg in enumerate(positions, start=1)
        )
        whole(len(checked), "the number of disks", 0, MAX_COUNTED_DISKS)
        return trusted_state(checked, pegs)

    @property
    def positions(self) -> tuple[int, ...]:
        """Each disk's peg, smallest disk first."""
        return tuple(self._positions)

    @property
    def stacks(self) -> tuple[tuple[int, ...], ...]:
        """Each peg's disks, bottom to top."""
        stacks: list[list[int]] = [[] for _ in range(self._pegs)]
        for disk in range(len(self._positions), 0, -1):
            stacks[self._positions[disk - 1]].append(disk)
        return tuple(map(tuple, stacks))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return (self._pegs, self._positions) == (other._pegs, other._positions)

    def __hash__(self) -> int:
        return hash((self._pegs, self._positions))

    def __reduce__(self) -> tuple[object, ...]:
        return State, (self.stacks,)

    def __repr__(self) -> str:
        return f"State({[list(stack) for stack in self.stacks]})"

    def __str__(self) -> str:
        from .._board.text import board_text

        return board_text(self.stacks, peg_labels(None, self._pegs))

    def _repr_svg_(self) -> str | None:
        """Jupyter's hook. None makes it fall back to text."""
        from .._board.layout import MAX_DRAWN_DISKS, Layout
        from .._board.svg import svg

        if len(self._positions) > MAX_DRAWN_DISKS:
            return None
        return svg(Layout(len(self._positions), peg_labels(None, self._pegs)), self.stacks)


def trusted_state(positions: bytes | bytearray, pegs: int) -> State:
    """Make a state from positions that the package worked out itself, with no checks."""
    state = object.__new__(State)
    state._positions, state._pegs = bytes(positions), pegs
    return state


def tower_peg(state: State) -> int | None:
    """The peg that holds every disk, if there is one."""
    positions = state._positions
    return positions[0] if positions and positions.count(positions[0]) == len(positions) else None
