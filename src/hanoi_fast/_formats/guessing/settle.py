"""Gives a sniffed format its final numbering, which takes the list's last move as well as its
first. The sniffer's labels are only candidates, and the disks may count from 0 or downwards."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from ..._model.limits import MAX_DISKS, NO_SUCH
from ..._model.question import Question
from ..reading.listing import Listing
from ..reading.move_list import Batch, MoveList, PegOrder, Stop
from ..reading.pattern import ON_DISK
from ..reading.scan import Scanner
from .numbering import number_disks, order_pegs


def settled(parser: Scanner, listing: Listing, question: Question, *, strict: bool) -> MoveList:
    form, tape = parser.form, listing.tape
    ends = np.array([*listing.opening, *listing.closing], np.uint16)
    sample = np.concatenate([ends[:1], next(tape.batches(), ends)[1:]])
    order = PegOrder({}, form.labels, [])
    if not form.name:
        order = _peg_order(sample, listing, form.labels, question)
    if strict and not order.is_natural:
        raise Stop("ambiguous", "the pegs' names have no natural order; give --labels")
    peg_of = order.peg_of | {name: peg for peg, name in enumerate(order.names)}
    pegs = [peg_of.get(name, NO_SUCH) for name in form.labels]
    sign, shift, notes = 1, 0, list[str]()
    if tape.columns == 3 and not strict:
        sign, shift, notes = number_disks(sample[:, 0].tolist(), question)
    differ = any(peg != at and min(peg, at) < question.pegs for at, peg in enumerate(pegs))
    rows = partial(_renumbered, listing, pegs, sign, shift) if shift or differ else tape.batches
    moves = parser.move_list(listing, rows, question)
    moves.labels, moves.pegs_are_ordered = order.names, order.is_natural
    moves.notes = order.notes + notes
    if shift:
        field = "{disk-1}" if sign > 0 else f"{{{shift}-disk}}"
        moves.template = form.template.replace("{disk}", field)
    return moves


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


def _renumbered(listing: Listing, pegs: list[int], sign: int, shift: int) -> Iterator[Batch]:
    disks = (np.arange(MAX_DISKS + 2) - shift) * sign
    disk_of = np.where((disks > 0) & (disks <= MAX_DISKS), disks, NO_SUCH).astype(np.uint16)
    disk_of[-1] = NO_SUCH
    peg_of = np.full(3 * ON_DISK, NO_SUCH, np.uint16)
    peg_of[: len(pegs)] = pegs
    supports = disk_of[:ON_DISK]
    peg_of[ON_DISK : 2 * ON_DISK] = np.where(supports < ON_DISK, supports + ON_DISK, NO_SUCH)
    for batch in listing.tape.batches():
        rows = peg_of.take(batch, mode="clip")
        if batch.shape[1] == 3:
            rows[:, 0] = disk_of.take(batch[:, 0], mode="clip")
        yield rows
