"""The cross-check: moves compared a second, over those that the Python recursion makes."""

from functools import partial

import rivals
from measure import best, figures, in_a_process, ratios

import hanoi_fast as hf

RIVAL_DISKS = 20


def cross(folder, c):
    for name, puzzle, floor, aim in (
        ("30 disks", hf.Puzzle(30), 60, 250),
        ("18 disks, `linear`", hf.Puzzle(18, rule="linear"), 40, 200),
        ("20 disks, `cyclic`", hf.Puzzle(20, rule="cyclic"), 40, 200),
        ("300 disks on four pegs", hf.Puzzle(300, pegs=4), None, None),
    ):
        result, moves = hf.cross_check(puzzle), hf.count(puzzle)
        assert result and result.moves_compared == moves
        jobs = partial(hf.cross_check, puzzle), partial(rivals.python_recursion, RIVAL_DISKS)
        ours, theirs = best(*jobs, rounds=5)
        work, rival = f"`cross_check`, {name}", "Python recursion, scaled to as many moves"
        ratios.append((work, rival, ours, theirs * moves / (2**RIVAL_DISKS - 1), floor, aim))
    for arguments in "34, every=True", "350, pegs=4":
        seconds, peak = in_a_process(f"assert hf.cross_check({arguments})")
        figures.append((f"`cross_check({arguments})`", f"{seconds:.1f} s, {peak:.0f} MB"))
