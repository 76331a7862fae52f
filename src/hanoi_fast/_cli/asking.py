"""Asks for the number of disks, as the demonstration that this one follows did."""

import sys
from argparse import ArgumentTypeError, Namespace

from .._model.limits import MAX_DRAWN_DISKS
from .._model.numbers import checked_int
from .._model.text import printable
from .._solving.api import solve
from .._system.streams import is_terminal
from .options import integer, labels_of, puzzle_of


def ask_for_disks(args: Namespace) -> int:
    puzzle = puzzle_of(args)
    solve(1, **puzzle)  # No answer could mend a bad option, so fail on those first.
    while True:
        print("How many disks? ", end="", file=sys.stderr, flush=True)
        if not (answer := sys.stdin.readline() if sys.stdin else ""):
            print(file=sys.stderr)
            raise ValueError("no number of disks was given; try: hanoi-fast show 4")
        try:
            disks = checked_int(integer(answer.strip()), "the number of disks", 1, MAX_DRAWN_DISKS)
            if args.output is None and is_terminal(sys.stdout):
                from .._display.scene import solution_scene
                from .._display.terminal import require_fit

                require_fit(solution_scene(solve(disks, **puzzle), labels_of(args)))
        except (ArgumentTypeError, ValueError) as error:
            print(f"That will not do: {printable(str(error))}.", file=sys.stderr)
        else:
            return disks
