"""What the page's script is told. It gets a plan's shapes, and finds any move as Python does."""

import re
from collections.abc import Sequence

from ..._model.board.layout import RAINBOW
from ..._model.board.text import has_right_to_left
from ..._model.limits import MAX_DRAWN_DISKS, MAX_JUDGED_POSITIONS
from ..._model.rules import allowed_table
from ..._model.state import tower_peg
from ..._plans.plan import Plan
from ..._solvers.choice import solver_for
from ..._solvers.search import most_disks
from ..scene import Scene


def page_data(scene: Scene) -> dict[str, object]:
    puzzle = scene.puzzle
    ends = {tower_peg(puzzle.start), tower_peg(puzzle.goal)}
    is_classic_tower = (puzzle.pegs, puzzle.rule, len(ends)) == (
        3,
        "classic",
        2,
    ) and None not in ends
    is_solution = bool(scene.total) and not scene.outcome
    return {
        "labels": scene.labels,
        "names": [isolated(label) for label in scene.labels],
        "rainbow": RAINBOW,
        "allowed": list(allowed_table(puzzle.rule, puzzle.pegs)),
        "puzzle": {"start": puzzle.start.positions, "goal": puzzle.goal.positions},
        "isSolution": is_solution,
        "isProven": solver_for(puzzle).is_proven,
        "mostChosenDisks": MAX_DRAWN_DISKS if is_classic_tower and is_solution else 0,
        "mostTabledDisks": most_disks(MAX_JUDGED_POSITIONS, puzzle.pegs),
        "start": scene.start.positions,
        # Numbers of moves travel as text, since JavaScript's own stop being exact at 2**53.
        "origin": str(scene.origin),
        "first": str(scene.first),
        "last": str(scene.last),
        "mistake": scene.mistake,
        "verdict": _with_labels_isolated(scene.outcome, scene.labels),
        "notes": [_with_labels_isolated(note, scene.labels) for note in scene.notes],
        **_tables(scene.plan),
    }


def isolated(label: str) -> str:
    """Stop right-to-left labels from changing places with their neighbours in a line."""
    return f"\u2068{label}\u2069" if has_right_to_left(label) else label


def _with_labels_isolated(text: str, labels: Sequence[str]) -> str:
    longest_first = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda found: isolated(found[0]), text)


def _tables(root: Plan) -> dict[str, object]:
    """Every shape and every part once, the root first. Each names the other by its place."""
    plans, shapes = {root: 0}, {root.shape: 0}
    waiting = [root.shape]
    for shape in waiting:  # The list grows as it is walked.
        for part in shape.split():
            plans.setdefault(part, len(plans))
            if part.shape not in shapes:
                shapes[part.shape] = len(shapes)
                waiting.append(part.shape)
    return {
        "shapes": [
            [str(shape.length), shape.height, [plans[part] for part in shape.split()]]
            for shape in shapes
        ],
        "plans": [[shapes[shape], offset, list(pegs)] for shape, offset, pegs in plans],
    }
