"""Searching, and positions in bulk."""

import json
from functools import partial
from importlib.util import find_spec
from itertools import pairwise

import numpy as np
import rivals
from measure import best, compare, figures, in_a_process, ratios

import hanoi_fast as hf

QUEUE = "a queue and a bit set in C"


def search(folder, c):
    ours, theirs = partial(hf.layers, 13, pegs=4), c.search([0] * 13)
    assert len(ours()) - 1 == theirs()
    compare("`layers(13, pegs=4)`", QUEUE, ours, theirs, 5, 50, rounds=3)
    pairs = hf.sample(12, 20, pegs=4, seed=0).reshape(10, 2, 12)
    states = [[hf.State.from_positions(row, 4) for row in pair] for pair in pairs]
    searches = [c.search(*pair) for pair in pairs]

    def ours():
        return [hf.count(start=start, goal=goal) for start, goal in states]

    def theirs():
        return [each() for each in searches]

    assert ours() == theirs()
    work = "`count`, 10 random pairs of 12 disks on four pegs"
    compare(work, "the same, stopped at the goal", ours, theirs, 10, 100, rounds=3)
    if find_spec("scipy"):
        layers, depths = partial(hf.layers, 12, pegs=4), partial(rivals.scipy_depths, [0] * 12)
        compare("`layers(12, pegs=4)`", "SciPy's `csgraph`", layers, depths, rounds=1)
        ratios.append(
            (
                "`count`, one such pair",
                "the same",
                best(ours, rounds=3)[0] / 10,
                ratios[-1][3],
                None,
                None,
            )
        )
    for disks, pegs in (16, 4), (12, 5), (10, 6):
        code = (
            f"rows = hf.sample({disks}, 10, pegs={pegs}, seed=1)\n"
            f"ends = [hf.State.from_positions(row, {pegs}) for row in rows]\n"
            "for start, goal in zip(ends[::2], ends[1::2]): hf.solve(start=start, goal=goal)"
        )
        seconds, peak = in_a_process(code)
        work = f"`solve` between random positions of {disks} disks on {pegs} pegs, mean of five"
        figures.append((work, f"{seconds / 5:.2f} s, {peak:.0f} MB"))
    published()


def published():
    """The values that are too large for the tests."""
    values = json.loads((rivals.HERE.parent / "tests/data/published.json").read_bytes())
    radii, widths = values["A382111_four_peg_radius"]["values"], values["korf_width"]["values"]
    for disks in range(10, 14):
        layers = hf.layers(disks, pegs=4)
        assert (len(layers) - 1, max(layers)) == (radii[disks], widths[disks - 1])
    for disks in 14, 15, 16:
        seconds, peak = in_a_process(
            f"assert len(hf.layers({disks}, pegs=4)) - 1 == {radii[disks]}"
        )
        assert disks != 15 or peak < 500
        work = f"`layers({disks}, pegs=4)`, whose radius is {radii[disks]}, as published"
        figures.append((work, f"{seconds:.1f} s, {peak:.0f} MB"))
    for name in "A160002_four_in_a_row", "A291876_star_leaf_to_leaf":
        ((start, goal),), rule = values[name]["from_to"], values[name]["arcs"]
        for disks, value in enumerate(values[name]["values"], values[name]["offset"]):
            assert hf.count(disks, start=start, goal=goal, pegs=4, rule=rule) == value


def positions(folder, c):
    rows = hf.sample(20, 500_000, seed=0)
    ours, theirs = partial(hf.distances, rows), partial(rivals.numpy_distances, rows)
    assert np.array_equal(ours(), theirs())
    compare(
        "`distances`, 500,000 positions of 20 disks",
        "a NumPy loop over the disks",
        ours,
        theirs,
        3,
        10,
    )
    states = [hf.State.from_positions(row) for row in rows[:1001]]

    def wander(state=states[0]):
        for step in range(10_000):
            moves = state.moves()
            state = state.after(moves[step * step % len(moves)])

    for work, job, count in (
        (
            "`distances` to a mixed goal, or under a rule",
            partial(hf.distances, rows, rule="cyclic"),
            len(rows),
        ),
        ("`sample` of 20 disks", partial(hf.sample, 20, 500_000, seed=1), 500_000),
        (
            "`sample` of 30 disks at one distance",
            partial(hf.sample, 30, 500_000, distance=2**30 - 9, seed=1),
            500_000,
        ),
        ("`moves` and `after`, 20 disks", wander, 10_000),
        (
            "`count` between random 20-disk states",
            lambda: [hf.count(start=a, goal=b) for a, b in pairwise(states)],
            1000,
        ),
    ):
        figures.append((work, f"{count / best(job, rounds=3)[0]:,.0f} a second"))
