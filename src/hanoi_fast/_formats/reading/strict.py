"""Passes over nothing: the whole answer is one list, exactly in its format."""

import re
from collections.abc import Iterator
from functools import partial

from ..._model.question import Question
from ..._model.text import quoted
from ..format import Format
from .answer import answer_windows
from .decode import decoded
from .listing import ELLIPSIS, Listing, Run, cut_off, elided, no_moves
from .move_list import MoveList, Stop
from .pattern import pattern_of
from .scan import Scanner
from .tape import Tape

_BETWEEN = re.compile(r"\s*+[,;.]?\s*+")  # ", "


def read_strictly(
    chunks: Iterator[str | bytes], encoding: str | None, question: Question, form: Format
) -> MoveList:
    notes: list[str] = []
    for window in answer_windows(decoded(chunks, encoding, notes), form.template, *form.labels):
        if window.is_first:
            parser = StrictParser(form, window.line)
        parser.feed(*window.blocks, is_last=window.is_last)
    if parser.listing:
        moves = parser.move_list(parser.listing, parser.listing.tape.batches, question)
        moves.notes = notes
        return moves
    text = b"".join(window.blocks).decode("utf-8", "replace")
    empty = form.head.replace("{count}", "0") + form.tail
    if question.puzzle.start == question.puzzle.goal and _unspaced(text) in ("", _unspaced(empty)):
        return MoveList(list, question.names, notes=notes, size=0)
    raise no_moves(text, window.line, form, partial(_names_two_pegs, form))


def _names_two_pegs(form: Format, line: str) -> bool:
    words = re.findall(r"\w+", line.lower())
    return sum(label.lower() in words for label in form.labels) > 1


class StrictParser(Scanner):
    def __init__(self, form: Format, line: int) -> None:
        super().__init__(form, pattern_of(form), line)
        self._is_bracketed, self._head_line = False, line

    def take(self, run: Run) -> bool:
        gap, listing = self.between(self.end, run.start), self.listing
        if listing is None:
            listing = self.listing = Listing(Tape(2 + self.has_disks), run.first_line)
            listing.flaw = self._in_head(listing, gap)
        elif not (listing.flaw or (self.is_open and self._is_a_separator(gap))):
            listing.flaw = _extra(gap, self.end_line)
        if self.has_steps and run.first_step != listing.size + 1 and not listing.flaw:
            words = f"move {listing.size + 1:,} is numbered {run.first_step:,}"
            listing.flaw = Stop("wrong-step", words, run.first_line)
        listing.add(run, self.text)
        return True

    def _in_head(self, listing: Listing, text: str) -> Stop | None:
        head, wanted = _unspaced(text), _unspaced(self.form.head)
        if wanted == "{count}" and head.isdecimal() and len(head) < 30:
            listing.printed_count = int(head)
        elif head == "[" and (wanted == "[" or not self.form.is_named):
            self._is_bracketed = True
        elif head.lower() != wanted.lower():
            if head:
                return _extra(text, self.end_line)
            words = f"the format begins with {quoted(self.form.head)}, and this list does not"
            return Stop("damaged-move", words, self.end_line)
        return None

    def _is_a_separator(self, gap: str) -> bool:
        """Only in brackets may it begin the next line."""
        is_too_late = not self._is_bracketed and gap.partition("\n")[2].strip()
        return bool(_BETWEEN.fullmatch(gap)) and not is_too_late

    def check_ends(self, listing: Listing, tail: str) -> None:
        listing.flaw = listing.flaw or self._in_tail(listing, tail)

    def _in_tail(self, listing: Listing, tail: str) -> Stop | None:
        rest, line = _BETWEEN.sub("", tail, count=1), self.end_line
        if self._is_bracketed and "]" not in rest:
            return elided(line) if ELLIPSIS.search(rest) else cut_off(line)
        if rest.removeprefix("]" * self._is_bracketed).strip():
            return _extra(tail.replace("]", "", rest.startswith("]")), line)
        if listing.printed_count not in (None, listing.size):
            words = f"the count says {listing.printed_count:,}, but the list has {listing.size:,}"
            return Stop("wrong-count", words, self._head_line)
        return None

    def feed(self, *blocks: bytes, is_last: bool) -> None:
        super().feed(*blocks, is_last=is_last)
        listing, rest = self.listing, self.text[self.end :]
        if listing and not (self.is_open or listing.flaw) and rest.strip(b" \t\n,;.]"):
            listing.flaw = _extra(rest.decode("utf-8", "replace"), self.end_line)


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _extra(text: str, line: int) -> Stop:
    """The first line of text that is not part of the format."""
    lines = enumerate(text.split("\n"), line)
    number, part = next((pair for pair in lines if pair[1].strip(" \t,;")), (line, text))
    if ELLIPSIS.search(part):
        return elided(number)
    return Stop("extra-text", f"{quoted(part)} is not part of the format", number)
