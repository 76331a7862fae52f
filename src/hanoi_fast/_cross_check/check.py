"""Compares a solution's moves with an oracle's, and then everything else that a kernel makes."""

import io
from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from time import perf_counter
from typing import Any

import numpy as np

from .. import _kernels
from .._checking.referee import Game
from .._formats.format import text_format
from .._formats.reading.read import read
from .._formats.write import write
from .._model.limits import LETTERS
from .._model.puzzle import DEFAULT_PEGS, DEFAULT_RULE, DEFAULT_START, Position, Puzzle
from .._model.question import Question
from .._model.rules import RuleLike, allowed_pairs
from .._model.state import Move
from .._solving.api import count, solve
from .._solving.solution import Solution
from .._system.progress import report
from .oracles import Recursion, recursion_for, replayed, searched
from .result import REPLAY, CrossCheck

MAX_WALKED_MOVES = 2**24 - 1
_WALKED_WINDOW = 1 << 22  # Large enough to be written with streaming stores.
_SAMPLES = 64
_SAMPLED_WINDOW = 1 << 12
_SIDE_CHECKED_MOVES = 300
_MOST_SEARCHED_POSITIONS = 20_000


def cross_check(
    disks: int | Puzzle | None = None,
    *,
    start: Position = DEFAULT_START,
    goal: Position | None = None,
    pegs: int = DEFAULT_PEGS,
    rule: RuleLike = DEFAULT_RULE,
) -> CrossCheck:
    """Compare the compiled code with pure Python, on any puzzle of `solve`, in bounded memory.

    A whole tower is held to its recursion in `reference`, and any other puzzle is replayed. Past
    2**24 moves, windows are sampled. The result is true only if the compiled code ran and agreed.
    """
    solution = solve(disks, start=start, goal=goal, pegs=pegs, rule=rule)
    puzzle, length = solution.puzzle, solution.length
    recursion, sampled = recursion_for(puzzle), length > MAX_WALKED_MOVES
    buffer = np.ones((min(length, _WALKED_WINDOW), 3), solution[:0].to_array().dtype)
    compared, generator_seconds, oracle_seconds = 0, 0.0, 0.0
    number = generated = expected = None
    windows = _samples(length) if sampled else _whole(length)
    for window in windows:
        started = perf_counter()
        part = solution[window.start : window.stop]
        ours = part.to_array(buffer[: len(window)])
        generator_seconds += (made := perf_counter()) - started
        if recursion:
            moves = (
                recursion.window(window) if sampled else islice(recursion.all_moves, len(window))
            )
            row, expected = _first_difference(
                ours, np.fromiter(chain.from_iterable(moves), ours.dtype)
            )
        else:
            row = _first_illegal(ours, part)
        oracle_seconds += perf_counter() - made
        if row is not None:
            compared, number = compared + row + 1, window.start + row + 1
            generated = Move(*ours[row].tolist())
            break
        report("moves", compared := compared + len(window), sum(map(len, windows)))
    oracle = recursion.name_for_windows if recursion and sampled else "plain recursion"
    return CrossCheck(
        puzzle.disks,
        _kernels.active.NAME,
        sampled,
        compared,
        number,
        generated,
        expected,
        generator_seconds,
        oracle_seconds,
        oracle if recursion else REPLAY,
        None if number else next(_other_faults(solution, recursion), None),
    )


def _whole(length: int) -> list[range]:
    return [range(length)[at : at + _WALKED_WINDOW] for at in range(0, length, _WALKED_WINDOW)]


def _samples(length: int) -> list[range]:
    """Both ends, the middle, and random places between. No two windows overlap."""
    stride, random = length // _SAMPLES, Random(0)
    starts = [
        stride * part + random.randrange(_SAMPLED_WINDOW, stride - 2 * _SAMPLED_WINDOW)
        for part in range(_SAMPLES)
    ]
    starts += [0, (length - _SAMPLED_WINDOW) // 2, length - _SAMPLED_WINDOW]
    return [range(start, start + _SAMPLED_WINDOW) for start in sorted(starts)]


def _first_difference(ours: Any, numbers: Any) -> tuple[int | None, Move | None]:
    theirs = numbers.reshape(-1, 3)
    if np.array_equal(ours[: len(theirs)], theirs):  # The lengths are compared afterwards.
        return None, None
    row = int((ours[: len(theirs)] != theirs).any(axis=1).argmax())
    return row, Move(*theirs[row].tolist())


def _first_illegal(rows: Any, part: Solution) -> int | None:
    """The first move that is illegal, or the last if they do not lead where the part ends."""
    stacks = list(map(list, part.state(0).stacks))
    moves = chain.from_iterable(rows[at : at + 4096].tolist() for at in range(0, len(rows), 4096))
    legal = replayed(stacks, moves, allowed_pairs(part.puzzle.rule, part.puzzle.pegs))
    is_there = tuple(map(tuple, stacks)) == part.state(len(rows)).stacks
    return None if legal == len(rows) and is_there else min(legal, len(rows) - 1)


def _other_faults(solution: Solution, recursion: Recursion | None) -> Iterator[str]:
    """The moves have been checked, so the first of them can vouch for the other kernels."""
    puzzle, lengths = solution.puzzle, {solution.length, count(solution.puzzle)}
    if recursion:
        lengths.add(recursion.length)
    elif puzzle.pegs**puzzle.disks <= _MOST_SEARCHED_POSITIONS:
        allowed = allowed_pairs(puzzle.rule, puzzle.pegs)
        lengths.add(searched(puzzle.start.positions, puzzle.goal.positions, allowed))
    if len(lengths) > 1:
        yield "the number of moves"
    if solution.state(solution.length) != puzzle.goal:
        yield "the last position"
    opening = solution[:_SIDE_CHECKED_MOVES]
    moves = [opening[index] for index in range(len(opening))]
    if list(opening) != moves:
        yield "the moves one by one"
    if opening[range(len(moves))].tolist() != list(map(list, moves)):
        yield "moves looked up by index"
    path = [list(puzzle.start.positions)]
    for disk, _, target in moves:
        path.append([*path[-1][: disk - 1], target, *path[-1][disk:]])
    if opening.states(range(len(path))).tolist() != path:
        yield "positions looked up by index"
    text = "".join(f"Move disk {d} from {LETTERS[s]} to {LETTERS[t]}\n" for d, s, t in moves)
    write(opening, file := io.StringIO())
    if file.getvalue() != text:
        yield "the moves as text"
    question = Question(puzzle, None, None, None, DEFAULT_RULE, None)
    form = text_format("text", None, None, puzzle.pegs)
    game = moves and Game(
        puzzle, read(iter([text]), None, question, form, strict=True).batches(), measure=False
    )
    if game and (game.played, list(game.state.positions)) != (len(moves), path[-1]):
        yield "that text, read back and played"
