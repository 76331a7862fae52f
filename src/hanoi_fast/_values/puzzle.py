"""A puzzle: a start, a goal and a rule, checked against each other."""

from __future__ import annotations

from collections.abc import Iterable

from .numbers import MAX_COUNTED_DISKS, MAX_PEGS, MIN_PEGS, counted, whole
from .rules import Rule, RuleLike, checked_rule
from .state import State, tower_peg, trusted_state

Position = int | State | Iterable[Iterable[int]]


class _Default(int):
    """A number that the caller did not choose, so that a state may overrule it."""


DEFAULT_PEGS: int = _Default(3)


class Puzzle:
    """What is to be solved. It takes the arguments of `solve`, and is immutable and hashable.

    >>> Puzzle(2, pegs=4).goal
    State([[], [], [], [2, 1]])
    """

    __module__ = "hanoi_fast"
    __slots__ = ("_goal", "_rule", "_start")

    def __init__(
        self,
        disks: int | None = None,
        *,
        start: Position = 0,
        goal: Position | None = None,
        pegs: int = DEFAULT_PEGS,
        rule: RuleLike = "classic",
    ) -> None:
        first = peg_or_state(start, "start")
        last = None if goal is None else peg_or_state(goal, "goal")
        disk_counts, peg_counts = {}, {}
        if disks is not None:
            disk_counts["the puzzle"] = whole(disks, "disks", 0, MAX_COUNTED_DISKS)
        if not isinstance(pegs, _Default):
            peg_counts["the puzzle"] = whole(pegs, "pegs", MIN_PEGS, MAX_PEGS)
        for name, end in ("the start", first), ("the goal", last):
            if isinstance(end, State):
                disk_counts[name], peg_counts[name] = len(end._positions), end._pegs
        if not disk_counts:
            raise TypeError("give the number of disks, or a start or goal with its stacks")
        disks = _agreed(disk_counts, "disk")
        pegs = _agreed(peg_counts, "peg") if peg_counts else 3

        def state(end: int | State, name: str) -> State:
            if isinstance(end, State):
                return end
            return trusted_state(bytes([whole(end, name, 0, pegs - 1)]) * disks, pegs)

        self._start = state(first, "the start peg")
        self._goal = state(pegs - 1 if last is None else last, "the goal peg")
        self._rule = checked_rule(rule, pegs)

    @property
    def disks(self) -> int:
        return len(self._start._positions)

    @property
    def pegs(self) -> int:
        return self._start._pegs

    @property
    def start(self) -> State:
        return self._start

    @property
    def goal(self) -> State:
        return self._goal

    @property
    def rule(self) -> Rule:
        """The rule's name if it has one, or else its sorted ``(source, target)`` pairs."""
        return self._rule

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __getstate__(self) -> tuple[State, State, Rule]:
        return self._start, self._goal, self._rule

    def __setstate__(self, fields: tuple[State, State, Rule]) -> None:
        self._start, self._goal, self._rule = fields

    def __repr__(self) -> str:
        start, goal = (
            end if (peg := tower_peg(end)) is None else peg for end in (self._start, self._goal)
        )
        return (
            f"Puzzle({self.disks}, start={start!r}, goal={goal!r}, "
            f"pegs={self.pegs}, rule={self._rule!r})"
        )


def as_json(puzzle: Puzzle) -> dict[str, object]:
    """The puzzle as keyword arguments for `solve`, in JSON's types."""
    return {
        "disks": puzzle.disks,
        "pegs": puzzle.pegs,
        "start": puzzle.start.stacks,
        "goal": puzzle.goal.stacks,
        "rule": puzzle.rule,
    }


def peg_or_state(position: Position, name: str) -> int | State:
    if isinstance(position, State):
        return position
    if isinstance(position, str | bytes):
        raise TypeError(f"{name} must be a peg's number, a State or a list of stacks, not text")
    if isinstance(position, Iterable):
        try:
            return State(position)
        except ValueError as error:
            raise ValueError(f"in the {name}, {error}") from None
    return whole(position, name)


def _agreed(counts: dict[str, int], noun: str) -> int:
    (first, number), *others = counts.items()
    for name, other in others:
        if other != number:
            odd_one = f"disk {min(number, other) + 1} is in only one" if noun == "disk" else ""
            raise ValueError(
                f"{first} has {counted(number, noun)} but {name} has {other:,}; "
                + (odd_one or "they must have the same pegs")
            )
    return number
