"""What labels, or lines of tokens, have in common."""

from collections.abc import Sequence


def shared_start(*sequences: Sequence[object]) -> int:
    """How many items they all begin with.

    >>> shared_start("peg1", "peg2", "pegs")
    3
    """
    for place, items in enumerate(zip(*sequences, strict=False)):
        if items.count(items[0]) < len(items):
            return place
    return min(map(len, sequences))


def shared_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How many items two sequences begin with alike, and how many of the rest they end with."""
    head = shared_start(one, other)
    return head, shared_start(one[head:][::-1], other[head:][::-1])
