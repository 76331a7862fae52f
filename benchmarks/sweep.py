"""Moves a second at every size: for each kind of puzzle, and for each kind of output."""

import ctypes
import os
from functools import partial

import numpy as np
from measure import best, loop_over, sweeps

import hanoi_fast as hf

PUZZLES = {
    "Classic": ({}, range(4, 27, 2)),
    "Linear": ({"rule": "linear"}, [3, 5, 7, 8, 10, 12, 13, 15, 16]),
    "4 pegs": ({"pegs": 4}, [8, 20, 40, 60, 90, 130, 170, 220]),
    "6 pegs": ({"pegs": 6}, [10, 40, 150, 500, 1200, 2500, 5000]),
    "12 pegs": ({"pegs": 12}, [12, 100, 400, 1500, 4000, 10_000]),
}


def moves_a_second(length, jobs):
    repeat = max(1, 20_000 // (length + 100))
    times = best(*jobs.values(), rounds=5 if length > 10**6 else 15, repeat=repeat)
    return {name: (length, length / seconds) for name, seconds in zip(jobs, times, strict=True)}


def note(panel, points):
    for name, point in points.items():
        sweeps.setdefault(panel, {}).setdefault(name, []).append(point)


def fill(out, disks, puzzle):
    if not puzzle:
        return hf.hanoi(disks, out=out)
    return hf.solve(disks, **puzzle).to_array(out, threads=1)


def sweep(folder, c):
    for panel, (puzzle, sizes) in PUZZLES.items():
        for disks in sizes:
            out = hf.solve(disks, **puzzle).to_array()
            theirs = c.recursion(copy := np.empty_like(out), disks, **puzzle)
            theirs()
            assert np.array_equal(out, copy)
            jobs = {
                "memset": partial(ctypes.memset, out.ctypes.data, 1, out.nbytes),
                "hanoi-fast": partial(fill, out, disks, puzzle),
                "C recursion": theirs,
            }
            note(panel, moves_a_second(len(out), jobs))
    for panel, solution in (
        ("Windows of 64 disks", hf.solve(64)),
        ("Windows of 10,000 disks on 6 pegs", hf.solve(10_000, pegs=6)),
    ):
        for length in (4**power for power in range(2, 13, 2)):
            window = solution[solution.length // 3 :][:length]
            out = window.to_array()
            jobs = {
                "memset": partial(ctypes.memset, out.ctypes.data, 1, out.nbytes),
                "hanoi-fast": partial(window.to_array, out, threads=1),
                "chunks": lambda window=window: loop_over(window.chunks(1 << 16)),
                "text": partial(hf.write, window, os.devnull),
                "numbered text": partial(
                    hf.write, window, os.devnull, template="{step} {source} {target}"
                ),
                "iteration": partial(loop_over, window),
            }
            note(panel, moves_a_second(length, jobs))
