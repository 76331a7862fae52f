"""Turns the parser's list into moves. A sniffed format gets its final numbering here, since that
takes the list's last move as well as its first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from ..._model.limits import MAX_DISKS, NO_SUCH
from ..._model.numbers import quantity
from ..._model.question import Question
from ..._model.text import quoted
from ..format import Format
from ..reading.listing import Listing
from ..reading.move_list import Batch, MoveList, PegOrder, Stop
from ..reading.pattern import ON_DISK
from ..reading.scan import Scanner
from .numbering import number_disks, order_pegs
from .parse import Parser

_GIVE_DISKS = "give -n (disks= in Python)"


def settled(parser: Scanner, listing: Listing, question: Question, *, is_given: bool) -> MoveList:
    form, is_strict = parser.form, not isinstance(parser, Parser)
    moves = MoveList(listing.tape.batches, form.labels[: question.pegs], template=form.template)
    try:
        if not is_given and listing.size == 1 and listing.tape.columns == 2:
            _require_no_prompt(parser, listing)
        if not (is_given or question.labels or (form.name and is_strict)):
            _number(moves, listing, form, question, strict=is_strict)
        if isinstance(parser, Parser) and not question.knows_disks:
            _require_a_plain_case(parser, listing, is_given=is_given)
    except Stop as stop:
        stop.template, stop.labels = moves.template, moves.labels
        raise
    if isinstance(parser, Parser):
        moves.notes += _notes_on_other_text(parser, listing)
    return replace(
        parser.move_list(listing, moves.batches, question),
        labels=moves.labels,
        notes=moves.notes,
        template=moves.template,
        pegs_are_ordered=moves.pegs_are_ordered,
    )


def _notes_on_other_text(parser: Parser, listing: Listing) -> Iterator[str]:
    if parser.lists > 1:
        yield f"The text holds {parser.lists:,} lists of moves, and the last was judged."
    if parser.gaps.passed_over and not listing.flaw:
        yield f"Passed over {quantity(parser.gaps.passed_over, 'line')} between the moves."


def _require_no_prompt(parser: Scanner, listing: Listing) -> None:
    """A program that asks for "a number from 1 to 5:" has made no move."""
    if parser.form.template.endswith((":", " >")):
        words = f"{quoted(parser.quote(listing, 0) or '')} may be a move or a prompt"
        raise Stop("ambiguous", words, listing.line)


def _require_a_plain_case(parser: Parser, listing: Listing, *, is_given: bool) -> None:
    """Any scrap of a solution solves some smaller puzzle, so inferring needs a plain case."""
    line = listing.line
    move = quoted(parser.quote(listing, 0) or "")
    has_words = sum(map(str.isalpha, move)) > 2 and listing.tape.columns == 2
    if listing.size == 1 and (
        parser.layout.is_a_mention
        or (has_words and not is_given and " " in move.strip('"').replace(" -> ", ""))
    ):
        raise Stop("ambiguous", f"{move} may be a move or just prose; {_GIVE_DISKS}", line)
    if parser.gaps.doubt and not listing.flaw and parser.gaps.passed_over < listing.size - 1:
        text, line = parser.gaps.doubt
        raise Stop("ambiguous", f"{quoted(text)} may stand in a move's place; {_GIVE_DISKS}", line)
    if listing.size < parser.longest_earlier and not parser.layout.is_bracketed:
        words = f"{move} may begin a new list, or go on with the one before; {_GIVE_DISKS}"
        raise Stop("ambiguous", words, line)


def _number(
    moves: MoveList, listing: Listing, form: Format, question: Question, *, strict: bool
) -> None:
    """The sniffer's labels are only candidates, and the disks may count from 0 or downwards."""
    tape, labels = listing.tape, form.labels
    ends = np.array([*listing.opening, *listing.closing], np.uint16)
    sample = np.concatenate(
        [ends[:1], next(tape.batches(), ends)[1:], ends[-1:]][: 2 + (tape.size > 1 << 15)]
    )
    order = PegOrder({}, labels, []) if form.name else _peg_order(sample, listing, labels, question)
    if strict and not order.is_natural:
        raise Stop("ambiguous", "the pegs' names have no natural order; give --labels")
    moves.labels, moves.pegs_are_ordered = order.names, order.is_natural
    moves.notes += order.notes
    pegs = [
        order.names.index(name) if name in order.names else order.peg_of.get(name, NO_SUCH)
        for name in labels
    ]
    sign, shift = 1, 0
    if tape.columns == 3 and not strict:
        uses = Counter(
            dict(
                zip(
                    *(part.tolist() for part in np.unique(sample[:, 0], return_counts=True)),
                    strict=True,
                )
            )
        )
        sign, shift, notes = number_disks(uses, listing.opening[0][0], question)
        moves.notes += notes
    if shift:
        assert moves.template
        field = "{disk-1}" if sign > 0 else f"{{{shift}-disk}}"
        moves.template = moves.template.replace("{disk}", field)
    if shift or any(
        peg != place and min(peg, place) < question.pegs for place, peg in enumerate(pegs)
    ):
        moves.batches = lambda: _renumbered(tape.batches(), pegs, sign, shift)


def _peg_order(
    sample: Batch, listing: Listing, labels: tuple[str, ...], question: Question
) -> PegOrder:
    counts = np.bincount(np.minimum(sample[:, -2:], len(labels)).ravel())[: len(labels)].tolist()
    uses = Counter({label: count for label, count in zip(labels, counts, strict=False) if count})
    if not uses:
        raise Stop("ambiguous", "the list never names a peg; give --labels (labels= in Python)")
    first, last = listing.opening[0][-2], listing.closing[-1][-1]
    if sample.shape[1] == 3 and ON_DISK <= first < NO_SUCH:
        # In a plan, only the largest disk's own move names the pegs at the tower's two ends.
        first, last = sample[sample[:, 0].argmax(), 1:].tolist()
    ends = [labels[end] if end < len(labels) else min(uses) for end in (first, last)]
    uses += Counter(set(ends) - uses.keys())
    order = order_pegs(uses, ends[0], ends[1], question)
    # A further name is the list's own fault only if the others are beyond doubt.
    has_more = NO_SUCH in order.peg_of.values() or NO_SUCH in sample[:, -2:]
    are_words = all(len(name.rstrip("0123456789")) > 1 for name in uses)
    if has_more and (not order.is_natural or (are_words and not uses.keys() >= {*order.names})):
        words = f"the pegs' names are unclear, and may be {', '.join([*uses][:6])} or others"
        raise Stop("ambiguous", words, listing.line)
    return order


def _renumbered(
    batches: Iterable[Batch], pegs: list[int], sign: int, shift: int
) -> Iterator[Batch]:
    disks = (np.arange(MAX_DISKS + 2) - shift) * sign
    disk_of = np.where((disks > 0) & (disks <= MAX_DISKS), disks, NO_SUCH).astype(np.uint16)
    disk_of[-1] = NO_SUCH
    peg_of = np.full(3 * ON_DISK, NO_SUCH, np.uint16)
    peg_of[: len(pegs)] = pegs
    supports = disk_of[:ON_DISK]
    peg_of[ON_DISK : 2 * ON_DISK] = np.where(supports < ON_DISK, supports + ON_DISK, NO_SUCH)
    for batch in batches:
        rows = peg_of.take(batch, mode="clip")
        if batch.shape[1] == 3:
            rows[:, 0] = disk_of.take(batch[:, 0], mode="clip")
        yield rows
