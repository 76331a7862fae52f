"""The checker's front door: any kind of input becomes a list of moves, and that a verdict."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any

import numpy as np

from .._solving.solution import Solution
from .._system.files import suffix_of
from .._values.puzzle import Position
from .._values.rules import RuleLike
from .._values.state import Move
from .._values.verdict import Verdict
from .inference import play
from .judge import unreadable, verdict_on
from .move_list import BATCH_MOVES, MoveList, Stop
from .question import Question
from .reader.decode import chunks_of
from .reader.read import read
from .reader.tape import Tape
from .sequences import from_array, from_items


class _Default(str):
    """A rule that the caller did not choose, so that a Solution may bring its own."""


_DEFAULT_RULE = _Default("classic")


def verify(
    moves: Any,
    disks: int | None = None,
    *,
    start: Position | None = None,
    goal: Position | None = None,
    pegs: int | None = None,
    rule: RuleLike = _DEFAULT_RULE,
    labels: Iterable[object] | None = None,
    encoding: str | None = None,
) -> Verdict:
    """Replay moves by the rules, and stop at the first illegal one.

    `moves` is an array, an iterable of triples or pairs, a `Solution`, text (`str` or `bytes`),
    a `Path` or an open file. A `str` is always the text itself, never a file's name.

    With `disks`, the start and goal default as in `solve`. Without it they are inferred, so give
    it when grading. With `labels`, nothing about numbering is guessed.

    >>> verify("A -> B, A -> C, B -> C", 2).status
    'optimal'
    >>> verify([(1, 0, 2), (2, 0, 2)], 2).reason
    'larger-on-smaller'
    """
    if isinstance(moves, Solution) and all(given is None for given in (disks, start, goal, pegs)):
        start, goal = moves.state(0), moves.puzzle.goal
        rule = moves.puzzle.rule if rule is _DEFAULT_RULE else rule
    question = Question(disks, start, goal, pegs, rule, labels)
    with ExitStack() as cleanup:
        try:
            move_list = _move_list(moves, question, encoding, cleanup)
            game, notes = play(move_list, question)
        except Stop as stop:
            if isinstance(moves, str) and len(moves) < 256 and os.path.isfile(moves):
                stop.words += "; a str is read as the moves themselves, so pass a file as a Path"
            return unreadable(stop, question.given_puzzle)
        return verdict_on(game, move_list, notes)


def _move_list(
    moves: Any, question: Question, encoding: str | None, cleanup: ExitStack
) -> MoveList:
    if isinstance(moves, Solution):
        return MoveList(lambda: moves.chunks(BATCH_MOVES), lambda _: (None, None), question.names)
    if isinstance(moves, os.PathLike) and suffix_of(moves) == ".npy":
        try:
            return from_array(np.load(moves, mmap_mode="r"), question)
        except (ValueError, TypeError, EOFError):
            raise Stop("binary", "this is not an npy file of integer moves") from None
    if isinstance(moves, os.PathLike):
        moves = cleanup.enter_context(open(moves, "rb"))  # noqa: SIM115 (the stack closes it)
    if isinstance(moves, str | bytes | bytearray) or hasattr(moves, "read"):
        return read(chunks_of(moves), encoding, question, cleanup.enter_context(Tape()))
    if hasattr(moves, "__array__") or isinstance(moves, memoryview):
        titles = list(map(str, getattr(moves, "column_names", getattr(moves, "columns", ()))))
        moves = np.asarray(moves)
        if {"source", "target"} <= set(titles):  # A table's columns go by name.
            moves = moves[:, [titles.index(name) for name in Move._fields if name in titles]]
        if moves.dtype.kind not in "OU":
            return from_array(moves, question)
        moves = moves.tolist()
    if not isinstance(moves, Iterable) or isinstance(moves, dict | set | frozenset):
        raise TypeError(
            "moves must be an array, a sequence of moves, text, a Path or an open file, "
            f"not {type(moves).__name__}"
        )
    items = iter(moves)
    first = list(islice(items, 1))
    if first and isinstance(first[0], str):
        lines = (str(line).rstrip("\r\n") + "\n" for line in chain(first, items))
        return read(lines, None, question, cleanup.enter_context(Tape()))
    items = chain(first, items)
    if first and getattr(first[0], "ndim", 1) == 2:
        items = chain.from_iterable(chunk.tolist() for chunk in items)
    return from_items(items, question)
