"""Whole towers on three pegs, where only some moves between pegs are allowed."""

from itertools import permutations

from .._values.rules import Pairs
from .plan import Plan, Planner

_JOURNEYS = list(permutations(range(3), 2))


def _steps(a: int, c: int, allowed: Pairs) -> list[tuple[int, int]]:
    """The recursion: journeys of the smaller disks, taking turns with moves of the largest."""
    b = 3 - a - c
    if (a, c) in allowed:
        return [(a, b), (a, c), (b, c)]
    # Every peg reaches every other, so without a-c there must be a-b and b-c.
    return [(a, c), (a, b), (c, a), (b, c), (a, c)]


class Restricted(Planner):
    moves_freely = False

    def __init__(self, allowed: Pairs, disks: int) -> None:
        super().__init__()
        self._steps = {journey: _steps(*journey, allowed) for journey in _JOURNEYS}
        self._lengths = [dict.fromkeys(_JOURNEYS, 0)]
        for _ in range(disks):
            smaller = self._lengths[-1]
            lengths = [
                sum([smaller[step] for step in steps[::2]], len(steps[1::2]))
                for steps in self._steps.values()
            ]
            # Symmetry makes many of these huge numbers equal, and one copy of each will do.
            shared = [lengths[lengths.index(length)] for length in lengths]
            self._lengths.append(dict(zip(_JOURNEYS, shared, strict=True)))

    def length(self, height: int, source: int, target: int, pegs: int) -> int:
        return self._lengths[height][source, target]

    def divide(self, tower: Plan) -> tuple[Plan, ...]:
        n = tower.largest
        return tuple(
            self.move(n, a, c) if turn % 2 else self.tower(1, n - 1, a, c, (3 - a - c,))
            for turn, (a, c) in enumerate(self._steps[tower.source, tower.target])
        )


def restricted_length(disks: int, source: int, target: int, allowed: Pairs) -> int:
    """One length with no table: a disk more is a linear map, applied by repeated squaring."""
    recursions = [_steps(*journey, allowed) for journey in _JOURNEYS]
    matrix = [[*map(steps[::2].count, _JOURNEYS), len(steps[1::2])] for steps in recursions]
    matrix.append([0, 0, 0, 0, 0, 0, 1])
    lengths = matrix[-1]
    while disks:
        if disks % 2:
            lengths = _times(matrix, lengths)
        if disks := disks // 2:
            columns = [list(column) for column in zip(*matrix, strict=True)]
            matrix = [_times(columns, row) for row in matrix]
    return lengths[_JOURNEYS.index((source, target))]


def _times(matrix: list[list[int]], vector: list[int]) -> list[int]:
    return [sum(map(int.__mul__, row, vector)) for row in matrix]
