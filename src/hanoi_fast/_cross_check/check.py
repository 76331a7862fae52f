"""Compares a solution's moves with an oracle's, and then everything else that a kernel makes."""

from time import perf_counter
from typing import Any

import numpy as np

from .. import _kernels
from .._model.puzzle import DEFAULT_PEGS, DEFAULT_RULE, DEFAULT_START, Position, Puzzle
from .._model.rules import RuleLike
from .._model.state import Move
from .._solving.api import solve
from .._solving.solution import Solution
from .._system.progress import report
from .oracles import Comparison, Replay
from .other_kernels import other_faults
from .recursions import ThreePegs, recursion_for
from .result import RECURSION, REPLAY, CrossCheck
from .windows import (
    LARGE_BYTES,
    SMALL_WINDOW,
    every_window,
    made_by_hanoi,
    openings,
    sampled_windows,
)

MOST_REPEATING_MOVES = 2**32  # compared in full by default, where a recursion's calls repeat
MOST_OTHER_MOVES = 2**24 - 1


def cross_check(
    disks: int | Puzzle | None = None,
    *,
    start: Position = DEFAULT_START,
    goal: Position | None = None,
    pegs: int = DEFAULT_PEGS,
    rule: RuleLike = DEFAULT_RULE,
    every: bool = False,
) -> CrossCheck:
    """Compare the compiled code with pure Python, on any puzzle of `solve`, in bounded memory.

    A whole tower is held to its recursion in `reference`, and any other puzzle is replayed. Unless
    `every` is true, windows are sampled past 2**32 moves of a tower on three or four pegs, and past
    2**24 of any other puzzle. The result is true only if the compiled code ran and agreed.
    """
    solution = solve(disks, start=start, goal=goal, pegs=pegs, rule=rule)
    check = _Check(solution, every=every)
    agrees = check.calls_of_hanoi_agree() and check.windows_agree()
    return CrossCheck(
        solution.puzzle.disks,
        _kernels.active.NAME,
        check.sampled,
        check.compared,
        check.first_difference,
        check.generated,
        check.expected,
        check.generator_seconds,
        check.oracle_seconds,
        RECURSION if check.recursion else REPLAY,
        next(other_faults(solution, check.recursion), None) if agrees else None,
        solution.length,
        check.faulty_call,
    )


class _Check:
    """Makes moves and judges them, up to the first that is wrong."""

    first_difference: int | None = None
    generated: Move | None = None
    expected: Move | None = None
    faulty_call: str | None = None

    def __init__(self, solution: Solution, *, every: bool) -> None:
        self.solution, self.recursion = solution, recursion_for(solution.puzzle)
        repeats = self.recursion and solution.puzzle.pegs <= 4
        most = MOST_REPEATING_MOVES if repeats else MOST_OTHER_MOVES
        self.sampled = not every and solution.length > most
        self.compared, self.generator_seconds, self.oracle_seconds = 0, 0.0, 0.0

    def calls_of_hanoi_agree(self) -> bool:
        if not (isinstance(tower := self.recursion, ThreePegs) and tower.is_classic):
            return True
        for call in openings(tower.root):
            for code, rows in made_by_hanoi(call):
                if not self._agree(rows, 0, Comparison(ThreePegs(call, tower.allowed).pieces(0))):
                    self.faulty_call = code
                    return False
                self.compared = 0  # The windows will count these moves.
        return True

    def windows_agree(self) -> bool:
        length, kind = self.solution.length, self.solution[:0].to_array().dtype
        largest = min(length, LARGE_BYTES // (3 * kind.itemsize))
        samples = sampled_windows(length) if self.sampled else []
        total = sum(map(len, samples)) or length
        buffer = np.full((len(samples[0]) if samples else largest, 3), 0xFF, kind)
        for window in samples or every_window(length, largest):
            started = perf_counter()
            part = self.solution[window.start : window.stop]
            rows = part.to_array(buffer[: len(window)], threads=2)
            self.generator_seconds += (made := perf_counter()) - started
            if self.sampled or window.start == 0:
                judge = self._judge_from(window.start)
            for at in range(0, len(rows), SMALL_WINDOW):
                if not self._agree(rows[at : at + SMALL_WINDOW], window.start + at, judge):
                    return False
                report("moves", self.compared, total)
            self.oracle_seconds += perf_counter() - made
        return True

    def _judge_from(self, start: int) -> Comparison | Replay:
        recursion = self.recursion
        return Comparison(recursion.pieces(start)) if recursion else Replay(self.solution, start)

    def _agree(self, rows: Any, start: int, judge: Comparison | Replay) -> bool:
        if (difference := judge.first_difference(rows)) is None:
            self.compared += len(rows)
            return True
        row, self.expected = difference
        self.compared, self.first_difference = self.compared + row + 1, start + row + 1
        self.generated = Move(*rows[row].tolist())
        return False
