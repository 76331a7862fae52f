"""What the caller said about the puzzle, and what is left to infer."""

from collections.abc import Iterable

from .._values.labels import peg_labels
from .._values.numbers import MAX_DISKS, whole
from .._values.puzzle import DEFAULT_PEGS, Position, Puzzle, peg_or_state
from .._values.rules import RuleLike
from .._values.state import State, tower_peg


class Question:
    def __init__(
        self,
        disks: int | None,
        start: Position | None,
        goal: Position | None,
        pegs: int | None,
        rule: RuleLike,
        labels: Iterable[object] | None,
    ) -> None:
        self.labels = None if labels is None else peg_labels(labels, None)
        self.start = None if start is None else peg_or_state(start, "start")
        self.goal = None if goal is None else peg_or_state(goal, "goal")
        has_state = isinstance(self.start, State) or isinstance(self.goal, State)
        self.knows_disks = disks is not None or has_state
        if pegs is None:
            pegs = DEFAULT_PEGS if self.labels is None or has_state else len(self.labels)
        if disks is not None:
            whole(disks, "disks", 0, MAX_DISKS)
        # With the disks unknown, one disk stands in, so that everything else is checked at once.
        self.puzzle = Puzzle(
            disks if self.knows_disks else 1,
            start=0 if self.start is None else self.start,
            goal=self.goal,
            pegs=pegs,
            rule=rule,
        )
        whole(self.puzzle.disks, "disks", 0, MAX_DISKS)
        self.pegs = self.puzzle.pegs
        self.names = peg_labels(self.labels, self.pegs)
        self.start_peg, self.goal_peg = tower_peg(self.puzzle.start), tower_peg(self.puzzle.goal)

    @property
    def given_puzzle(self) -> Puzzle | None:
        return self.puzzle if self.knows_disks else None
