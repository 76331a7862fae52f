"""Which peg a label means, and which disk a number means.

Each is settled from the labels and numbers themselves, never by seeing which reading would pass.
"""

import re
from collections import Counter
from typing import NamedTuple

from .._values.labels import LETTERS
from .._values.numbers import MAX_DISKS
from .move_list import NO_SUCH, Stop
from .prefixes import shared_start
from .question import Question

_ORDERED_WORDS = (
    ("left", "middle center centre", "right"),
    ("first", "second", "third"),
    ("i", "ii", "iii"),
    ("source src start", "auxiliary aux spare helper temp", "destination dest dst target end goal"),
)


class PegOrder(NamedTuple):
    peg_of: dict[str, int]
    names: tuple[str, ...]
    notes: list[str]
    is_natural: bool = True


def order_pegs(uses: Counter[str], first: str, last: str, question: Question) -> PegOrder:
    """`uses` counts each label, `first` is the first move's source and `last` the last's target."""
    pegs = question.pegs
    notes: list[str] = []
    if question.labels:
        index = {label: _given_index(label, question.labels) for label in uses}
        return PegOrder(index, question.names, notes)
    folded: Counter[str] = Counter()
    for label, count in uses.items():
        folded[label.casefold()] += count
    if len(folded) > pegs:
        notes.append(
            f"The list names {len(folded):,} pegs, but the puzzle has {pegs}. "
            "If it should have more, give --pegs (pegs= in Python)."
        )
    order = _natural_order(folded, first.casefold(), pegs)
    is_natural = order is not None
    if order is None:
        order = _order_by_role(folded, first.casefold(), last.casefold(), question)
    spelling = {label.casefold(): label for label in reversed(uses)}
    names = tuple(spelling.get(label, label.upper()) for label in order)
    if not is_natural:
        notes.append(
            f"The pegs' names have no natural order, so they were taken as {', '.join(names)}. "
            "To fix the order, give --labels (labels= in Python)."
        )
    elif order[0] != "a":
        notes.append(f"The pegs were read as {', '.join(names)}, in that order.")
    position = {label: peg for peg, label in enumerate(order)}
    index = {label: position.get(label.casefold(), NO_SUCH) for label in uses}
    return PegOrder(index, names, notes, is_natural)


def _given_index(label: str, labels: tuple[str, ...]) -> int:
    if label in labels:
        return labels.index(label)
    untagged = re.sub(r"^[^\W\d]+(?=\d+$)", "", label)  # peg2 is the peg labelled 2
    matches = [
        peg
        for peg, given in enumerate(labels)
        if re.sub(r"^0+(?=\d)", "", given.casefold()) in (label.casefold(), untagged)
    ]
    return matches[0] if len(matches) == 1 else NO_SUCH


def _natural_order(uses: Counter[str], first: str, pegs: int) -> list[str] | None:
    """Every peg's label, if the labels count up, follow the alphabet or name places."""
    common = [label for label, _ in uses.most_common(pegs)]
    shared = shared_start(*(label[:-1] for label in common))
    stem = common[0][:shared].rstrip("0123456789")  # as in peg1, rodA
    from_0, from_1 = ([f"{stem}{base + peg}" for peg in range(pegs)] for base in (0, 1))
    if len(uses.keys() & {*from_0, *from_1}) >= min(2, len(uses)):
        use_0, use_1 = uses[from_0[0]], uses[from_1[-1]]
        return from_0 if first == from_0[0] or use_0 > use_1 else from_1
    for letter in "a", *{label[-1] for label in common if label[-1].isalpha()}:
        run = [stem + chr(ord(letter) + peg) for peg in range(pegs)]
        if uses.keys() >= set(run) or (letter == "a" and uses.keys() <= set(run)):
            return run
    if pegs == 3:
        for words in _ORDERED_WORDS:
            ranks = [next((w for w in rank.split() if w in uses), "") for rank in words]
            if sum(map(bool, ranks)) == min(3, len(uses)):
                return [word or rank.split()[0] for word, rank in zip(ranks, words, strict=True)]
    return None


def _order_by_role(uses: Counter[str], first: str, last: str, question: Question) -> list[str]:
    start, goal = question.start_peg, question.goal_peg
    if start is None or goal is None or question.puzzle.rule != "classic":
        raise Stop(
            "ambiguous",
            "the pegs' names have no natural order, and this puzzle depends on which is which; "
            "give --labels (labels= in Python)",
        )
    roles = {start: first} if last == first else {goal: last, start: first}
    others = [label for label, _ in uses.most_common() if label not in roles.values()]
    return [
        roles.get(peg) or (others.pop(0) if others else f"({LETTERS[peg]})")
        for peg in range(question.pegs)
    ]


def number_disks(
    uses: Counter[int], first: int, question: Question
) -> tuple[dict[int, int], list[str]]:
    """Map the list's disk numbers to ours, where 1 is the smallest. Also returns notes."""
    sign, offset, notes = 1, 0, []
    from_tower = question.start_peg is not None
    # From a tower, the smallest disk moves first, and no other moves more often.
    leads = uses[first] == max(uses.values())
    if question.labels:
        pass
    elif 0 in uses and (not from_tower or (first == 0 and leads)):
        offset, notes = 1, ["The disks were read as counting from 0, the smallest."]
    elif from_tower and first == max(uses) > min(uses) and uses[first] > uses[min(uses)] and leads:
        disks = question.puzzle.disks if question.knows_disks else first + 1 - min(uses)
        if first + 1 - disks in (0, 1):
            sign, offset = -1, first + 1
            notes = [
                f"The disks were read as counting from the largest, so the list's disk {first} is "
                "disk 1 here."
            ]
    ours = {disk: sign * disk + offset for disk in uses}
    return {disk: n if 1 <= n <= MAX_DISKS else NO_SUCH for disk, n in ours.items()}, notes
