"""The reader's stages, in order."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..._model.question import Question
from ..._model.text import quoted
from ..format import Format
from .answer import TAG, answer_in
from .boards import read_boards
from .decode import decoded
from .move_list import MoveList, Stop
from .other_text import other_text_of
from .parse import MARGIN, Parser
from .settle import settled
from .sniff import BOARDS, sniff
from .strict import StrictParser

WINDOW_BYTES = 1 << 19  # A text of up to this size is sniffed and parsed in one piece.


class _Window(NamedTuple):
    blocks: list[bytes]
    line: int
    is_first: bool  # of an answer
    is_last: bool  # of the text


def read(
    chunks: Iterator[str | bytes],
    encoding: str | None,
    question: Question,
    form: Format | None,
    *,
    strict: bool,
) -> MoveList:
    """With no `form`, it is sniffed."""
    notes: list[str] = []
    blocks = decoded(chunks, encoding, notes)
    own_text = "".join([form.template, *form.labels] if form else question.labels or ())
    windows = _windows(blocks if TAG.search(own_text.encode()) else answer_in(blocks))
    parser, kind = None, StrictParser if strict else Parser
    for window in windows:
        if window.is_first:
            parser = form and kind(form, window.line)
        if parser:
            parser.feed(*window.blocks, is_last=window.is_last)
        has_a_list = bool(parser and parser.listing)
        text, line = parser.rest() if parser and has_a_list else _joined(window)
        # In a long text, what follows one list may be another, in another format.
        if form or (has_a_list and (strict or (len(text) <= MARGIN and not window.is_last))):
            continue
        proposal = sniff(text, question, strict=strict, lists_only=has_a_list)
        if proposal is BOARDS:
            return read_boards(_lines(window, windows), question, notes)
        if proposal and not (parser and proposal.template == parser.form.template):
            parser = kind(proposal, line)
            parser.feed(text, is_last=window.is_last)
    if parser and parser.listing:
        return settled(parser, parser.listing, question, notes, is_given=form is not None)
    is_solved = question.knows_disks and question.puzzle.start == question.puzzle.goal
    if is_solved and not (strict and _has_more(text, form)):
        return MoveList(list, question.names, notes=notes, size=0)
    raise _no_moves(text.decode("utf-8", "replace"), line, parser.form if parser else None)


def _windows(blocks: Iterable[bytes | None]) -> Iterator[_Window]:
    held: list[bytes] = []
    line, size, is_first = 1, 0, True
    for block in blocks:
        if block is None or size >= WINDOW_BYTES:
            following = line + sum(map(_line_breaks, held))
            if block is not None:
                yield _Window(held, line, is_first, False)
            held, line, size, is_first = [], following, 0, block is None
        if block:
            held.append(block)
            size += len(block)
    yield _Window(held, line, is_first, True)


def _joined(window: _Window) -> tuple[bytes, int]:
    return b"".join(window.blocks), window.line


def _line_breaks(text: bytes) -> int:
    """Several times quicker than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == 10))


def _lines(first: _Window, others: Iterable[_Window]) -> Iterator[tuple[int, str]]:
    for window in chain([first], others):
        text, line = _joined(window)
        if window.is_first and window is not first:
            raise Stop("ambiguous", "the boards are followed by another answer", line)
        yield from enumerate(text.decode("utf-8", "replace").split("\n"), line)


def _has_more(text: bytes, form: Format | None) -> bool:
    """Whether the text is anything but the format's way to write no moves."""
    empty = form.head.replace("{count}", "0") + form.tail if form else ""
    return b"".join(text.split()) not in (b"", "".join(empty.split()).encode())


def _no_moves(text: str, first_line: int, form: Format | None) -> Stop:
    """Points to the line that comes nearest to being a move, if there is a format to hold it to."""
    stop = Stop("no-moves", "no list of moves was found")
    if form:
        other = other_text_of(form)
        lines = list(enumerate(text.split("\n", 500)[:500], first_line))
        near = (pair for pair in lines if other.could_be_a_move(pair[1][:2000]))
        if found := next(near, None):
            stop = Stop(
                "damaged-move", f"{quoted(found[1])} is not a move in this format", found[0]
            )
        stop.template, stop.labels = form.template, form.labels
    return stop
