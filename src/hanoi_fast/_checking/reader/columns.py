"""Works out which slots of a shape are the step, the disk, the source and the target."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from ..._values.numbers import MAX_PEGS
from ..prefixes import shared_start
from .tokens import ANY_STEP, HUGE, LEFT, NUMBER, RIGHT, SLOTS, Token, slots_of

Row = tuple[str, ...]
# No list needs these words. They only overrule the usual order: step, disk, source, target.
_CUES = {
    "source": "from source src origin start von desde depuis 从 從 由",
    "target": "to target dest destination dst onto end nach",
    "disk": "disk disc ring plate scheibe disco disque",
    "step": "step index no",
}
_ROLE = {word: role for role, words in _CUES.items() for word in words.split()}
_JOINING_MARKS = {",", ";", ":", "-", "|", RIGHT, LEFT, "(", ")", "[", "]"}


class Columns(NamedTuple):
    source: int
    target: int
    disk: int | None
    step: int | None
    others: tuple[int, ...]  # vary, but have no role
    convincing: bool  # the values themselves behave like moves
    is_cued: bool  # an arrow or a word says which peg is which
    move_like: bool  # even a single entry of this form reads as a move


def find_columns(
    example: tuple[Token, ...], rows: Sequence[Row], header: str = ""
) -> Columns | None:
    """`example` is one entry of the shape, and `rows` the slots of its first entries."""
    slots = slots_of(example)
    if not 2 <= len(slots) <= 12:
        return None
    values = [[value.casefold() for value in column] for column in zip(*rows, strict=True)]
    varies = [len(set(column)) > 1 for column in values]
    lead_ins = _lead_ins(example, varies)
    cues = header_cues(header, len(slots)) or [_cue(lead_in) for lead_in in lead_ins]
    is_bare = not any(token.is_word for token in example)
    is_number = [slot.shape == NUMBER for slot in slots]
    counts = [_counts_up(column) for column in values]

    def has_arrow(i: int, j: int) -> bool:
        return any({RIGHT, LEFT} & {*lead_ins[slot]} for slot in range(i + 1, j + 1))

    def is_cued(i: int, j: int) -> bool:
        leads_to = j == i + 1 and (has_arrow(i, j) or lead_ins[j] == ["to"])
        return {cues[i], cues[j]} == {"source", "target"} or leads_to

    def trade_pegs(i: int, j: int) -> bool:
        labels = same_pegs(values[i], values[j])
        shared = {*values[i]} & {labels[value] for value in values[j]}
        few = len({*values[i], *labels.values()}) <= MAX_PEGS + 2
        return varies[i] and varies[j] and bool(shared) and few

    def differ(i: int, j: int) -> float:
        return sum(map(str.__ne__, values[i], values[j])) / len(rows)

    def merit(pair: tuple[int, int]) -> tuple[object, ...]:
        i, j = pair
        if is_bare and is_number == [True] * 3:
            return is_cued(i, j), j, i  # Three bare numbers have only the one usual reading.
        traded = trade_pegs(i, j) and not (counts[i] or counts[j])
        capitals = slots[i].text.isupper() and slots[j].text.isupper()
        return is_cued(i, j), traded, not is_number[i], differ(i, j) > 0.8, capitals, j, i

    pairs = [
        (i, j)
        for i, j in combinations(range(len(slots)), 2)
        if is_number[i] == is_number[j]
        and (has_arrow(i, j) or not (is_number[i] and "disk" in (cues[i], cues[j])))
    ]
    if not pairs:
        return None
    i, j = max(pairs, key=merit)
    is_told = cues[j] == "source" and cues[i] != "source" and RIGHT not in lead_ins[j]
    reverse = LEFT in lead_ins[j] or is_told
    rest = [slot for slot in range(len(slots)) if slot not in (i, j)]
    if len(slots) == 3 and lead_ins[1:] == [[","], [","]] and rest == [0]:
        cues[0] = cues[0] or "disk"  # A triple never starts with a step, even if it counts up.
    if not lead_ins[0] and lead_ins[1][:1] in (["."], [")"]) and _are_bullets(values[0]):
        cues[0] = "step"
    numeric = [slot for slot in rest if all(map(number_in, values[slot]))]
    steps = [s for s in numeric if cues[s] == "step" or (counts[s] and cues[s] != "disk")]
    # In "move 1 disk from A to C", the number is an amount.
    amounts = [s for s in rest if not varies[s] and _cue([*lead_ins, []][s + 1][:1]) == "disk"]
    disks = [
        slot
        for slot in rest
        if slot not in steps + amounts
        and (is_number[slot] or number_in(values[slot][0]))
        and (cues[slot] == "disk" or varies[slot] or len(rows) < 3 or values[slot][0] in "01")
    ]
    disk = max(disks, key=lambda s: (cues[s] == "disk", varies[s], s < j, s), default=None)
    if not steps and 0 in numeric and disk != 0:
        steps = [0]
    small = all(not v.isdigit() or int(v) <= MAX_PEGS for v in values[i] + values[j])
    joined = is_bare and all({*lead_in} <= _JOINING_MARKS for lead_in in lead_ins)
    lettered = disk is not None and all(re.fullmatch("[A-Z]", slots[s].text) for s in (i, j))
    return Columns(
        *((j, i) if reverse else (i, j)),
        disk,
        steps[0] if steps else None,
        tuple(slot for slot in rest if varies[slot] and slot != disk and slot not in steps),
        convincing=len(set(rows)) >= 3 and trade_pegs(i, j) and differ(i, j) > 0.6,
        is_cued=is_cued(i, j),
        move_like=small and (is_cued(i, j) or lettered or (joined and len(slots) <= 4)),
    )


def number_in(value: str) -> str:
    """The digits of 3, d3 or disk_3, or nothing."""
    match = re.fullmatch(r"[^\W\d]*(-?\d+)", value)
    return match[1] if match else ""


def same_pegs(sources: Sequence[str], targets: Sequence[str]) -> dict[str, str]:
    """Each target's label as a source, for languages that inflect it after "from" and "to"."""
    labels = {target: target for target in targets}
    origins = set(sources)
    if origins.isdisjoint(labels) and len(origins) <= MAX_PEGS >= len(labels):
        shared = shared_start(*origins, *labels)
        for target in labels:
            stems = {shared_start(source, target): source for source in sorted(origins)}
            if max(stems) >= shared + 2 and not number_in(target):
                labels[target] = stems[max(stems)]
    return labels


def _counts_up(column: list[str]) -> bool:
    """Disks and pegs repeat. Steps hardly do, even in a list with a line doubled or dropped."""
    if len(column) < 3 or not all(map(number_in, column)):
        return False
    if any(value.endswith((HUGE, ANY_STEP)) for value in column[16:]):
        return _counts_up(column[:16])  # Later steps are masked.
    numbers = [int(number_in(value)) for value in column]
    rises = sum(b == a + 1 for a, b in pairwise(numbers))
    return len(set(numbers)) >= 0.75 * len(numbers) and rises >= 0.45 * (len(numbers) - 1)


def _are_bullets(column: list[str]) -> bool:
    """A numbered list may start again in each section, or say "1." on every line."""
    in_step = all(b == "1" or (a.isdecimal() and b == str(int(a) + 1)) for a, b in pairwise(column))
    return in_step and column[:3] != ["1", "2", "1"]


def _lead_ins(example: tuple[Token, ...], varies: list[bool]) -> list[list[str]]:
    """The words and marks before each slot."""
    lead_ins: list[list[str]] = [[]]
    for token in example:
        if token.shape not in SLOTS:
            lead_ins[-1] += _words(token.text) or [token.shape]
        else:  # A name that never changes is a word after all, and may be a cue.
            is_word = token.text.isalpha() and token.text[1:] and not varies[len(lead_ins) - 1]
            lead_ins.append(_words(token.text) if is_word else [])
    return lead_ins[:-1]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold())


def _cue(words: list[str]) -> str | None:
    roles = [_ROLE[word] for word in words if word in _ROLE]
    return "disk" if roles[-2:] == ["disk", "step"] else roles[-1] if roles else None


def header_cues(header: str, slots: int) -> list[str | None]:
    cells = re.split("[,;|]" if re.search("[,;|]", header) else " ", header.strip("|,; "))
    cues = [_cue(_words(cell)) for cell in cells]
    if len(cues) == slots - 1:  # an index column with no title
        cues.insert(0, "step")
    return cues if len(cues) == slots and {"source", "target"} <= set(cues) else []
