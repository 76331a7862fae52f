"""Plays a list by the rules, and keeps track of how far the goal is."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable

import numpy as np

from .. import _kernels
from .._plans.planners import UnsupportedError, is_proven, length_of
from .._values.numbers import MAX_PEGS
from .._values.puzzle import Puzzle
from .._values.rules import allowed_pairs
from .._values.state import State, trusted_state
from .move_list import Batch, Stop

REMEMBERED_MOVES = 50_000


class Game:
    """The course of one list, up to its end, its first illegal move, or a `Stop`."""

    def __init__(self, puzzle: Puzzle, batches: Iterable[Batch]) -> None:
        self.puzzle = puzzle
        self.state = puzzle.start
        self.played = 0
        self.optimal_length = self.distance(puzzle.start)
        self.first_detour: int | None = None
        self.illegal_move: list[int] | None = None
        self.stop: Stop | None = None
        self._recent: deque[Batch] = deque()
        allowed = bytearray(MAX_PEGS**2)
        for source, target in allowed_pairs(puzzle.rule, puzzle.pegs):
            allowed[source * MAX_PEGS + target] = True
        self._allowed = bytes(allowed)
        try:
            for batch in batches:
                self._play(batch)
                if self.illegal_move:
                    break
        except Stop as stop:
            self.stop = stop

    def distance(self, state: State) -> int | None:
        """The fewest moves from `state` to the goal, if that is known."""
        if state == self.puzzle.goal:
            return 0
        rest = Puzzle(start=state, goal=self.puzzle.goal, rule=self.puzzle.rule)
        try:
            return length_of(rest) if is_proven(rest) else None
        except UnsupportedError:
            return None

    def last_moves(self) -> bytes:
        pairs = [batch[-REMEMBERED_MOVES:, -2:].astype(np.uint8) for batch in self._recent]
        return b"".join(pair.tobytes() for pair in pairs)[-2 * REMEMBERED_MOVES :]

    def _play(self, batch: Batch) -> None:
        legal, after = self._ahead(batch)
        # Only here is the distance known from every position.
        watching = self.puzzle.pegs == 3 and self.puzzle.rule == "classic"
        if watching and self.first_detour is None and self._has_strayed(legal, after):
            # A move gains at most one step, so ground once lost is never made up.
            self.first_detour = self.played + bisect_left(
                range(legal), True, key=lambda moves: self._has_strayed(*self._ahead(batch[:moves]))
            )
        self.state, self.played = after, self.played + legal
        self._recent.append(batch[:legal])
        while sum(map(len, self._recent)) - len(self._recent[0]) >= REMEMBERED_MOVES:
            self._recent.popleft()
        if legal < len(batch):
            self.illegal_move = batch[legal].tolist()

    def _ahead(self, batch: Batch) -> tuple[int, State]:
        """How many of these moves are legal from here, and where they lead."""
        positions = bytearray(self.state._positions)
        legal = _kernels.active.replay(
            batch.data, batch.shape[1], batch.itemsize, positions, self._allowed
        )
        return legal, trusted_state(positions, self.puzzle.pegs)

    def _has_strayed(self, moves: int, state: State) -> bool:
        return self.played + moves + (self.distance(state) or 0) != self.optimal_length
