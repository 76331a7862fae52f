"""The three ways to ask for a solution: as an array, lazily, or only its length."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from .. import _kernels
from .._plans.classic import Classic
from .._plans.planners import length_of
from .._values.numbers import MAX_DISKS, MAX_PEGS, whole
from .._values.puzzle import DEFAULT_PEGS, Position, Puzzle
from .._values.rules import RuleLike
from .arrays import LARGE_BYTES, Rows, allocate, item_width
from .solution import Out, Solution

if TYPE_CHECKING:
    from .arrays import MoveArray


@overload
def hanoi(n: int, a: int = 0, b: int = 1, c: int = 2, *, out: None = None) -> MoveArray: ...
@overload
def hanoi(n: int, a: int = 0, b: int = 1, c: int = 2, *, out: Out) -> Out: ...
def hanoi(n: int, a: int = 0, b: int = 1, c: int = 2, *, out: Any = None) -> Any:
    """Take `n` disks from peg `a` to peg `c` by way of `b`, and return the moves as an array.

    The rows are those of ``list(reference.hanoi(n, a, b, c))``. `out` is as in `Solution.to_array`.

    >>> hanoi(2, 0, 2, 1).tolist()
    [[1, 0, 2], [2, 0, 1], [1, 2, 1]]
    """
    n = whole(n, "n", 0, MAX_DISKS)
    a = whole(a, "peg a", 0, MAX_PEGS - 1)
    b = whole(b, "peg b", 0, MAX_PEGS - 1)
    c = whole(c, "peg c", 0, MAX_PEGS - 1)
    if a == b or b == c or c == a:
        raise ValueError(f"a, b and c must be three different pegs, not {a}, {b} and {c}")
    length = (1 << n) - 1
    if out is None and 3 * length < LARGE_BYTES // 8:
        out = allocate(length, 1)  # So small a tower is one call of the recursion, with no plan.
        _kernels.active.fill_tower(out, n, a, b, c, 1, 1)
        return out
    return Rows(Classic().tower(1, n, a, c, (b,)), 0, item_width(n)).array(length, out)


def solve(
    disks: int | None = None,
    *,
    start: Position = 0,
    goal: Position | None = None,
    pegs: int = DEFAULT_PEGS,
    rule: RuleLike = "classic",
) -> Solution:
    """A shortest solution. Nothing is generated until it is asked for.

    `start` and `goal` are each a peg that holds the whole tower, a `State`, or a list of stacks.
    The goal is the last peg unless given. A state brings its own number of disks and pegs.
    `rule` is "classic", "cyclic", "linear", or the allowed ``(source, target)`` pairs.

    >>> solve(start=[[3], [2], [1]])[0]
    Move(disk=1, source=2, target=1)
    """
    if disks is not None:
        whole(disks, "disks", 0, MAX_DISKS)
    return Solution(Puzzle(disks, start=start, goal=goal, pegs=pegs, rule=rule))


def count(
    disks: int | None = None,
    *,
    start: Position = 0,
    goal: Position | None = None,
    pegs: int = DEFAULT_PEGS,
    rule: RuleLike = "classic",
) -> int:
    """The exact value of ``solve(...).length``, for up to 100,000 disks.

    >>> count(64), count(64, pegs=4)
    (18446744073709551615, 18433)
    """
    return length_of(Puzzle(disks, start=start, goal=goal, pegs=pegs, rule=rule))
