"""Ways through a plan. Plans can be 10,000 levels deep, so none of these recurses."""

from collections.abc import Iterable, Iterator

from .._values.state import Move
from .plan import Plan

_PEGS = [bytes([peg]) for peg in range(26)]


def move_at(plan: Plan, index: int) -> Move:
    while plan.length > 1:
        for plan in plan.parts or plan.split():  # noqa: B020 (the loop steps down into a part)
            if index < plan.length:
                break
            index -= plan.length
    return plan.as_move()


def play(plan: Plan, moves: int, positions: bytearray) -> None:
    """Advance each disk's peg in `positions` by the plan's first `moves` moves."""
    parts = plan.parts if plan.is_sequence else (plan,)
    while moves:
        for part in parts:
            if moves < part.length:
                parts = part.parts or part.split()
                break
            moves -= part.length
            first, last = part.smallest - 1, part.largest
            if part.length == 1:
                positions[first] = part.target
            else:
                positions[first:last] = _PEGS[part.target] * (last - first)


def calls_at(plan: Plan, index: int) -> Iterator[tuple[Plan, int]]:
    """The call stack of one move, outermost first: each plan, and which part of it is running."""
    while plan.length > 1:
        for step, part in enumerate(plan.split()):
            if index < part.length:
                yield plan, step
                plan = part
                break
            index -= part.length
    yield plan, 0


def holds(plans: Iterable[Plan], disk: int, source: int, target: int) -> bool:
    """Whether any of the plans makes this move. It visits each shared node once."""
    waiting, seen = list(plans), set()
    while waiting:
        plan = waiting.pop()
        if plan not in seen and (plan.is_sequence or plan.smallest <= disk <= plan.largest):
            if plan.length == 1 and (plan.source, plan.target) == (source, target):
                return True
            seen.add(plan)
            waiting += plan.split()
    return False


class Cursor:
    """A place in a plan, kept as the stack of subtrees that are still to come."""

    def __init__(self, plan: Plan, skip: int, *, backwards: bool = False) -> None:
        self._ahead = [plan]
        self._stacking_order = 1 if backwards else -1
        self.take(skip)

    def take(self, moves: int) -> list[Plan]:
        """Advance by so many moves, and return the largest subtrees that make them up."""
        ahead, taken = self._ahead, []
        while moves:
            plan = ahead.pop()
            if plan.length <= moves:
                moves -= plan.length
                taken.append(plan)
            else:
                ahead += plan.split()[:: self._stacking_order]
        return taken
