"""The parser that passes over nothing: the whole answer is one list, exactly in its format."""

import re

from ..._model.text import quoted
from .listing import Listing, Run, cut_off, flaw_in
from .move_list import Stop
from .other_text import is_ellipsis
from .parse import Parser
from .tape import Tape

_BETWEEN = re.compile(r"\s*+[,;.]?\s*+")


class StrictParser(Parser):
    is_strict = True

    def _skip_to_the_last_bracket(self, limit: int) -> None:
        pass

    def _passed_over_until(self, run: Run) -> None:
        return None

    def _list_for(self, run: Run, listing: Listing | None) -> Listing:
        gap = self._gap(run)
        if listing is None:
            listing = Listing(Tape(2 + self._has_disks), gap, self._end_line)
            if self.listing:  # So much other text came between that it was closed.
                listing.flaw = self.listing.flaw or _extra(gap, self._end_line)
            self.listing, self.lists = listing, 1
            listing.flaw = listing.flaw or self._in_head(listing)
        elif not (listing.flaw or _is_a_separator(gap, listing)):
            listing.flaw = _extra(gap, self._end_line)
        if self._has_steps and run.first_step != listing.size + 1 and not listing.flaw:
            words = f"move {listing.size + 1:,} is numbered {run.first_step:,}"
            listing.flaw = Stop("wrong-step", words, run.first_line)
        return listing

    def _in_head(self, listing: Listing) -> Stop | None:
        head, wanted = "".join(listing.head.split()), "".join(self.form.head.split())
        if wanted == "{count}" and head.isdecimal() and len(head) < 30:
            listing.printed_count = int(head)
        elif head == "[" and (wanted == "[" or not self.form.is_named):
            listing.is_bracketed = True
        elif head.lower() != wanted.lower():
            if head:
                return _extra(listing.head, listing.head_line)
            words = f"the format begins with {quoted(self.form.head)}, and this list does not"
            return Stop("damaged-move", words, listing.head_line)
        return None

    def _check_edges(self, listing: Listing, tail: str) -> None:
        rest, line = _BETWEEN.sub("", tail, count=1), self._end_line
        if listing.is_bracketed and "]" not in rest:
            listing.flaw = listing.flaw or (
                flaw_in(rest, line) if is_ellipsis(rest) else cut_off(line)
            )
        elif rest.removeprefix("]" * listing.is_bracketed).strip():
            listing.flaw = listing.flaw or _extra(tail.replace("]", "", rest.startswith("]")), line)
        elif listing.printed_count not in (None, listing.size):
            words = f"the count says {listing.printed_count:,}, but the list has {listing.size:,}"
            listing.flaw = listing.flaw or Stop("wrong-count", words, listing.head_line)

    def feed(self, *blocks: bytes, is_last: bool) -> None:
        super().feed(*blocks, is_last=is_last)
        listing, (rest, line) = self.listing, self.rest()
        if listing and not listing.is_open and not listing.flaw and rest.strip(b" \t\n,;.]"):
            listing.flaw = _extra(rest.decode("utf-8", "replace"), line)


def _is_a_separator(gap: str, listing: Listing) -> bool:
    """Only in brackets may it begin the next line."""
    is_too_late = not listing.is_bracketed and gap.partition("\n")[2].strip()
    return bool(_BETWEEN.fullmatch(gap)) and not is_too_late


def _extra(text: str, line: int) -> Stop:
    """The first line of text that is not part of the format."""
    lines = enumerate(text.split("\n"), line)
    number, part = next((pair for pair in lines if pair[1].strip(" \t,;")), (line, text))
    if is_ellipsis(part):
        return flaw_in(part, number)
    return Stop("extra-text", f"{quoted(part)} is not part of the format", number)
