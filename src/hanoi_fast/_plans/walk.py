"""Ways through a plan. Plans can be 10,000 levels deep, so none of these recurses."""

from collections import Counter
from collections.abc import Iterable, Iterator

from .._model.limits import MAX_PEGS
from .._model.state import Move
from .plan import Plan, Shape

# A shape, and a move to look for in it, in the shape's own numbers.
_Sought = tuple[Shape, int, int, int]
_ONE_PEG = [bytearray([peg]) for peg in range(MAX_PEGS)]  # A slice takes bytes only by a copy.


def move_at(plan: Plan, index: int) -> Move:
    shape, offset, names = plan
    path = [names]
    while shape.length > 1:
        for shape, more, pegs in shape.parts or shape.split():  # noqa: B020
            if index < shape.length:
                offset += more
                path.append(pegs)
                break
            index -= shape.length
    source, target = 0, 1
    for pegs in reversed(path):
        source, target = pegs[source], pegs[target]
    return Move(offset + 1, source, target)


def subtree_around(plan: Plan, start: int, stop: int) -> tuple[Plan, int]:
    """The smallest subtree that holds these moves, and the number of moves before it."""
    shape, offset, names = plan
    index, moves = start, stop - start
    while shape.length > moves > 0:
        within = index
        for part in shape.parts or shape.split():
            if within < (length := part[0].length):
                break
            within -= length
        if within + moves > length:
            break
        index, (shape, more, pegs) = within, part
        offset, names = offset + more, pegs.translate(names.ljust(256))
    return Plan(shape, offset, names), start - index


def apply_moves(plan: Plan, moves: int, positions: bytearray) -> None:
    """Advance each disk's peg in `positions` by the plan's first `moves` moves."""
    parts = plan.shape.parts if plan.is_sequence else (plan,)
    offset, names = 0, bytes(range(256))
    while moves:
        for shape, more, pegs in parts:
            if moves < shape.length:
                parts = shape.parts or shape.split()
                offset, names = offset + more, pegs.translate(names).ljust(256)
                break
            moves -= shape.length
            first, target = offset + more, names[pegs[1]]
            if shape.height == 1:
                positions[first] = target
            else:
                positions[first : first + shape.height] = _ONE_PEG[target] * shape.height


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


def index_of(plans: list[Plan], move: Move) -> int | None:
    """Where the plans first make this move. A shape that lacked it once is not searched again."""
    waiting, searched = list(_within(plans, 0, *move))[::-1], set()
    while waiting:
        index, sought = waiting.pop()
        if sought not in searched:
            searched.add(sought)
            if sought[0].length > 1:
                waiting += list(_within(sought[0].split(), index, *sought[1:]))[::-1]
            elif sought[2:] == (0, 1):
                return index
    return None


def count_of(plans: list[Plan], move: Move) -> int:
    """How often the plans make this move. Equal searches at one depth are done together."""
    found, level = 0, Counter(sought for _, sought in _within(plans, 0, *move))
    while level:
        deeper: Counter[_Sought] = Counter()
        for (shape, disk, source, target), times in level.items():
            if shape.length == 1 and (source, target) == (0, 1):
                found += times
            for _, sought in _within(shape.split(), 0, disk, source, target):
                deeper[sought] += times
        level = deeper
    return found


def _within(
    plans: Iterable[Plan], index: int, disk: int, source: int, target: int
) -> Iterator[tuple[int, _Sought]]:
    """Those of the plans that have the move's disk and pegs, each with the index of its start."""
    for shape, offset, pegs in plans:
        has_disk = not shape.height or 0 < disk - offset <= shape.height
        if has_disk and source in pegs and target in pegs:
            yield index, (shape, disk - offset, pegs.index(source), pegs.index(target))
        index += shape.length


class Cursor:
    """A place in a plan, kept as the stack of subtrees that are still to come."""

    def __init__(self, plan: Plan, skip: int, *, grain: int = 1, backwards: bool = False) -> None:
        """A subtree of up to `grain` moves is never split."""
        self._ahead, self._grain = [plan], grain
        self._stacking_order = 1 if backwards else -1
        self.used = 0  # moves of the next subtree that are behind the cursor
        self.take(skip)

    def take(self, moves: int) -> list[Plan]:
        """Advance by so many moves, and return the largest subtrees that cover them.

        The first begins `used` moves before them, and the last may reach past them.
        """
        ahead, taken = self._ahead, []
        left = self.used + moves
        while left:
            plan = ahead.pop()
            if (length := plan.shape.length) <= left:
                left -= length
                taken.append(plan)
            elif length > self._grain:
                ahead += plan.split()[:: self._stacking_order]
            else:
                ahead.append(plan)
                taken.append(plan)
                break
        self.used = left
        return taken
