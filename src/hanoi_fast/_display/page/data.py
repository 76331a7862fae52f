"""What the page's script is told. It gets a plan's shapes, and finds any move as Python does."""

import json
from collections.abc import Iterator
from dataclasses import replace

from ..._model.board.layout import RAINBOW
from ..._model.language import languages
from ..._model.limits import LETTERS, MAX_DRAWN_DISKS, MAX_JUDGED_POSITIONS
from ..._model.puzzle import Puzzle
from ..._model.rules import allowed_table
from ..._model.state import tower_peg
from ..._plans.plan import NOTHING, Plan
from ..._solvers.choice import solver_for
from ..._solvers.search import most_disks
from ..scene import Scene
from .texts import isolated, texts_of


def page_data(scene: Scene) -> dict[str, object]:
    puzzle = scene.puzzle
    ends = {tower_peg(puzzle.start), tower_peg(puzzle.goal)}
    has_two_towers = len(ends - {None}) == 2
    is_classic_tower = has_two_towers and puzzle.pegs == 3 and puzzle.rule == "classic"
    is_solution = bool(scene.total) and scene.verdict is None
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
        "isReplay": scene.verdict is not None,
        "puzzleFlags": " ".join(_flags(puzzle)),
        "language": scene.language,
        "texts": {code: texts_of(replace(scene, language=code)) for code in languages()},
        # The script works out a route on three pegs itself, with the calls that make it.
        **_tables(NOTHING if is_solution and puzzle.pegs == 3 else scene.plan),
    }


def _flags(puzzle: Puzzle) -> Iterator[str]:
    """What `verify` needs besides -n. Double quotes suit every shell, and no label is in them."""
    if puzzle.pegs > 3:
        yield f"--pegs {puzzle.pegs}"
    for flag, state, usual in (
        ("--start", puzzle.start, 0),
        ("--goal", puzzle.goal, puzzle.pegs - 1),
    ):
        if (peg := tower_peg(state)) is None:
            yield f'{flag} "{json.dumps(state.stacks, separators=(",", ":"))}"'
        elif peg != usual:
            yield f"{flag} {LETTERS[peg]}"
    if not isinstance(puzzle.rule, str):
        yield f'--rule "{",".join(LETTERS[a] + LETTERS[b] for a, b in puzzle.rule)}"'
    elif puzzle.rule != "classic":
        yield f"--rule {puzzle.rule}"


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
