"""Plain Python's answers: the recursions, windows far into them, the rules, and a search."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, permutations
from typing import Any, NamedTuple

from .. import reference
from .._model.puzzle import Puzzle
from .._model.rules import Pairs, allowed_pairs
from .._model.state import tower_peg

Triple = tuple[int, int, int]
Positions = tuple[int, ...]


class Recursion(NamedTuple):
    length: int
    all_moves: Iterator[Triple]
    window: Callable[[range], Iterable[Triple]]
    name_for_windows: str = "plain recursion"


def recursion_for(puzzle: Puzzle) -> Recursion | None:
    """The recursion that solves a whole tower, where there is one."""
    n, a, c = puzzle.disks, tower_peg(puzzle.start), tower_peg(puzzle.goal)
    if puzzle.start == puzzle.goal:
        return Recursion(0, iter(()), lambda indexes: ())
    if a is None or c is None or (puzzle.pegs > 3 and puzzle.rule != "classic"):
        return None
    spares = [peg for peg in range(puzzle.pegs) if peg not in (a, c)]
    if puzzle.pegs > 3:
        return _frame_stewart(n, a, spares, c)
    if puzzle.rule != "classic":
        return _restricted(n, a, spares[0], c, allowed_pairs(puzzle.rule, 3))

    def closed_form(indexes: range) -> Iterator[Triple]:
        """Move m takes the disk of m's lowest set bit, and each disk circles the pegs one way."""
        for number in range(indexes.start + 1, indexes.stop + 1):
            disk = (number & -number).bit_length()
            earlier_moves = (number >> disk) % 3
            circle = (a, c, spares[0], a) if (n - disk) % 2 == 0 else (a, spares[0], c, a)
            yield disk, circle[earlier_moves], circle[earlier_moves + 1]

    return Recursion(2**n - 1, reference.hanoi(n, a, spares[0], c), closed_form, "closed form")


# For windows, a call is its number of moves and its arguments. A move has no arguments to expand.
_Call = tuple[int, Any]


def _restricted(n: int, a: int, b: int, c: int, allowed: Pairs) -> Recursion:
    def calls(n: int, a: int, c: int) -> list[_Call]:
        b = 3 - a - c
        route = (
            [(a, b), (a, c), (b, c)]
            if (a, c) in allowed
            else [(a, c), (a, b), (c, a), (b, c), (a, c)]
        )
        return [
            (1, (n, *pair)) if turn % 2 else (lengths[n - 1][pair], (n - 1, *pair))
            for turn, pair in enumerate(route)
        ]

    lengths = [dict.fromkeys(permutations(range(3), 2), 0)]
    for height in range(1, n + 1):
        lengths.append({pair: sum(call[0] for call in calls(height, *pair)) for pair in lengths[0]})
    window = _windows((lengths[n][a, c], (n, a, c)), calls, lambda *move: move)
    return Recursion(lengths[n][a, c], reference.restricted(n, allowed, a, b, c), window)


def _frame_stewart(n: int, a: int, spares: list[int], c: int) -> Recursion:
    best = reference.best_splits(n, len(spares) + 2)

    def call(n: int, above: int, a: int, spares: list[int], c: int) -> _Call:
        return best[len(spares) + 2][n][0] if spares else 1, (n, above, a, spares, c)

    def calls(n: int, above: int, a: int, spares: list[int], c: int) -> list[_Call]:
        (b, *others), (_, parked) = spares, best[len(spares) + 2][n]
        return [
            call(parked, above, a, [c, *others], b),
            call(n - parked, above + parked, a, others, c),
            call(parked, above, b, [a, *others], c),
        ]

    root = call(n, 0, a, spares, c)
    window = _windows(root, calls, lambda n, above, a, spares, c: (above + 1, a, c))
    return Recursion(root[0], reference.frame_stewart(n, [a, *spares, c]), window)


def _windows(
    root: _Call, calls: Callable[..., list[_Call]], as_move: Callable[..., Triple]
) -> Callable[[range], Iterable[Triple]]:
    def moves_from(skip: int) -> Iterator[Triple]:
        """The recursion, with a stack of its own, passing over whole calls on its way in."""
        waiting = [root]
        while waiting:
            length, arguments = waiting.pop()
            if length <= skip:
                skip -= length
            elif length == 1:
                yield as_move(*arguments)
            else:
                waiting += reversed(calls(*arguments))

    return lambda indexes: islice(moves_from(indexes.start), indexes.stop - indexes.start)


def replayed(stacks: list[list[int]], moves: Iterable[list[int]], allowed: Pairs) -> int:
    """Play the moves on the stacks, and return how many were legal."""
    pairs, played = set(allowed), 0
    for disk, source, target in moves:
        if (source, target) not in pairs or stacks[source][-1:] != [disk]:
            break
        if stacks[target] and stacks[target][-1] < disk:
            break
        stacks[target].append(stacks[source].pop())
        played += 1
    return played


def searched(start: Positions, goal: Positions, allowed: Pairs) -> int:
    """The fewest moves, by breadth-first search."""
    moves, waiting = {start: 0}, deque([start])
    while goal not in moves:
        here = waiting.popleft()
        for source, target in allowed:
            if source in here and target not in here[: (top := here.index(source))]:
                there = (*here[:top], target, *here[top + 1 :])
                if there not in moves:
                    moves[there] = moves[here] + 1
                    waiting.append(there)
    return moves[goal]
