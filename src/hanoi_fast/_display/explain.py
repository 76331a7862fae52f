"""The recursion in words: its steps, its tree of calls, its length, and the time it would take."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from .._model.numbers import quantity, short_number
from .._model.rules import allowed_pairs
from .._plans.plan import Plan
from .._solving.solution import Solution, window_of
from .calls import call_text, step_text
from .scene import title_of

_MOST_TREE_LINES = 30
_MOST_STEPS = 12
_YEAR = 31_557_600  # seconds
_UNITS = (("year", _YEAR), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
_AGE_OF_THE_UNIVERSE = 13_800_000_000 * _YEAR


def explanation(solution: Solution, labels: Sequence[str]) -> str:
    plan, title = window_of(solution).plan, title_of(solution.puzzle)
    if not plan.length:
        return f"{title}\n\nThere is nothing to move: the start is the goal."
    sections = {
        "The steps": [fill(_idea(solution, labels), 78), "", *_steps(plan, labels)],
        "The calls": _tree(plan, labels),
        "The number of moves": _counting(solution),
        "The time": [fill(_time(plan.length), 78)],
    }
    return "\n\n".join(
        [title, *("\n".join([name, "-" * len(name), *lines]) for name, lines in sections.items())]
    )


def _idea(solution: Solution, labels: Sequence[str]) -> str:
    plan, puzzle = window_of(solution).plan, solution.puzzle
    if plan.length == 1:
        return "One move is all it takes, so there is nothing to divide."
    if plan.is_sequence and puzzle.pegs > 3:
        return (
            "No recursion is known for this puzzle. A search spreads out from the start and from "
            "the goal, one move at a time, and these moves lead through where the two first meet."
        )
    if plan.is_sequence:
        return (
            "Disks beneath the largest misplaced one never move. The smaller ones gather into a "
            "tower to free it, it goes to its goal, and they spread out to theirs."
        )
    if plan.is_classic:
        return (
            "hanoi(n, a, b, c) takes n disks from a to c by way of b. The largest disk can only "
            "move once all the others are out of its way. So there are three steps, and the first "
            "and last are the same puzzle with one disk fewer."
        )
    if puzzle.rule == "classic":
        return (
            "Park some of the top disks on a spare peg, move the others without that peg, and "
            "bring the parked ones back. This is the Frame–Stewart method."
        )
    pairs = ", ".join(f"{labels[a]} to {labels[b]}" for a, b in allowed_pairs(puzzle.rule, 3))
    return (
        f"The allowed moves are {pairs}. If the largest disk may go straight to its target, there "
        "are three steps. If not, it stops on the third peg, and there are five."
    )


def _steps(plan: Plan, labels: Sequence[str]) -> Iterator[str]:
    parts = plan.split() or [plan]
    for number, part in enumerate(parts[:_MOST_STEPS], start=1):
        call = call_text(part, labels)
        yield f"  {number}. {step_text(part, labels)}" + (f": {call}" if call else "")
    if len(parts) > _MOST_STEPS:
        yield f"  … and {quantity(len(parts) - _MOST_STEPS, 'more step')}"


def _tree(plan: Plan, labels: Sequence[str]) -> list[str]:
    """The deepest tree that is still short enough to take in."""

    def lines(plan: Plan, depth: int) -> Iterator[str]:
        call = call_text(plan, labels)
        if plan.length == 1:
            move = step_text(plan, labels).replace("Move", "move", 1)
            yield f"{call}: {move}" if call else move
            return
        yield f"{call}: {quantity(plan.length, 'move')}"
        parts = plan.split() if depth else []
        for place, part in enumerate(parts[:_MOST_STEPS], start=1):
            branch, trunk = ("└─ ", "   ") if place == len(parts) else ("├─ ", "│  ")
            for number, line in enumerate(lines(part, depth - 1)):
                yield (trunk if number else branch) + line
        if len(parts) > _MOST_STEPS:
            yield "└─ …"

    trees = [list(lines(plan, depth)) for depth in range(1, 5)]
    return max((tree for tree in trees if len(tree) <= _MOST_TREE_LINES), key=len)


def _counting(solution: Solution) -> Iterator[str]:
    plan = window_of(solution).plan
    if not plan.is_classic or solution.puzzle.pegs > 3:
        lengths = [short_number(part.length) for part in plan.split()]
        added = " + ".join(lengths[:_MOST_STEPS] + ["…"] * (len(lengths) > _MOST_STEPS))
        yield fill(
            f"The steps add up: {added + ' = ' if added else ''}{short_number(plan.length)}.", 78
        )
        if solution.proven_optimal:
            yield "No solution is shorter."
        else:
            yield "No shorter solution is known. For five pegs or more, none is ruled out either."
        return
    n = plan.shape.height
    yield "Call it f(n). Two smaller puzzles and one move make f(n) = 2 f(n−1) + 1."
    yield ""
    yield "  f(1) = 1"
    for k in range(2, n + 1):
        if k <= 4 or k == n:
            yield f"  f({k}) = 2 × {short_number(2 ** (k - 1) - 1)} + 1 = {short_number(2**k - 1)}"
        elif k == 5:
            yield "  …"
    yield ""
    yield "Add 1 to both sides: f(n) + 1 = 2 (f(n−1) + 1). So f(n) + 1 starts at 2 and"
    yield "doubles with each disk, and f(n) = 2^n − 1."
    yield ""
    yield f"  f({n}) = 2^{n} − 1 = {short_number(plan.length)}"


def _time(seconds: int) -> str:
    parts: list[str] = []
    left = seconds
    for unit, size in _UNITS:
        amount, left = divmod(left, size)
        if amount or parts:
            parts.append(quantity(amount, unit) if amount else "")
    shown = [part for part in parts[: 1 if seconds > 100 * _YEAR else 2] if part]
    is_rounded = any(parts[len(shown) :]) and not shown[0].startswith("about")
    text = f"At one move a second, that takes {'about ' * is_rounded}{' and '.join(shown)}."
    if seconds > 2 * _AGE_OF_THE_UNIVERSE:
        ages = short_number(seconds // _AGE_OF_THE_UNIVERSE)
        text += f" That is {ages} times the age of the universe."
    if seconds == 2**64 - 1:
        text += " In the legend, the world ends when priests finish moving these 64 golden disks."
    return text
