"""Finds the last list in a text, given its format. The kernel finds the runs of moves, and this
decides what the text between two runs makes of them: one list, a damaged one, or two lists."""

import re
from array import array
from collections.abc import Callable
from functools import cached_property, lru_cache

from ..format import Format
from ..template import fields_of
from .edges import BLANK_LINE, FENCE, FILLER, check_edges, closer_in, last_opener, without_comments
from .listing import Listing, Run, flaw_in
from .other_text import is_ellipsis, is_prompt, other_text_of
from .pattern import pattern_of
from .pictures import COMMENT, boards_in, without_boards, without_comment
from .tape import Tape
from .words import DOUBT, TASK

MARGIN = 1 << 16  # No move is longer, and after so much other text a list is over.
_RUN_MOVES = 1 << 15
_JUDGED_LINES = 1024
_NEAR = 500  # bytes of a line that are looked at, on each side of a move
_SEPARATOR = re.compile(rb"[ \t]*+[,;.]?[ \t]*+\n?[ \t]*+")
_PLAIN_OPENING = re.compile(rb"\n(?:\w++ ?= ?|```\w*+\n)(\[)\s*+")
_PROSE = re.compile(r"[^\W\d_]{2}")
_WORD = re.compile(r"\w++")
_SECTION_TAG = re.compile(r"</?(?:solution|output|result|moves)>", re.IGNORECASE)


class Parser:
    is_strict = False

    def __init__(self, form: Format, line: int) -> None:
        self.form, self.pattern = form, pattern_of(form, strict=self.is_strict)
        self.listing: Listing | None = None
        self.lists = self.longest_earlier = 0
        self.text = b""  # What came before the end of the last run is let go of.
        self._end = self._at = 0  # where that run ends, and where the search goes on
        self._end_line = self._line = line
        fields = fields_of(form.template)
        self._has_steps, self._has_disks = "step" in fields, "disk" in fields
        self._starts_with_a_gap = form.template.startswith("{}")

    def feed(self, *blocks: bytes, is_last: bool) -> None:
        if self._at - self._end > MARGIN:
            self._close()
            self._end = self._at - _NEAR
            self._end_line = self._line - self.text.count(b"\n", self._end, self._at)
        self.text = b"".join([self.text[self._end :], *blocks])
        self._at, self._end = self._at - self._end, 0
        limit = len(self.text) if is_last else max(0, len(self.text) - MARGIN)
        self._skip_to_the_last_bracket(limit)
        while found := self.pattern.find(self.text, self._at, limit, self._line, _RUN_MOVES):
            run = Run(*found)
            self._at, self._line = run.end, run.last_line
            if resume := self._passed_over_until(run):
                self._at = resume
                self._line = run.first_line + self.text.count(b"\n", run.start, resume)
            elif self._take(run):
                self._end, self._end_line = run.end, run.last_line
        if self._at < limit:
            self._at, self._line = limit, self._line + self.text.count(b"\n", self._at, limit)
        if is_last:
            self._close()

    def _skip_to_the_last_bracket(self, limit: int) -> None:
        """A list that plainly opens with a bracket ends all before it, so those need no reading."""
        if b"[" not in self.text or not (b"=" in self.text or b"`" in self.text):
            return
        found = _PLAIN_OPENING.finditer(self.text, self._at, limit)
        if openings := [opening for opening in found if self._is_a_run(opening.end())]:
            start = openings[-1].start(1)
            self.lists += len(openings) - 1
            self._line = self._end_line = self._line + self.text.count(b"\n", self._at, start)
            self._at = self._end = start
            self.listing = None

    def _is_a_run(self, start: int) -> bool:
        found = self.pattern.find(self.text, start, min(start + 100, len(self.text)), 1, 4)
        return bool(found) and found[0] == start and Run(*found).size == 4

    def rest(self) -> tuple[bytes, int]:
        """The text after the last list, and its line."""
        return self.text[self._end :], self._end_line

    def _close(self) -> None:
        if self.listing and self.listing.is_open:
            self.listing.is_open = False
            tail = _decoded(self.text[self._end : self._end + MARGIN])
            self._check_edges(self.listing, tail)

    def _check_edges(self, listing: Listing, tail: str) -> None:
        check_edges(listing, self.form, self.pattern, tail, self._end_line)

    def _line_around(self, run: Run) -> tuple[str, str]:
        """The rest of the run's first line before it, and of its last line after it."""
        start = max(self._end, run.start - _NEAR)
        before = self.text[start : run.start].rpartition(b"\n")[2]
        after = self.text[run.end : run.end + _NEAR].partition(b"\n")[0]
        return _decoded(before), _decoded(after)

    def _passed_over_until(self, run: Run) -> int | None:
        """If the run's first move is only part of a comment, a board or a task, where that ends."""
        before, after = self._line_around(run)
        if COMMENT.search(before + (_decoded(run.gaps[0]) if self._starts_with_a_gap else "")):
            return self.text.find(b"\n", run.start) + 1 or len(self.text)
        if not before.strip() and (run.size > 2 or not after.strip()):
            return None
        line = before + _decoded(self.text[run.start : run.start + _NEAR].partition(b"\n")[0])
        for board in boards_in(line):
            if board.start() <= len(before) < board.end() and (
                board.start() < len(before) or after
            ):
                return run.start + len(line[len(before) : board.end()].encode())
        is_task = not self._has_disks and TASK.search(before) and not is_prompt(before)
        return run.start + 1 if is_task and last_opener(before) is None else None

    def _take(self, run: Run) -> bool:
        """Add the run to the open list, or begin a new one. A mere mention of a move is left."""
        listing = self.listing if self.listing and self.listing.is_open else None
        in_step = listing and (not self._has_steps or run.first_step == listing.last_step + 1)
        if not (in_step and _SEPARATOR.fullmatch(self.text, self._end, run.start)):
            listing = self._list_for(run, listing)
        if listing is None:
            return False
        if run.gaps:
            self._check_gaps(listing, run)
        if listing.size == 0 and run.size > 1:
            first, second = array("I", run.starts[:8])
            listing.is_spaced = bool(BLANK_LINE.search(_decoded(self.text[first:second])))
        listing.add(run, self.text)
        listing.is_a_mention &= listing.size == 1
        return True

    def _list_for(self, run: Run, listing: Listing | None) -> Listing | None:
        near = _decoded(self.text[max(self._end, run.start - 4 * _NEAR) : run.start])
        if listing and listing.is_bracketed and not listing.has_closed:
            gap = self._gap(run)
            is_apart = "\n" in gap or any(map(str.isalpha, gap))
            is_closed = is_apart and closer_in(gap) is not None
            listing.has_closed = is_closed or bool(FENCE.search(gap))
        if listing and listing.has_closed:
            listing = None
        is_bracketed = self._opens_brackets(near, run, listing)
        if listing and listing.is_bracketed and not is_bracketed:
            return self._joined(listing, self._gap(run), run)
        is_a_mention = not is_bracketed and self._is_a_mention(near, run)
        follows_brackets = self.listing and self.listing.is_bracketed and not is_bracketed
        if (self.listing and is_a_mention) or (follows_brackets and run.size == 1):
            return None
        gap = self._gap(run)
        ends_a_mention = listing and listing.is_a_mention and FILLER.sub("", gap)
        if listing and not (is_bracketed or ends_a_mention or self._restarts(listing, gap, run)):
            return self._joined(listing, gap, run)
        if (earlier := self.listing) and earlier.is_a_mention:  # It is text before the list.
            gap = earlier.head + (self.quote(earlier, 0) or "") + gap
        else:
            self.lists += 1
            self.longest_earlier = max(self.longest_earlier, earlier.size if earlier else 0)
        self.listing = Listing(Tape(2 + self._has_disks), gap, run.first_line - gap.count("\n"))
        self.listing.is_bracketed, self.listing.is_a_mention = is_bracketed, is_a_mention
        return self.listing

    def _gap(self, run: Run) -> str:
        return _decoded(self.text[self._end : run.start])

    def _opens_brackets(self, gap: str, run: Run, listing: Listing | None) -> bool:
        is_a_list = run.size > 1 or self.form.template.startswith("(")
        if (opener := last_opener(gap, parentheses=is_a_list)) is None:
            return False
        if listing is None:
            return True
        # Within a list, a bracket begins another only after a break, and with a move at once.
        before = without_comments(gap[:opener])
        is_apart = BLANK_LINE.search(before) or any(map(str.isalpha, before))
        return bool(is_apart if listing.is_bracketed else "\n" in before) and (
            not FILLER.sub("", without_comments(gap[opener + 1 :])) or bool(is_apart)
        )

    def _is_a_mention(self, gap: str, run: Run) -> bool:
        """A lone move that stands apart from any list, in a sentence."""
        jumps = self.listing and self._has_steps and run.first_step != self.listing.last_step + 1
        is_apart = not self.listing or jumps or BLANK_LINE.search(gap) or FENCE.search(gap)
        if run.size > 1 or not is_apart:
            return False
        before, after = self._line_around(run)
        if _PROSE.search(before) and not is_prompt(before):
            return True
        return bool(after) and not other_text_of(self.form).is_remark(after)

    def _restarts(self, listing: Listing, gap: str, run: Run) -> bool:
        """Whether the run opens a game, after a break that it cannot be carrying on from."""
        if _SECTION_TAG.search(gap):
            return True
        moves, old = run.moves(slice(2)), listing.opening
        sources, old_sources = ([move[-2] for move in some] for some in (moves, old))
        start = sources[0]
        is_smallest = not self._has_disks or moves[0][0] in (1, old[0][0])
        is_first_peg = start == 0 and len(self.form.labels[0]) == 1
        leaves_a_tower = (start == old_sources[0] or is_first_peg) and len(set(sources)) == 1
        if not (is_smallest and (leaves_a_tower or sources == old_sources)):
            return False
        if self._has_steps and run.first_step != listing.last_step:
            return run.first_step < min(2, listing.last_step) and listing.size > 1
        above, newline, lead = gap.rpartition("\n")
        if newline and run.last_line > run.first_line and not is_prompt(lead):
            gap = above + newline  # Words before one move of a column of moves belong to that move.
        has_new_words = _words_of_a_break(gap) - _words_of_a_break(listing.gap_within)
        if not (has_new_words or FENCE.search(gap)):
            # A blank line alone parts two lists only if the first has a whole tower's length.
            return (listing.size + 1).bit_count() == 1 < listing.size <= run.size
        is_back_there = start in [move[-1] for move in listing.closing]
        if run.size == 1:
            is_apart = bool(BLANK_LINE.search(gap) or FENCE.search(gap))
            return is_apart and self._has_disks and listing.size > 2 and not is_back_there
        return run.size >= max(3, listing.size) or (listing.size > 2 and not is_back_there)

    def _joined(self, listing: Listing, gap: str, run: Run) -> Listing:
        """The list, with a flaw if the text within it may not be passed over."""
        lines = gap.split("\n")
        in_step = self._has_steps and run.first_step == listing.last_step + 1
        listing.is_spaced |= listing.size == 1 and bool(BLANK_LINE.search(gap))
        listing.gap_within = gap
        for number, line in enumerate(lines):
            if listing.flaw or not line or FILLER.fullmatch(line):
                continue
            is_by_itself = 0 < number < len(lines) - 1
            if listing.is_bracketed:
                is_harmless = not (FILLER.sub("", without_comments(line)) or is_ellipsis(line))
            elif is_by_itself:
                is_harmless = self._may_stand_between(line)
            else:
                is_a_prompt = number > 0 and is_prompt(line) and not is_ellipsis(line)
                is_harmless = is_a_prompt or self._may_be_added(line)
            if not is_harmless:
                listing.flaw = flaw_in(line, self._end_line + number)
            elif not listing.is_bracketed and (is_by_itself or len(lines) == 1):
                listing.passed_over += 1
                if not (listing.doubt or in_step) and without_boards(without_comment(line)).strip():
                    listing.doubt = line, self._end_line + number
        return listing

    @cached_property
    def _may_stand_between(self) -> Callable[[str], bool]:
        """Boards and remarks repeat, so each is judged once."""
        return lru_cache(_JUDGED_LINES)(other_text_of(self.form).may_stand_between)

    @cached_property
    def _may_be_added(self) -> Callable[[str], bool]:
        return lru_cache(_JUDGED_LINES)(other_text_of(self.form).may_be_added)

    def quote(self, listing: Listing, index: int) -> str | None:
        """A move as it was written."""
        text = listing.text_from(index)
        found = text and self.pattern.find(text, 0, 1, 1, 1)
        return _decoded(text[: found[1]]) if text and found else None

    def _check_gaps(self, listing: Listing, run: Run) -> None:
        """What {} covers must cast no doubt, and name as many pegs in each move."""
        text = _decoded(b" ".join(run.gaps))
        has_words = any(map(str.isalpha, text)) or ">" in text
        pegs = len(other_text_of(self.form).pegs_in(text)) if has_words else 0
        if listing.size == 0:
            listing.pegs_in_gaps = pegs
        if not listing.flaw and (DOUBT.search(text) or pegs != listing.pegs_in_gaps):
            line = self.text[run.start : run.start + _NEAR].partition(b"\n")[0]
            listing.flaw = flaw_in(_decoded(line), run.first_line)


def _words_of_a_break(gap: str) -> set[str]:
    """Not those that are added to the move before it, or that draw a board."""
    lines = gap.split("\n")
    return {
        word for line in lines[len(lines) > 1 :] for word in _WORD.findall(without_boards(line))
    }


def _decoded(text: bytes) -> str:
    return text.decode("utf-8", "replace")
