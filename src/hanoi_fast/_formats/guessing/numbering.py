"""Which peg a label means, and which disk a number means.

Each is settled from the labels and numbers themselves, never by seeing which reading would pass.
"""

from collections import Counter

from ..._model.limits import LETTERS, NO_SUCH
from ..._model.question import Question
from ..reading.move_list import PegOrder, Stop
from .words import TRIOS, rank_of


def order_pegs(uses: Counter[str], first: str, last: str, question: Question) -> PegOrder:
    """`uses` counts each label, `first` is the first move's source and `last` the last's target."""
    pegs = question.pegs
    notes: list[str] = []
    folded, start = Counter(map(str.casefold, uses.elements())), first.casefold()
    if len(folded) > pegs:
        notes.append(
            f"The list names {len(folded):,} pegs, but the puzzle has {pegs}. "
            "If it should have more, give --pegs (pegs= in Python)."
        )
    order = _natural_order(folded, start, pegs)
    is_natural = order is not None
    if order is None:  # A name that means the goal is the goal, wherever the tower ends.
        goals = [label for label in folded if rank_of(label) == 2 and label != start]
        is_natural = len(goals) == 1
        order = _order_by_role(folded, start, goals[0] if is_natural else last.casefold(), question)
    spelling = {label.casefold(): label for label in reversed(uses)}
    names = tuple(
        spelling.get(label, label if first.islower() else label.upper()) for label in order
    )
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


def _natural_order(uses: Counter[str], first: str, pegs: int) -> list[str] | None:
    """Every peg's label, if the labels count up, follow the alphabet or name places."""
    common = [label for label, _ in uses.most_common(pegs)]
    stem = common[0].rstrip("0123456789")  # as in peg1
    from_0, from_1 = ([f"{stem}{base + peg}" for peg in range(pegs)] for base in (0, 1))
    if len(uses.keys() & {*from_0, *from_1}) >= min(2, len(uses)) and "-1" not in common:
        use_0, use_1 = uses[from_0[0]], uses[from_1[-1]]
        return from_0 if first == from_0[0] or use_0 > use_1 else from_1
    for stem, letter in (common[0][:-1], "a"), *((label[:-1], label[-1]) for label in common):
        run = [stem + chr(ord(letter) + peg) for peg in range(pegs)]  # as in rodA
        if uses.keys() >= set(run) or (letter == "a" and uses.keys() <= set(run)):
            return run
    if pegs == 3 and (trios := [trio for trio in TRIOS if set(trio) == uses.keys()]):
        return list(trios[0])
    ranked = {rank_of(label): label for label in reversed(uses)}
    if pegs == 3 and len(ranked.keys() - {None}) == min(3, len(uses)):
        return [ranked.get(peg, f"({LETTERS[peg]})") for peg in range(3)]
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


def number_disks(numbers: list[int], question: Question) -> tuple[int, int, list[str]]:
    """The sign and shift for which the list's numbers are sign * disk + shift. Also gives notes."""
    uses, first, from_tower = Counter(numbers), numbers[0], question.start_peg is not None
    # From a tower, the smallest disk moves first, and no other moves more often.
    leads = uses[first] == max(uses.values())
    if 0 in uses and (not from_tower or (first == 0 and leads)):
        return 1, -1, ["The disks were read as counting from 0, the smallest."]
    if from_tower and first == max(uses) > min(uses) and uses[first] > uses[min(uses)] and leads:
        disks = question.puzzle.disks if question.knows_disks else first + 1 - min(uses)
        if first + 1 - disks in (0, 1):
            note = f"from the largest, so the list's disk {first} is disk 1 here."
            return -1, first + 1, [f"The disks were read as counting {note}"]
    return 1, 0, []
