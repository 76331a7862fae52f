"""Compares a solution's moves with an oracle's, and then everything else that a kernel makes."""

from time import perf_counter
from typing import Any

from .. import _kernels
from .._model.puzzle import DEFAULT_PEGS, DEFAULT_RULE, DEFAULT_START, Position, Puzzle
from .._model.rules import RuleLike
from .._model.state import Move
from .._solving.api import solve
from .._solving.solution import Solution
from .._system.progress import report
from .oracles import Comparison, Replay
from .other_kernels import other_faults
from .recursions import Recursion, ThreePegs, recursion_for
from .result import RECURSION, REPLAY, CrossCheck
from .windows import CHUNK_MOVES, arrays_of, made_by_hanoi, openings, samples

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
    recursion, length = recursion_for(solution.puzzle), solution.length
    repeats = recursion and solution.puzzle.pegs <= 4
    sampled = not every and length > (MOST_REPEATING_MOVES if repeats else MOST_OTHER_MOVES)
    check = _Check(solution, recursion)
    windows = samples(length) if sampled else [range(length)]
    agrees = check.calls_of_hanoi_agree() and check.windows_agree(windows)
    return CrossCheck(
        solution.puzzle.disks,
        _kernels.active.NAME,
        sampled,
        check.compared,
        *check.difference,
        check.generator_seconds,
        check.oracle_seconds,
        RECURSION if recursion else REPLAY,
        next(other_faults(solution, recursion), None) if agrees else None,
        length,
        check.faulty_call,
    )


class _Check:
    """Makes moves and judges them, up to the first that is wrong."""

    # The number of that move, the move as it was made, and the right one.
    difference: tuple[int | None, Move | None, Move | None] = None, None, None
    faulty_call: str | None = None

    def __init__(self, solution: Solution, recursion: Recursion | None) -> None:
        self.solution, self.recursion = solution, recursion
        self.compared, self.generator_seconds, self.oracle_seconds = 0, 0.0, 0.0

    def calls_of_hanoi_agree(self) -> bool:
        if not (isinstance(tower := self.recursion, ThreePegs) and tower.is_classic):
            return True
        for call in openings(tower.root):
            for code, rows in made_by_hanoi(call):
                pieces = ThreePegs(call, tower.allowed).pieces(range(len(rows)))
                if not self._agree(rows, 0, Comparison(pieces)):
                    self.faulty_call = code
                    return False
                self.compared = 0  # The windows will count these moves.
        return True

    def windows_agree(self, windows: list[range]) -> bool:
        total = sum(window.stop - window.start for window in windows)
        for window in windows:
            part, start = self.solution[window.start : window.stop], window.start
            judge = Comparison(self.recursion.pieces(window)) if self.recursion else Replay(part)
            asked = perf_counter()
            for array in arrays_of(part):
                self.generator_seconds += (made := perf_counter()) - asked
                for at in range(0, len(array), CHUNK_MOVES):
                    if not self._agree(array[at : at + CHUNK_MOVES], start + at, judge):
                        return False
                    report("moves", self.compared, total)
                self.oracle_seconds += (asked := perf_counter()) - made
                start += len(array)
        return True

    def _agree(self, rows: Any, start: int, judge: Comparison | Replay) -> bool:
        if (found := judge.first_difference(rows)) is None:
            self.compared += len(rows)
            return True
        row, expected = found
        self.compared += row + 1
        self.difference = start + row + 1, Move(*rows[row].tolist()), expected
        return False
