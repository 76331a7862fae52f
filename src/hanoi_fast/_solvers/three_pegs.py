"""Three pegs: any position to any other, under any rule. The distances come from the kernel."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from .. import _kernels
from .._kernels.buffers import TOO_FAR
from .._kernels.pure.three_pegs import JOURNEYS, crossing, gathering, tower_lengths
from .._model.rules import reversed_table
from .._model.state import largest_misplaced
from .._plans.plan import NOTHING, Plan, Shape, move, sequence
from .solver import Solver


class _Step(NamedTuple):
    disk: int
    source: int
    target: int
    with_smaller: bool = False  # Then the disk is the bottom of a tower.


class ThreePegs(Solver):
    def distance(self) -> int:
        start, goal = self.start, self.goal
        if len(start) <= 64:
            _kernels.active.fill_distances(found := bytearray(8), start, goal, self.allowed)
            if (moves := int.from_bytes(found, sys.byteorder)) < TOO_FAR:
                return moves
        if self._is_between_towers():
            return _tower_length(len(start), start[0], goal[0], self.allowed)
        return crossing(start, goal, self.allowed)[0]

    def plan(self) -> Plan:
        start, goal, allowed = self.start, self.goal, self.allowed
        if not (n := largest_misplaced(start, goal)):
            return NOTHING
        towers, a, c = Towers(allowed, n), start[n - 1], goal[n - 1]
        if self._is_between_towers():
            return towers.plan(n, 0, bytes([a, c, 3 - a - c]))
        route = _route(a, c, by_way=crossing(start, goal, allowed)[1])
        first, last = 3 - route[0] - route[1], 3 - route[-2] - route[-1]
        spreading = list(_gather(goal[: n - 1], last, reversed_table(allowed)))
        steps = [
            *_gather(start[: n - 1], first, allowed),
            *_cross(n, route),
            *(_Step(disk, to, source, whole) for disk, source, to, whole in reversed(spreading)),
        ]
        return sequence(map(towers.plan_of, steps))

    def _is_between_towers(self) -> bool:
        ends = self.start, self.goal
        return self.start != self.goal and all(end.count(end[0]) == len(end) for end in ends)


def _route(a: int, c: int, *, by_way: bool) -> list[int]:
    return [a, 3 - a - c, c] if by_way else [a, c]


def _cross(disk: int, route: list[int]) -> Iterator[_Step]:
    """A disk's moves, and between two of them, the smaller disks getting out of its way again."""
    for number, (here, there) in enumerate(pairwise(route)):
        if number:
            yield _Step(disk - 1, there, route[0], with_smaller=True)
        yield _Step(disk, here, there)


def _gather(positions: bytes, target: int, allowed: bytes) -> Iterator[_Step]:
    """Each disk that is out of place crosses, and the smaller ones follow it as a tower."""
    _, _, by_way = gathering(positions, allowed)
    routes = []
    for disk in range(len(positions), 0, -1):
        if positions[disk - 1] != target:
            route = _route(positions[disk - 1], target, by_way=(disk, target) in by_way)
            routes.append((disk, route))
            target = 3 - route[0] - route[1]
    for disk, route in reversed(routes):
        yield from _cross(disk, route)
        yield _Step(disk - 1, 3 - route[-2] - route[-1], route[-1], with_smaller=True)


class Towers:
    """Makes each shape once. With a rule, it serves towers of up to `tallest` disks."""

    def __init__(self, allowed: bytes | None = None, tallest: int = 0) -> None:
        self._allowed = None if allowed is None or sum(allowed) == 6 else allowed
        self._made: dict[tuple[int, bytes | None], Shape] = {}
        if self._allowed:
            self._lengths = list(islice(tower_lengths(self._allowed), tallest + 1))

    def plan(self, height: int, offset: int, pegs: bytes) -> Plan:
        return Plan(self.shape(height, pegs), offset, pegs)

    def plan_of(self, step: _Step) -> Plan:
        disk, a, c, with_smaller = step
        return self.plan(disk, 0, bytes([a, c, 3 - a - c])) if with_smaller else move(disk, a, c)

    def shape(self, height: int, pegs: bytes) -> Shape:
        """Under a rule, a shape depends on the real pegs, so far as the rule tells them apart."""
        rule = self._allowed and bytes([self._allowed[3 * a + c] for a in pegs for c in pegs])
        if shape := self._made.get((height, rule)):
            return shape
        length = self._lengths[height][3 * pegs[0] + pegs[1]] if rule else (1 << height) - 1
        return self._made.setdefault((height, rule), _Tower(length, height, rule, pegs, self))


class _Tower(Shape):
    __slots__ = ("_names", "_towers", "allowed")

    def __init__(
        self, length: int, height: int, allowed: bytes | None, pegs: bytes, towers: Towers
    ) -> None:
        super().__init__(length, height)
        self.allowed, self._names, self._towers = allowed, pegs, towers

    def divide(self) -> Iterable[Plan]:
        n, (a, c, b) = self.height, range(3)
        if self.allowed is None or self.allowed[3 * a + c]:
            return self._smaller(a, b), move(n, a, c), self._smaller(b, c)
        # Every peg reaches every other, so without a-c there must be a-b and b-c.
        there, back = self._smaller(a, c), self._smaller(c, a)
        return there, move(n, a, b), back, move(n, b, c), there

    def _smaller(self, a: int, c: int) -> Plan:
        pegs = bytes([a, c, 3 - a - c])
        real_pegs = pegs.translate(self._names.ljust(256))
        return Plan(self._towers.shape(self.height - 1, real_pegs), 0, pegs)

    def fill(self, out: memoryview, offset: int, pegs: bytes, width: int) -> None:
        if self.allowed:
            _kernels.active.fill_restricted(out, self.height, pegs, self.allowed, offset, width)
        else:
            _kernels.active.fill_tower(out, self.height, pegs[0], pegs[2], pegs[1], offset, width)


def _tower_length(disks: int, source: int, target: int, allowed: bytes) -> int:
    """One length with no table: a disk more is a linear map, applied by repeated squaring."""
    if sum(allowed) == 6:
        return (1 << disks) - 1
    matrix = []
    for a, b, c in JOURNEYS:
        smaller = (
            [(a, c, b), (b, a, c)] if allowed[3 * a + c] else [(a, b, c), (c, b, a), (a, b, c)]
        )
        matrix.append([*map(smaller.count, JOURNEYS), len(smaller) - 1])
    matrix.append(lengths := [0, 0, 0, 0, 0, 0, 1])
    while disks:
        if disks % 2:
            lengths = _times(matrix, lengths)
        if disks := disks // 2:
            columns = [list(column) for column in zip(*matrix, strict=True)]
            matrix = [_times(columns, row) for row in matrix]
    return lengths[JOURNEYS.index((source, 3 - source - target, target))]


def _times(matrix: list[list[int]], vector: list[int]) -> list[int]:
    return [sum(map(int.__mul__, row, vector)) for row in matrix]
