"""A solution in words: its steps, its tree of calls, its length and time, and the lesson."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from .._model.numbers import quantity, short_number
from .._plans.plan import Plan
from .._solving.solution import Solution, window_of
from .calls import call_text, step_text
from .facts import facts_of, title_of
from .lesson import LEGEND, PROOF, RULES, Topic

_WIDTH = 78
_MOST_TREE_LINES = 20
_MOST_WHOLE_TREE_LINES = 30
_MOST_STEPS = 12
_YEAR = 31_557_600  # seconds
_UNITS = (("year", _YEAR), ("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
_AGE_OF_THE_UNIVERSE = 13_800_000_000 * _YEAR


def explanation(solution: Solution, labels: Sequence[str]) -> str:
    plan, title = window_of(solution).plan, title_of(solution.puzzle)
    if not plan.length:
        return f"{title}\n\nThere is nothing to move: the start is the goal."
    facts = [f"{name}: {words}." for name, words in facts_of(solution.puzzle, labels).items()]
    is_searched = plan.is_sequence and solution.puzzle.pegs > 3
    sections = {
        RULES.heading: _topic(RULES),
        "The steps": [fill(_idea(solution, labels), _WIDTH), "", *_steps(plan, labels)],
        "The calls": [] if is_searched else _tree(plan, labels),
        "The number of moves": [
            *_counting(solution, is_searched),
            fill(_time(plan.length), _WIDTH),
        ],
        PROOF.heading: _topic(PROOF),
        LEGEND.heading: _topic(LEGEND),
    }
    texts = [
        "\n".join([name, "-" * len(name), *lines]) for name, lines in sections.items() if lines
    ]
    return "\n\n".join([f"{title}\n{fill(' '.join(facts), _WIDTH)}", *texts])


def _topic(topic: Topic) -> list[str]:
    if topic.is_numbered:
        return [f"  {number}. {text}" for number, text in enumerate(topic.paragraphs, start=1)]
    return ["\n\n".join(fill(text, _WIDTH) for text in topic.paragraphs)]


def _idea(solution: Solution, labels: Sequence[str]) -> str:
    plan, puzzle = window_of(solution).plan, solution.puzzle
    if plan.length == 1:
        return "One move is all it takes, so there is nothing to divide."
    if plan.is_sequence and puzzle.pegs > 3:
        return (
            "These moves come from a search, not a recursion. It spreads out from the start and "
            "from the goal, one move at a time, and they lead through where the two first meet."
        )
    if plan.is_sequence:
        return _route(plan, labels)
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
    return (
        "tower(n, a, c) takes n disks from a to c. If the rule lets the largest go straight there, "
        "it moves once. If not, it stops on the third peg. The smaller disks get out of its way "
        "before each of its moves, and follow it after the last."
    )


def _route(plan: Plan, labels: Sequence[str]) -> str:
    """From one position to another on three pegs, told from the largest disk that moves."""
    disk = max(part.largest for part in plan.split())
    first, *more = (part for part in plan.split() if part.largest == disk)
    source, stop = labels[first.source], labels[first.target]
    way = f"straight from {source} to {stop}"
    if more:
        way = f"from {source} to {labels[more[0].target]} by way of {stop}"
    text = f"Disk {disk} is the largest out of place, and no larger one moves. It goes {way}."
    if disk == 1:
        return text
    return (
        f"{text} For {'each of its moves' if more else 'that move'}, all the smaller disks must "
        "stand on the remaining peg. Then they go on to their own goals."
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
    whole = trees[-1]
    if len(whole) <= _MOST_WHOLE_TREE_LINES and whole == list(lines(plan, 5)):
        return whole
    return max((tree for tree in trees if len(tree) <= _MOST_TREE_LINES), key=len)


def _counting(solution: Solution, is_searched: bool) -> Iterator[str]:
    plan = window_of(solution).plan
    if plan.is_classic and solution.puzzle.pegs == 3:
        yield from _doubling(plan.shape.height)
        return
    if is_searched or plan.length == 1:
        yield f"It takes {quantity(plan.length, 'move')}."
    else:
        lengths = [short_number(part.length) for part in plan.split()]
        added = " + ".join(lengths[:_MOST_STEPS] + ["…"] * (len(lengths) > _MOST_STEPS))
        yield fill(f"The steps add up: {added} = {short_number(plan.length)}.", _WIDTH)
    if solution.proven_optimal:
        yield "No solution is shorter."
    else:
        yield "No shorter solution is known. For five pegs or more, none is ruled out either."


def _doubling(disks: int) -> Iterator[str]:
    yield "Call it f(n). Each disk more doubles it, and adds one."
    yield ""
    for n in range(1, min(disks, 4) + 1):
        yield f"  f({n}) = 2 × {2 ** (n - 1) - 1} + 1 = {2**n - 1}" if n > 1 else "  f(1) = 1"
    if disks > 5:
        yield "  …"
    yield f"  f({disks}) = 2^{disks} − 1 = {short_number(2**disks - 1)}"
    yield ""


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
    return text
