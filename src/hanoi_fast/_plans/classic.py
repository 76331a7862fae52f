"""Three pegs, every move allowed: whole towers, and any position to any other."""

from .plan import Plan, Planner, sequence


class Classic(Planner):
    def length(self, height: int, source: int, target: int, pegs: int) -> int:
        return (1 << height) - 1

    def divide(self, tower: Plan) -> tuple[Plan, ...]:
        smallest, n = tower.smallest, tower.largest
        a, b, c = tower.source, tower.spares[0], tower.target
        return (
            self.tower(smallest, n - 1, a, b, (c,)),
            self.move(n, a, c),
            self.tower(smallest, n - 1, b, c, (a,)),
        )


def distance(start: bytes, goal: bytes) -> int:
    """The fewest moves between two different positions, each given as its disks' pegs."""
    return min(_once_and_twice(start, goal, _largest_misplaced(start, goal)))


def route(start: bytes, goal: bytes) -> Plan:
    """A shortest way between two different positions.

    Disks below the largest misplaced one never move. That disk either goes straight to its goal,
    or stops on the third peg on its way, which is shorter when the others start and end badly.
    """
    planner = Classic()
    disk = _largest_misplaced(start, goal)
    a, c = start[disk - 1], goal[disk - 1]
    b = 3 - a - c
    once, twice = _once_and_twice(start, goal, disk)
    if once <= twice:
        gather_on, spread_from, middle = b, b, [planner.move(disk, a, c)]
    else:
        gather_on, spread_from = c, a
        middle = [
            planner.move(disk, a, b),
            planner.tower(1, disk - 1, c, a, (b,)),
            planner.move(disk, b, c),
        ]
    parts = []
    for smaller, peg, tower_peg in reversed(_strays(start[: disk - 1], gather_on)):
        aside = 3 - peg - tower_peg
        parts.append(planner.move(smaller, peg, tower_peg))
        parts.append(planner.tower(1, smaller - 1, aside, tower_peg, (peg,)))
    parts += middle
    # Spreading a tower out is gathering it, played backwards.
    for smaller, peg, tower_peg in _strays(goal[: disk - 1], spread_from):
        aside = 3 - peg - tower_peg
        parts.append(planner.tower(1, smaller - 1, tower_peg, aside, (peg,)))
        parts.append(planner.move(smaller, tower_peg, peg))
    return sequence(parts)


def _largest_misplaced(start: bytes, goal: bytes) -> int:
    return next(disk for disk in range(len(start), 0, -1) if start[disk - 1] != goal[disk - 1])


def _once_and_twice(start: bytes, goal: bytes, disk: int) -> tuple[int, int]:
    """The lengths if the largest misplaced disk moves once, and if it moves twice."""
    a, c = start[disk - 1], goal[disk - 1]
    b = 3 - a - c
    before, after = start[: disk - 1], goal[: disk - 1]
    once = _gathering(before, b) + 1 + _gathering(after, b)
    twice = _gathering(before, c) + 1 + (1 << (disk - 1)) + _gathering(after, a)
    return once, twice


def _strays(positions: bytes, target: int) -> list[tuple[int, int, int]]:
    """To gather a tower on `target`: each disk that is out of place, its peg, and where it goes.

    The largest comes first. For it to move, all smaller disks must gather on the third peg.
    """
    strays = []
    for disk in range(len(positions), 0, -1):
        peg = positions[disk - 1]
        if peg != target:
            strays.append((disk, peg, target))
            target = 3 - peg - target
    return strays


def _gathering(positions: bytes, target: int) -> int:
    # A stray costs its own move, and 2**(disk - 1) - 1 more to bring the smaller ones onto it.
    return sum([1 << (disk - 1) for disk, _, _ in _strays(positions, target)])
