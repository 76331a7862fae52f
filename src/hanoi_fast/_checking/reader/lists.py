"""Joins runs of moves into lists, finds where each is damaged or broken off, and picks the last."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from .columns import Columns, number_in
from .document import Document, Run
from .entries import Kind
from .likeness import follows_a_prompt, holds, is_cut_short, is_damaged
from .shapes import Shape
from .tokens import ANY_STEP, HUGE

_LONGEST_GAP = 200  # runs


class Flaw(NamedTuple):
    reason: str
    position: int  # on the tape
    text: str = ""


@dataclass(eq=False)
class Listing:
    shape: Shape
    columns: Columns
    first: int  # its first and last runs
    last: int
    size: int
    longest_run: int
    prompt: Run | None = None  # the run whose last entry is a prompt and the first move
    header: str = ""
    is_bracketed: bool = False
    passed_over: int = 0
    flaw: Flaw | None = None
    doubt: Run | None = None  # prose that it is only safe to trust if the disks are known


def _weight(listing: Listing) -> tuple[bool, int]:
    return listing.columns.move_like and not listing.columns.others, listing.size


class _Gap(Enum):
    COMMENTARY = auto()
    NEW_LIST = auto()
    # These two rest on one line of prose, which could also be a move garbled past recognition.
    SECTION = auto()
    HEADED_LIST = auto()


class Finder:
    def __init__(self, document: Document) -> None:
        self._document, self._runs = document, document.runs
        self._recurrences: Counter[Shape | None] = Counter()
        self._places: dict[Shape, list[int]] = {}
        for place, run in enumerate(self._runs):
            if run.shape and run.shape.columns:
                self._places.setdefault(run.shape, []).append(place)

    def lists(self) -> list[Listing]:
        """Those that hold moves. The last is the one that counts."""
        found = sorted(
            (listing for shape in self._places for listing in self._lists_of(shape)),
            key=lambda listing: listing.last,
        )
        tags = [place for place, run in enumerate(self._runs) if run.kind is Kind.TAG]
        firm: list[Listing] = []
        for listing in found:
            # A stray sentence about a move is no list, unless there is nothing better, or it is
            # the answer: after a list like it, or set off by tags.
            repeats = firm and firm[-1].shape is listing.shape and not firm[-1].is_bracketed
            is_tagged = tags and listing.first - 1 in tags[-4:] and listing.columns.move_like
            if not (repeats or is_tagged or self._is_firm(listing)):
                continue
            if firm and firm[-1].last > listing.first:  # One is a commentary on the other.
                listing = max(firm.pop(), listing, key=_weight)
            firm.append(listing)
        if not firm and (loose := [listing for listing in found if listing.columns.move_like]):
            firm = [max(reversed(loose), key=_weight)]
        if not firm:
            return []
        last = firm[-1]
        earlier = [other for other in found if other.last < last.first]
        # A short list after more moves than its own may be only their tail.
        if not last.is_bracketed and any(last.size < max(3, other.size) for other in earlier):
            last.doubt = last.doubt or self._runs[last.first]
        return [*(other for other in earlier if other.shape is last.shape or other in firm), last]

    def _is_firm(self, listing: Listing) -> bool:
        columns = listing.columns
        is_cut = listing.flaw is not None and listing.flaw.reason != "damaged-move"
        if listing.is_bracketed and (listing.size > 1 or not listing.flaw or is_cut):
            return True
        if columns.convincing and listing.size > 2:
            return True
        return columns.move_like and not columns.others and listing.longest_run > 1

    def _lists_of(self, shape: Shape) -> list[Listing]:
        places = self._places[shape]
        lists: list[Listing] = []
        if len(places) > 1:
            among_the_moves = self._runs[places[0] : min(places[-1], places[0] + 2000)]
            self._recurrences = Counter(run.shape for run in among_the_moves)
        for turn, place in enumerate(places):
            run = self._runs[place]
            # A line of commentary on every move leaves nothing but runs of one.
            singles = [self._runs[near].size == 1 for near in places[max(0, turn - 2) : turn + 2]]
            is_annotated = len(singles) > 2 and (all(singles[:3]) or all(singles[-3:]))
            gap = self._gap(lists[-1], place, is_annotated) if lists else _Gap.NEW_LIST
            if begins := gap in (_Gap.NEW_LIST, _Gap.HEADED_LIST):
                lists.append(self._begin(shape, place))
            listing = lists[-1]
            if gap in (_Gap.SECTION, _Gap.HEADED_LIST) and not listing.doubt:
                listing.doubt = next(r for r in self._runs[places[turn - 1] + 1 : place] if r.shape)
            if begins:
                continue
            between = self._runs[listing.last + 1 : place]
            listing.passed_over += sum(run.size for run in between if run.kind is Kind.TEXT)
            listing.last, listing.size = place, listing.size + run.size
            listing.longest_run = max(listing.longest_run, run.size)
            if isinstance(gap, Flaw):
                listing.flaw = listing.flaw or gap
        for listing in lists:
            listing.flaw = listing.flaw or self._ending(listing)
        return lists

    def _begin(self, shape: Shape, place: int) -> Listing:
        run = self._runs[place]
        assert shape.columns
        listing = Listing(shape, shape.columns, place, place, run.size, run.size)
        before = [r for r in self._runs[max(0, place - 6) : place] if r.kind is not Kind.COMMENT]
        inside = before[-3:]
        while inside and inside[0].kind is not Kind.OPEN:
            inside.pop(0)
        if inside and all(r.kind in (Kind.OPEN, Kind.TEXT, Kind.ELLIPSIS) for r in inside):
            inside = inside[max(at for at, r in enumerate(inside) if r.kind is Kind.OPEN) + 1 :]
            listing.is_bracketed = True
        if not before or before[-1].shape is shape or (listing.is_bracketed and not inside):
            return listing
        previous = before[-1]
        tokens, text = self._document.tokens[previous.last], self._text(previous.last)
        is_element = listing.is_bracketed and any(map(str.isdigit, text)) and text[0] in "[{("
        if previous.kind is Kind.ELLIPSIS:
            listing.flaw = Flaw("elided", previous.start)
        elif follows_a_prompt(tokens, shape) and not is_element:
            listing.prompt, listing.size = previous, listing.size + 1
        elif is_element or is_damaged(tokens, text, shape):
            listing.flaw = Flaw("damaged-move", previous.stop - 1, text)
        else:
            listing.header = text
        return listing

    def _gap(self, listing: Listing, place: int, is_annotated: bool) -> _Gap | Flaw:
        """What the entries between a list and the next run of its shape amount to."""
        if place - listing.last > _LONGEST_GAP:
            return _Gap.NEW_LIST
        gap = [r for r in self._runs[listing.last + 1 : place] if r.kind is not Kind.COMMENT]
        kinds = {run.kind for run in gap}
        texts = [run for run in gap if run.kind is Kind.TEXT]
        if listing.is_bracketed:
            is_over = kinds & {Kind.FENCE, Kind.TAG} or (Kind.CLOSE in kinds and len(kinds) > 1)
            begins_again = texts and gap[-1].kind is Kind.OPEN and self._is_fresh(listing, place)
            if is_over or begins_again:
                return _Gap.NEW_LIST
            return self._flaw(gap[0]) if gap else _Gap.COMMENTARY

        if Kind.TAG in kinds or (gap and gap[-1].kind is Kind.OPEN):
            return _Gap.NEW_LIST
        return self._gap_in_lines(listing, place, gap, is_annotated)

    def _gap_in_lines(
        self, listing: Listing, place: int, gap: list[Run], is_annotated: bool
    ) -> _Gap | Flaw:
        texts = [run for run in gap if run.kind is Kind.TEXT]
        steps = self._steps_across(listing, place)
        is_fenced = any(run.kind is Kind.FENCE for run in gap)
        is_headed = any(self._is_heading(run, gap, listing.shape) for run in texts)
        if steps <= 0 and self._is_fresh(listing, place):
            # The end of a list may look like a small game, but is shorter than what came before.
            is_as_long = self._runs[place].size + is_headed >= max(3, listing.size)
            may_have_ended = bool(texts) or (listing.size + 1).bit_count() == 1 < listing.size
            is_set_apart = is_fenced or (is_as_long and may_have_ended)
            if (steps < 0 and listing.size > 1) or (is_set_apart and not is_annotated):
                return _Gap.NEW_LIST
            if is_headed and not is_annotated:
                return _Gap.HEADED_LIST
        for run in gap:
            if run.kind is Kind.ELLIPSIS or self._looks_damaged(run, listing.shape):
                return self._flaw(run)
        if steps > 1 and texts:
            return self._flaw(texts[0])
        one_offs = [run for run in texts if self._recurrences[run.shape] < 2]
        for run in one_offs:
            if run.shape and holds(run.shape.pattern, listing.shape.pattern):
                return self._flaw(run)
        if not one_offs or steps == 1:
            return _Gap.COMMENTARY
        return _Gap.SECTION if is_annotated or is_fenced or is_headed else self._flaw(one_offs[0])

    def _ending(self, listing: Listing) -> Flaw | None:
        after = self._runs[listing.last + 1 : listing.last + 12]
        after = [run for run in after if run.kind is not Kind.COMMENT]
        kinds = [run.kind for run in after]
        cut = Flaw("truncated", after[0].start if after else self._runs[listing.last].stop)
        if kinds[:1] == [Kind.ELLIPSIS]:
            return self._flaw(after[0])
        if listing.is_bracketed:
            if kinds[:1] == [Kind.CLOSE]:
                return None
            goes_on = Kind.CLOSE in kinds[:3] or Kind.ELLIPSIS in kinds[:2]
            return self._flaw(after[0]) if goes_on and kinds[0] is Kind.TEXT else cut
        if kinds[:1] != [Kind.TEXT]:
            return None
        tokens, text = self._document.tokens[after[0].first], self._text(after[0].first)
        if text.isdecimal():  # A count, unless a move could begin so.
            begins_a_move = text in {row[0] for row in listing.shape.rows}
            return cut if begins_a_move and text != str(listing.size) else None
        if (
            is_cut_short(tokens, listing.shape)
            and Kind.TEXT not in kinds[1:2]
            and after[0].size == 1
        ):
            return cut
        is_a_move = is_damaged(tokens, text, listing.shape) or self._goes_on(listing, after[0])
        return self._flaw(after[0]) if is_a_move else None

    def _goes_on(self, listing: Listing, run: Run) -> bool:
        """Whether the entry after a list is another move in other words, and not a summary."""
        other, document, columns = run.shape, self._document, listing.columns
        if not (other and other.columns and other.columns.move_like and other.columns.is_cued):
            return False
        row = document.row(run.first, other)
        ends = row[other.columns.source], row[other.columns.target]
        first = document.row(self._runs[listing.first].first, listing.shape)
        pegs = {row[end] for row in listing.shape.rows for end in (columns.source, columns.target)}
        return pegs >= {*ends} and ends[0] != first[columns.source]

    def _flaw(self, run: Run) -> Flaw:
        text = self._text(run.first)
        is_elision = run.kind is Kind.ELLIPSIS or "..." in text
        return Flaw("elided" if is_elision else "damaged-move", run.start, text)

    def _text(self, number: int) -> str:
        return self._document.entries[number].text

    def _looks_damaged(self, run: Run, shape: Shape) -> bool:
        return is_damaged(self._document.tokens[run.first], self._text(run.first), shape)

    def _is_heading(self, run: Run, gap: list[Run], shape: Shape) -> bool:
        """Words that end in a colon or ask a question, or prose with more of it around."""
        tokens, text = self._document.tokens[run.last], self._text(run.last)
        if follows_a_prompt(tokens, shape):
            return ":" in text or "?" in text
        introduces = text.rstrip("*0123456789 ").endswith((":", "?"))
        has_company = sum(run.size for run in gap) > 1
        return any(token.is_word for token in tokens) and (introduces or has_company)

    def _steps_across(self, listing: Listing, place: int) -> int:
        """By how much the step number changes from the list's last move to this run's first."""
        if listing.columns.step is None:
            return 0
        old, new = (
            number_in(self._document.row(number, listing.shape)[listing.columns.step])
            for number in (self._runs[listing.last].last, self._runs[place].first)
        )
        if HUGE in (old, new) or ANY_STEP in (old, new):  # Only steps in sequence are masked.
            return 1 if new in (HUGE, ANY_STEP) else -1 if new in ("0", "1") else 0
        return int(new) - int(old) if old and new else 0

    def _is_fresh(self, listing: Listing, place: int) -> bool:
        """Whether a run opens as a game does, and not as the middle of one."""
        document, shape, columns = self._document, listing.shape, listing.columns

        def opening(place: int) -> list[tuple[str, ...]]:
            numbers = document.opening(self._runs[place])
            if place and follows_a_prompt(document.tokens[self._runs[place - 1].last], shape):
                numbers.insert(0, self._runs[place - 1].last)
            return [document.row(number, shape) for number in numbers[:2]]

        old, new = opening(listing.first), opening(place)
        if columns.disk is not None and new[0][columns.disk] not in ("1", old[0][columns.disk]):
            return False
        old_sources, sources = ([row[columns.source] for row in rows] for rows in (old, new))
        lowest = min(row[columns.source] for row in shape.rows)
        starts = (old_sources[0], lowest if len(lowest) == 1 else None)
        return sources == old_sources or (sources[0] in starts and len(set(sources)) == 1)
