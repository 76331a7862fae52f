"""Says which puzzle is shown."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from .._model.numbers import quantity
from .._model.puzzle import Puzzle
from .._model.rules import allowed_pairs
from .._model.state import State, tower_peg


def title_of(puzzle: Puzzle) -> str:
    facts = [quantity(puzzle.disks, "disk")]
    if puzzle.pegs > 3:
        facts.append(f"{puzzle.pegs} pegs")
    if puzzle.rule != "classic":
        facts.append(f"{puzzle.rule if isinstance(puzzle.rule, str) else 'restricted'} moves")
    return f"Tower of Hanoi: {', '.join(facts)}"


def facts_of(puzzle: Puzzle, labels: Sequence[str]) -> dict[str, str]:
    """
    >>> facts_of(Puzzle(start=[[5, 3, 2, 1], [4], []], rule="cyclic"), "ABC")
    {'Start': '1–3, 5 on A; 4 on B', 'Goal': 'all on C', 'Rule': 'only A to B, B to C, C to A'}
    """
    return {
        "Start": _position(puzzle.start, labels),
        "Goal": _position(puzzle.goal, labels),
        "Rule": _rule(puzzle, labels),
    }


def _position(state: State, labels: Sequence[str]) -> str:
    if (peg := tower_peg(state)) is not None:
        return f"all on {labels[peg]}"
    stacks = zip(state.stacks, labels, strict=True)
    places = [f"{', '.join(_runs(stack))} on {label}" for stack, label in stacks if stack]
    return "; ".join(places) or "no disks"


def _runs(stack: Sequence[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(reversed(stack)), lambda pair: pair[1] - pair[0]):
        disks = [str(disk) for _, disk in run]
        yield from [f"{disks[0]}–{disks[-1]}"] if len(disks) > 2 else disks


def _rule(puzzle: Puzzle, labels: Sequence[str]) -> str:
    if puzzle.rule == "classic":
        return "any peg to any other"
    if puzzle.rule == "linear":
        return "only between neighbouring pegs"
    if puzzle.rule == "cyclic" and puzzle.pegs > 3:
        return f"only to the next peg, and from {labels[-1]} to {labels[0]}"
    pairs = allowed_pairs(puzzle.rule, puzzle.pegs)
    return "only " + ", ".join(f"{labels[a]} to {labels[b]}" for a, b in pairs)
