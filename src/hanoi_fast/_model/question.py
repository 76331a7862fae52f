"""What the caller of `verify` said about the puzzle, and what is left to infer."""

from collections.abc import Iterable

from .limits import MAX_DISKS
from .numbers import checked_int
from .pegs import peg_labels
from .puzzle import DEFAULT_PEGS, DEFAULT_START, Position, Puzzle, peg_or_state
from .rules import RuleLike
from .state import State, tower_peg


class Question:
    def __init__(
        self,
        disks: int | Puzzle | None,
        start: Position | None,
        goal: Position | None,
        pegs: int | None,
        rule: RuleLike,
        labels: Iterable[object] | None,
    ) -> None:
        self.labels = None if labels is None else peg_labels(labels, None)
        self.start, self.goal = self._end(start, "start"), self._end(goal, "goal")
        has_state = any(isinstance(part, State | Puzzle) for part in (disks, self.start, self.goal))
        self.knows_disks = disks is not None or has_state
        if pegs is None:
            pegs = DEFAULT_PEGS if self.labels is None or has_state else len(self.labels)
        if disks is not None and not isinstance(disks, Puzzle):
            checked_int(disks, "disks", 0, MAX_DISKS)
        # With the disks unknown, one disk stands in, so that everything else is checked at once.
        self.puzzle = Puzzle(
            disks if self.knows_disks else 1,
            start=DEFAULT_START if self.start is None else self.start,
            goal=self.goal,
            pegs=pegs,
            rule=rule,
        )
        if isinstance(disks, Puzzle):
            self.start, self.goal = disks.start, disks.goal
        checked_int(self.puzzle.disks, "disks", 0, MAX_DISKS)
        self.pegs = self.puzzle.pegs
        is_whole = self.labels and len(self.labels) == self.pegs
        self.names = self.labels if self.labels and is_whole else peg_labels(self.labels, self.pegs)
        self.start_peg, self.goal_peg = tower_peg(self.puzzle.start), tower_peg(self.puzzle.goal)

    def _end(self, position: Position | None, name: str) -> Position | None:
        if isinstance(position, str) and self.labels and position in self.labels:
            return self.labels.index(position)
        return None if position is None else peg_or_state(position, name)

    @property
    def given_puzzle(self) -> Puzzle | None:
        return self.puzzle if self.knows_disks else None
