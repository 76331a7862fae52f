"""The reader's stages, in order."""

from collections.abc import Iterable, Iterator
from itertools import chain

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
    blocks: Iterable[bytes | None] = decoded(chunks, encoding, notes)
    own_text = "".join([form.template, *form.labels] if form else question.labels or ())
    if not TAG.search(own_text.encode()):
        blocks = answer_in(blocks)  # type: ignore[arg-type]
    windows = _windows(blocks)
    parser, tried, kind = None, form, StrictParser if strict else Parser
    for text, line, is_first, is_last in windows:
        if is_first:
            parser, tried = form and kind(form, line), form
        if parser:
            parser.feed(text, is_last=is_last)
            if parser.listing:
                text, line = parser.rest()
        # In a long text, what follows one list may be another, in another format.
        if not form and not (
            parser and parser.listing and (strict or (len(text) <= MARGIN and not is_last))
        ):
            proposal = sniff(
                text, question, strict=strict, lists_only=bool(parser and parser.listing)
            )
            if proposal is BOARDS and not (parser and parser.listing):
                return read_boards(
                    _lines(chain([(text, line, False, is_last)], windows)), question, notes
                )
            if (
                proposal
                and proposal is not BOARDS
                and not (parser and proposal.template == parser.form.template)
            ):
                parser, tried = kind(proposal, line), proposal
                parser.feed(text, is_last=is_last)
    if parser and parser.listing:
        return settled(parser, parser.listing, question, notes, is_given=form is not None)
    if (
        question.knows_disks
        and question.puzzle.start == question.puzzle.goal
        and not (strict and _has_more(text, form))
    ):
        return MoveList(list, question.names, notes=notes, size=0)
    raise _no_moves(text.decode("utf-8", "replace"), line, tried)


def _windows(blocks: Iterable[bytes | None]) -> Iterator[tuple[bytes, int, bool, bool]]:
    """Stretches of text, each with its line, and whether it begins or ends an answer."""
    held: list[bytes] = []
    line, size, is_first = 1, 0, True
    for block in blocks:
        if block is None or size >= WINDOW_BYTES:
            text, held, size = b"".join(held), [], 0
            if block is not None:
                yield text, line, is_first, False
            line, is_first = line + _line_breaks(text), block is None
        if block:
            held.append(block)
            size += len(block)
    yield b"".join(held), line, is_first, True


def _line_breaks(text: bytes) -> int:
    """Several times quicker than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == 10))


def _lines(windows: Iterable[tuple[bytes, int, bool, bool]]) -> Iterator[tuple[int, str]]:
    for text, first, is_first, _ in windows:
        if is_first:
            raise Stop("ambiguous", "the boards are followed by another answer", first)
        yield from enumerate(text.decode("utf-8", "replace").split("\n"), first)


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
