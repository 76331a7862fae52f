"""Picks the planner for a puzzle."""

from .._values.puzzle import Puzzle
from .._values.rules import allowed_pairs
from .._values.state import tower_peg
from .classic import distance, route
from .frame_stewart import FrameStewart
from .plan import NOTHING, Plan
from .restricted import Restricted, restricted_length


class UnsupportedError(ValueError):
    """No planner knows a shortest solution."""


def plan_for(puzzle: Puzzle) -> Plan:
    if puzzle.start == puzzle.goal:
        return NOTHING
    if not (ends := _tower_ends(puzzle)):
        return route(puzzle.start._positions, puzzle.goal._positions)
    spares = [peg for peg in range(puzzle.pegs) if peg not in ends]
    if puzzle.rule == "classic":
        return FrameStewart().using(1, puzzle.disks, *ends, spares)
    planner = Restricted(allowed_pairs(puzzle.rule, 3), puzzle.disks)
    return planner.tower(1, puzzle.disks, *ends, tuple(spares))


def length_of(puzzle: Puzzle) -> int:
    """The length of `plan_for(puzzle)`, without building it."""
    if puzzle.start == puzzle.goal:
        return 0
    if not (ends := _tower_ends(puzzle)):
        return distance(puzzle.start._positions, puzzle.goal._positions)
    if puzzle.rule == "classic":
        return FrameStewart().length(puzzle.disks, *ends, puzzle.pegs)
    return restricted_length(puzzle.disks, *ends, allowed_pairs(puzzle.rule, 3))


def is_proven(puzzle: Puzzle) -> bool:
    """Past four pegs, that Frame-Stewart is shortest is a conjecture."""
    return puzzle.pegs <= 4


def _tower_ends(puzzle: Puzzle) -> tuple[int, int] | None:
    """The source and target of a whole tower, or None for mixed positions that have a planner."""
    if puzzle.pegs > 3 and puzzle.rule != "classic":
        raise UnsupportedError(
            f"restricted moves on {puzzle.pegs} pegs are unsupported, as no method here finds a "
            "shortest solution; use three pegs, or the classic rule"
        )
    source, target = tower_peg(puzzle.start), tower_peg(puzzle.goal)
    if source is not None and target is not None:
        return source, target
    if puzzle.pegs > 3 or puzzle.rule != "classic":
        where = f"on {puzzle.pegs} pegs" if puzzle.pegs > 3 else "under a restricted rule"
        raise UnsupportedError(
            f"mixed positions {where} are unsupported, as no method here finds a shortest "
            "solution; start and end with a whole tower, or use three pegs and the classic rule"
        )
    return None
