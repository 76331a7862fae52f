"""The three ways to ask for a solution: as an array, lazily, or only its length."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from .. import _kernels
from .._model.limits import MAX_DISKS
from .._model.numbers import checked_int
from .._model.pegs import Peg, peg_number
from .._model.puzzle import DEFAULT_PEGS, DEFAULT_RULE, DEFAULT_START, Position, Puzzle
from .._model.rules import RuleLike
from .._plans.plan import Plan
from .._solvers.choice import solver_for
from .._solvers.three_pegs import CLASSIC, towers_for
from .arrays import allocate, item_width, to_array
from .solution import Out, Solution
from .walker import walker_for

if TYPE_CHECKING:
    from .arrays import MoveArray


@overload
def hanoi(n: int, a: Peg = 0, b: Peg = 1, c: Peg = 2, *, out: None = None) -> MoveArray: ...
@overload
def hanoi(n: int, a: Peg = 0, b: Peg = 1, c: Peg = 2, *, out: Out) -> Out: ...
def hanoi(n: int, a: Any = 0, b: Any = 1, c: Any = 2, *, out: Any = None) -> Any:
    """Take `n` disks from peg `a` to peg `c` by way of `b`, and return the moves as an array.

    The rows are those of ``list(reference.hanoi(n, a, b, c))``. A peg is its number or its letter.
    `out` is as in `Solution.to_array`.

    >>> hanoi(2, "a", "c", "b").tolist()
    [[1, 0, 2], [2, 0, 1], [1, 2, 1]]
    """
    if (moves := _kernels.active.small_tower(n, a, b, c, out, allocate)) is not None:
        return moves
    n = checked_int(n, "n", 0, MAX_DISKS)
    a, b, c = peg_number(a, "peg a"), peg_number(b, "peg b"), peg_number(c, "peg c")
    if a == b or b == c or c == a:
        raise ValueError(f"a, b and c must be three different pegs, not {a}, {b} and {c}")
    pegs = bytes((a, c, b))
    plan = Plan(towers_for(CLASSIC, n).shape(n, pegs), 0, pegs)
    return to_array(walker_for(plan), 0, plan.length, item_width(n), out, None)


def solve(
    disks: int | Puzzle | None = None,
    *,
    start: Position = DEFAULT_START,
    goal: Position | None = None,
    pegs: int = DEFAULT_PEGS,
    rule: RuleLike = DEFAULT_RULE,
) -> Solution:
    """A shortest solution. Nothing is generated until it is asked for.

    `start` and `goal` are each a peg that holds the whole tower, a `State`, or a list of stacks.
    The goal is the last peg unless given. A state brings its own number of disks and pegs.
    `rule` is "classic", "cyclic", "linear", or the allowed ``(source, target)`` pairs.
    A `Puzzle` in place of `disks` stands for all of these.

    >>> solve(start=[[3], [2], [1]])[0]
    Move(disk=1, source=2, target=1)
    """
    if disks is not None and not isinstance(disks, Puzzle):
        checked_int(disks, "disks", 0, MAX_DISKS)
    return Solution(Puzzle(disks, start=start, goal=goal, pegs=pegs, rule=rule))


def count(
    disks: int | Puzzle | None = None,
    *,
    start: Position = DEFAULT_START,
    goal: Position | None = None,
    pegs: int = DEFAULT_PEGS,
    rule: RuleLike = DEFAULT_RULE,
) -> int:
    """The exact value of ``solve(...).length``, for up to 100,000 disks.

    >>> count(64), count(64, pegs=4)
    (18446744073709551615, 18433)
    """
    return solver_for(Puzzle(disks, start=start, goal=goal, pegs=pegs, rule=rule)).distance()
