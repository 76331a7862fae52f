"""Plain Python's ways to judge moves: by the bytes that a recursion gives, or by the rules."""

from array import array
from collections import deque
from collections.abc import Iterator
from typing import Any

from .._model.rules import Pairs, allowed_pairs
from .._model.state import Move
from .._solving.solution import Solution

Positions = tuple[int, ...]
Difference = tuple[int, Move | None]  # the first wrong row, and the right move if that is known


class Comparison:
    """Holds one array of moves after another to a stream of bytes."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._piece, self._used = pieces, b"", 0

    def first_difference(self, rows: Any) -> Difference | None:
        ours, at = memoryview(rows).cast("B"), 0
        while at < len(ours):
            if self._used == len(self._piece):
                self._piece, self._used = next(self._pieces, b""), 0
            part = ours[at : at + len(self._piece) - self._used]
            if not part:  # The recursion is over. The lengths are compared afterwards.
                return None
            if not self._piece.startswith(part, self._used):
                return self._locate(part, at, rows.itemsize)
            at, self._used = at + len(part), self._used + len(part)
        return None

    def _locate(self, part: memoryview, at: int, width: int) -> Difference:
        theirs, row = self._piece[self._used :], 3 * width
        first = next(place for place, byte in enumerate(part) if byte != theirs[place]) // row
        return at // row + first, Move(*array("BH"[width - 1], theirs[row * first :][:row]))


class Replay:
    """Plays one array of a window's moves after another."""

    def __init__(self, window: Solution) -> None:
        self._window, self._played = window, 0
        self._stacks = list(map(list, window.state(0).stacks))
        self._allowed = set(allowed_pairs(window.puzzle.rule, window.puzzle.pegs))

    def first_difference(self, rows: Any) -> Difference | None:
        """The first move that is illegal, or the last if they do not lead where they should."""
        stacks, numbers = self._stacks, iter(rows.ravel().tolist())
        for row, (disk, source, target) in enumerate(zip(numbers, numbers, numbers, strict=True)):
            if (source, target) not in self._allowed or stacks[source][-1:] != [disk]:
                return row, None
            if stacks[target] and stacks[target][-1] < disk:
                return row, None
            stacks[target].append(stacks[source].pop())
        self._played += len(rows)
        is_there = tuple(map(tuple, stacks)) == self._window.state(self._played).stacks
        return None if is_there else (len(rows) - 1, None)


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
