"""The commands about many positions: `layers` and `sample`."""

import json
from argparse import Namespace
from typing import Any

from .._model.numbers import quantity
from .._model.state import State
from .._solving import positions, sampling
from .options import complete_puzzle
from .progress import progress

_BAR_CELLS = 50
_EIGHTHS = " ▏▎▍▌▋▊▉"


def layers(args: Namespace) -> None:
    with progress():
        sizes = positions.layers(**complete_puzzle(args))
    if args.csv:
        print("distance,positions")
        for distance, size in enumerate(sizes):
            print(f"{distance},{size}")
        return
    widest, farthest = max(sizes), len(sizes) - 1
    left, right = max(8, len(f"{farthest:,}")), max(9, len(f"{widest:,}"))
    print(f"{'Distance':>{left}}  {'Positions':>{right}}")
    for distance, size in enumerate(sizes):
        cells, eighths = divmod(max(1, 8 * _BAR_CELLS * size // widest), 8)
        print(f"{distance:>{left},}  {size:>{right},}  {'█' * cells}{_EIGHTHS[eighths]}".rstrip())
    total = quantity(sum(sizes), "position")
    print(f"\n{total}. The greatest distance is {farthest:,}, with {sizes[-1]:,} at it.")


def sample(args: Namespace) -> None:
    puzzle: dict[str, Any] = {"disks": None, **complete_puzzle(args)}
    with progress():
        rows = sampling.sample(**puzzle, size=args.size, distance=args.distance, seed=args.seed)
    goal = puzzle.get("goal")
    pegs = args.pegs or (len(goal) if isinstance(goal, list) else 3)
    for row in rows:
        print(json.dumps(State.from_positions(row.tolist(), pegs).stacks, separators=(",", ":")))
