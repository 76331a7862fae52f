"""Plans in PDDL's style, where a disk moves from what it lies on to what it is put on."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from ..move_list import NO_SUCH, Batch, Stop

# In a row, a support is a peg's index, or this plus a disk's number.
ON_DISK = 100


def disks_among(supports: set[str], disks: set[str]) -> set[str]:
    """The supports that are spelled like the disks, as d3 is like d1. Most lists have none."""

    def tag(label: str) -> str:
        return label.casefold().rstrip("0123456789")

    tags = {tag(disk) for disk in disks & supports if disk[0].isalpha()}
    return {support for support in supports if tag(support) in tags}


def onto_pegs(
    batches: Iterable[Batch], positions: Iterable[int], line_of: Callable[[int], int | None]
) -> Iterator[Batch]:
    """Replace each support by its peg. Whether a move is legal is still for the referee to say."""
    peg_of = {ON_DISK + disk: peg for disk, peg in enumerate(positions, start=1)}
    stacks: dict[int, list[int]] = {}
    for disk, peg in reversed(peg_of.items()):
        stacks.setdefault(peg, []).append(disk)
    played = 0
    for batch in batches:
        rows: list[tuple[int, int, int]] = []
        for disk, old, new in batch.tolist():
            source, target = (
                peg_of.get(support, NO_SUCH) if support >= ON_DISK else support
                for support in (old, new)
            )
            here, there = (stacks.setdefault(peg, []) for peg in (source, target))
            if here[-1:] == [ON_DISK + disk] and NO_SUCH != target != source:
                if ([source, *here][-2], [target, *there][-1]) != (old, new):
                    yield np.array(rows, np.uint16).reshape(-1, 3)
                    words = f"disk {disk} is not on the support named, or its new one is covered"
                    raise Stop("not-on-top", words, line_of(played + len(rows)))
                there.append(here.pop())
                peg_of[ON_DISK + disk] = target
            rows.append((disk, source, target))
        played += len(rows)
        yield np.array(rows, np.uint16).reshape(-1, 3)
