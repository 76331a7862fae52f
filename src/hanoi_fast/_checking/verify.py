"""The checker's front doors: any kind of input becomes a list of moves, and that a verdict."""

import os
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np

from .._formats.format import BINARY_FORMATS, TEXT_FORMATS, Format, require_one_format, text_format
from .._formats.reading.binary import binary_format, npy_rows, parquet_rows
from .._formats.reading.decode import chunks_of, decoded, require_encoding
from .._formats.reading.move_list import BATCH_MOVES, Batch, MoveList, Stop
from .._formats.reading.strict import read_strictly
from .._model.limits import MAX_DISKS
from .._model.puzzle import DEFAULT_RULE, Position, Puzzle
from .._model.question import Question
from .._model.rules import RuleLike
from .._model.state import Move
from .._solvers.choice import solver_for
from .._solving.arrays import item_type, item_width
from .._solving.solution import Solution
from .inference import played
from .judge import unreadable, verdict_on
from .sequences import from_array, from_arrays, from_items
from .verdict import Verdict
from .wording import at_line

_LINES_AT_A_TIME = 1 << 12


def verify(
    moves: Any,
    disks: int | Puzzle | None = None,
    *,
    start: Position | None = None,
    goal: Position | None = None,
    pegs: int | None = None,
    rule: RuleLike = DEFAULT_RULE,
    labels: Iterable[object] | None = None,
    encoding: str | None = None,
    format: str | None = None,
    template: str | None = None,
    strict: bool = False,
) -> Verdict:
    """Replay moves by the rules, and stop at the first illegal one.

    `moves` is an array, an iterable of triples, pairs or arrays, a `Solution`, text (`str` or
    `bytes`), a `Path` or an open file. A `str` is always the text itself, never a file's name.

    With `disks`, the start and goal default as in `solve`. Without it they are inferred, so give
    it when grading. With `labels`, no numbering is guessed. With `format` or `template`, as in
    `write`, nothing at all is guessed. With `strict`, nothing is passed over either.

    >>> verify("A -> B, A -> C, B -> C", 2).status
    'optimal'
    >>> verify([(1, 0, 2), (2, 0, 2)], 2).reason
    'larger-on-smaller'
    """
    is_open = disks is None and start is None and goal is None and pegs is None
    if isinstance(moves, Solution) and is_open:
        start, goal = moves.state(0), moves.puzzle.goal
        rule = moves.puzzle.rule if rule is DEFAULT_RULE else rule
    question = Question(disks, start, goal, pegs, rule, labels)
    if strict and not question.knows_disks:
        raise ValueError("strict needs the puzzle; give -n (disks= in Python), or a start's stacks")
    takes_a_puzzle = is_open and rule is DEFAULT_RULE and labels is None
    source = _Source(question, encoding, format, template, strict, takes_a_puzzle)
    try:
        with _opened(moves) as given:
            move_list = source.move_list(given)
            game, notes = played(move_list, source.question)
            return verdict_on(game, move_list, notes)
    except Stop as stop:
        return unreadable(stop, question.given_puzzle)


def read(
    source: Any,
    disks: int | Puzzle | None = None,
    *,
    pegs: int | None = None,
    labels: Iterable[object] | None = None,
    encoding: str | None = None,
    format: str | None = None,
    template: str | None = None,
    strict: bool = False,
) -> Batch:
    """Undo `write`: whatever `verify` takes becomes an array of ``disk, source, target``.

    Pegs count from 0, and the disk is 0 where the list names none. Nothing is played, so illegal
    moves come back as written. A list that cannot be read to its end raises `ValueError`.

    >>> read("A -> B, A -> C, B -> C").tolist()
    [[0, 0, 1], [0, 0, 2], [0, 1, 2]]
    """
    question = Question(disks, None, None, pegs, DEFAULT_RULE, labels)
    is_open = disks is None and pegs is None and labels is None
    reader = _Source(question, encoding, format, template, strict, is_open, needs_the_start=False)
    if isinstance(source, Solution):
        return np.asarray(source)
    try:
        with _opened(source) as given:
            moves = reader.move_list(given)
            # Copies, since the caller may fill the same buffer again.
            triples = [np.pad(each, [(0, 0), (3 - each.shape[1], 0)]) for each in moves.batches()]
        rows, pegs = np.concatenate([np.empty((0, 3), np.uint8), *triples]), reader.question.pegs
        is_wrong = (rows[:, 0] > MAX_DISKS) | (rows[:, 1] >= pegs) | (rows[:, 2] >= pegs)
        if is_wrong.any():
            index = int(is_wrong.argmax())
            cause = f"no such peg; the pegs are {', '.join(moves.labels)}; give pegs= or labels="
            cause = "no such disk" if rows[index, 0] > MAX_DISKS else cause
            raise Stop("no-such-peg", f"move {index + 1:,} names {cause}", moves.locate(index)[0])
    except Stop as stop:
        raise ValueError(f"the list cannot be read{at_line(stop.line)}: {stop.words}") from None
    largest = max(reader.question.puzzle.disks, int(rows[:, 0].max(initial=0)))
    return rows.astype(item_type(item_width(largest)), copy=False)


@contextmanager
def _opened(moves: Any) -> Iterator[Any]:
    try:
        with open(moves, "rb") if isinstance(moves, os.PathLike) else nullcontext(moves) as given:
            yield given
    except Stop as stop:
        if isinstance(moves, str) and len(moves) < 256 and os.path.isfile(moves):
            stop.words += "; a str is read as the moves themselves, so pass a file as a Path"
        raise


@dataclass
class _Source:
    """Tells the kinds of input apart."""

    question: Question
    encoding: str | None
    name: str | None  # of the format
    template: str | None
    strict: bool
    takes_a_puzzle: bool  # whether a file may say which puzzle it solves
    needs_the_start: bool = True  # of a file that holds only part of a solution

    def __post_init__(self) -> None:
        require_one_format(self.name, self.template)
        if self.encoding is not None:
            require_encoding(self.encoding)

    def move_list(self, moves: Any) -> MoveList:
        question = self.question
        if isinstance(moves, str | bytes | bytearray) or hasattr(moves, "read"):
            return self._from_chunks(chunks_of(moves))
        if isinstance(moves, Solution):
            return MoveList(lambda: moves.chunks(BATCH_MOVES), question.names)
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
        items = chain(first, items)
        if first and isinstance(first[0], str):
            return self._from_chunks(_joined(items))
        if first and getattr(first[0], "ndim", 1) == 2:
            if np.asarray(first[0]).dtype.kind in "iu":
                return from_arrays(items, question)
            items = chain.from_iterable(chunk.tolist() for chunk in items)
            return from_items(items, None, question)
        return from_items(items, len(moves) if isinstance(moves, Sized) else None, question)

    def _from_chunks(self, chunks: Iterator[Any]) -> MoveList:
        first, question, form = next(chunks, ""), self.question, None
        if self.template is not None or self.name in TEXT_FORMATS:
            form = text_format(self.name or "text", self.template, question.labels, question.pegs)
        chunks, name = chain([first], chunks), None if form else binary_format(first)
        if self.name in BINARY_FORMATS and name != self.name:
            raise Stop("binary", f"this is not in the format {self.name}")
        if name == "npy":
            return from_arrays(npy_rows(chunks), question)
        if name == "parquet":
            puzzle, skipped, rows = parquet_rows(chunks)
            if puzzle and self.takes_a_puzzle and puzzle.disks <= MAX_DISKS:
                rest = _after(puzzle, skipped) if skipped and self.needs_the_start else puzzle
                self.question = Question(rest, None, None, None, DEFAULT_RULE, None)
            return from_arrays(rows, self.question)
        notes: list[str] = []  # on the encoding, which a verdict of any kind must name
        try:
            moves = self._from_text(partial(decoded, chunks, self.encoding, notes), form)
        except Stop as stop:
            stop.words = ". ".join([stop.words, *notes]).removesuffix(".")
            raise
        return replace(moves, notes=notes + moves.notes)

    def _from_text(self, blocks: Callable[..., Iterator[bytes]], form: Format | None) -> MoveList:
        if self.strict and form:
            return read_strictly(blocks(), self.question, form)
        from .._formats.guessing import plain, read_with_guesses

        text = blocks() if self.strict else blocks(plain)
        return read_with_guesses(text, self.question, form, strict=self.strict)


def _after(puzzle: Puzzle, moves: int) -> Puzzle:
    """What is left of a puzzle where a window on its solution begins."""
    solver = solver_for(puzzle)
    is_searched = solver.is_proven and solver.known_distance() is None
    if is_searched or not 0 <= moves <= solver.distance():
        words = "the file begins part-way through a solution; give --start (start= in Python)"
        raise Stop("ambiguous", words)
    start = Solution(puzzle).state(moves)
    return Puzzle(puzzle.disks, start=start, goal=puzzle.goal, pegs=puzzle.pegs, rule=puzzle.rule)


def _joined(lines: Iterator[Any]) -> Iterator[str]:
    while some := list(islice(lines, _LINES_AT_A_TIME)):
        yield "".join([str(line).rstrip("\r\n") + "\n" for line in some])
