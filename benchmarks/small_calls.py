"""One move, one position or a few moves at a time, against the Python that a user would write."""

import json
import random
import sys
from functools import partial

import rivals
from measure import COMMAND, best, compare, ratios, to_file

import hanoi_fast as hf

CALLS = 2000


def each(work, rival, ours, theirs, floor=None, aim=None):
    """Each side is a function and its arguments, which differ from call to call."""

    def loop(function, arguments):
        for argument in arguments:
            function(argument)

    times = best(partial(loop, *ours), partial(loop, *theirs), rounds=40)
    ratios.append((work, rival, *(time / CALLS for time in times), floor, aim))


def small(folder, c):
    chance = random.Random(0)
    numbers = [chance.randrange(2**64 - 9) for _ in range(CALLS)]
    legend, formula, bits = hf.solve(64), rivals.move_by_formula, rivals.positions_by_bits
    assert all(legend[k] == formula(k) for k in numbers)
    assert all(list(legend.state(k).positions) == bits(k) for k in numbers)

    def eight(k):
        return [formula(index) for index in range(k, k + 8)]

    # No formula is as short for the other puzzles, so they meet the classic one's rivals.
    for name, s, has_floors in (
        ("64 disks", legend, True),
        ("1,000 disks on four pegs", hf.solve(1000, pegs=4), False),
        ("40 disks, `cyclic`", hf.solve(40, rule="cyclic"), False),
    ):
        indexes = [chance.randrange(s.length - 8) for _ in range(CALLS)]
        for work, ours, rival, theirs, targets in (
            ("`s[k]`", lambda k, s=s: s[k], "the bit formula", lambda k: formula(k), (0.4, 1)),
            ("`s.state(k)`", s.state, "a loop over the bits of k", bits, (2, 5)),
            (
                "`s[k:k+8].to_array()`",
                lambda k, s=s: s[k : k + 8].to_array(),
                "the bit formula, eight times",
                eight,
                (0.6, 2),
            ),
        ):
            sides = (ours, indexes), (theirs, numbers)
            each(f"{work}, {name}", rival, *sides, *(targets if has_floors else ()))

    listing = lambda: list(hf.solve(7)), partial(rivals.python_recursion, 7)
    compare("`list(solve(7))`", "Python recursion", *listing, 1, 3, repeat=200, rounds=40)

    rows = hf.sample(20, CALLS, seed=0).tolist()
    states = [hf.State.from_positions(row) for row in rows]
    assert [hf.solve(start=state)[0] for state in states] == list(map(rivals.next_move, rows))
    for name, ours, targets in (
        ("", lambda state: hf.solve(start=state)[0], (0.06, 0.3)),
        (", `cyclic`", lambda state: hf.solve(start=state, rule="cyclic")[0], ()),
    ):
        work, theirs = f"`solve(start=state)[0]`, 20 disks{name}", lambda row: rivals.next_move(row)
        each(work, "a loop over the disks", (ours, states), (theirs, rows), *targets)

    arguments = ["sample", "30", "--size", "200000", "--seed", "0"]
    ours = partial(to_file, [*COMMAND, *arguments], folder / "ours")
    theirs = partial(to_file, [sys.executable, "-c", rivals.SAMPLE_AND_DUMP], folder / "theirs")
    work = "`sample 30 --size 200000`, whole process"
    compare(work, "`sample`, and `json.dumps` of each row", ours, theirs, 1, 5, rounds=5)
    with open(folder / "ours") as left, open(folder / "theirs") as right:
        assert list(map(json.loads, left)) == list(map(json.loads, right))
