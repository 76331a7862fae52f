"""Measures hanoi-fast beside its rivals, and prints Markdown. Needs Linux or macOS, and cc.

    python benchmarks/run.py [generate] [puzzles] [check] [large] [--chart FILE.svg]

Rivals take turns within each round, and each keeps its best time. It exits with 1 if a ratio is
under its floor.
"""

import argparse
import os
import platform
import random
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import rivals
from chart import bar_chart

import hanoi_fast as hf
from hanoi_fast import _kernels
from hanoi_fast._kernels import pure

COMMAND = [sys.executable, "-m", "hanoi_fast"]
ratios, figures, rates = [], [], {}


def best(*jobs, rounds=15, repeat=1):
    times = [[timeit.timeit(job, number=repeat) / repeat for job in jobs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def compare(work, rival, ours, theirs, floor=None, aim=None, **how):
    ratios.append((work, rival, *best(ours, theirs, **how), floor, aim))


def to_file(command, path):
    path.unlink(missing_ok=True)  # Truncating the last round's file is no part of the work.
    with open(path, "wb") as file:
        subprocess.run(command, stdout=file, check=True)


def in_a_process(code, stdin=None):
    """Run some code by itself, and return its seconds and its peak memory in MB."""
    # A child's peak starts from its parent's, so a small process stands between.
    inner = f"import hanoi_fast as hf, sys\n{code}"
    outer = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        f"subprocess.run([sys.executable, '-c', {inner!r}], check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    seconds, peak = subprocess.check_output([sys.executable, "-c", outer], stdin=stdin).split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def on_the_fallback(job):
    compiled, _kernels.active = _kernels.active, pure
    try:
        job()
    finally:
        _kernels.active = compiled


def loop_over(moves):
    for _ in moves:
        pass


def generate(folder):
    c_fill, out = rivals.c_filler(folder), np.ones((2**27 - 1, 3), np.uint8)
    for rival in c_fill, rivals.numpy_formula:
        rival(out[: 2**15 - 1], 15)
        assert np.array_equal(out[: 2**15 - 1], hf.hanoi(15))

    def fresh(fill):
        return lambda: fill(np.empty_like(out))

    def one_thread(out=None):
        hf.solve(27).to_array(out, threads=1)

    methods = {
        "hanoi-fast": (lambda: hf.hanoi(27, out=out), lambda: hf.hanoi(27)),
        "hanoi-fast, one thread": (partial(one_thread, out), one_thread),
        "hanoi-fast, pure Python": tuple(
            partial(on_the_fallback, job) for job in (partial(one_thread, out), one_thread)
        ),
    }
    for name, fill in {
        "memset, two threads": partial(rivals.memset, threads=2),
        "memset": rivals.memset,
        "C recursion, -O3": partial(c_fill, disks=27),
        "NumPy formula": partial(rivals.numpy_formula, disks=27),
    }.items():
        methods[name] = partial(fill, out), fresh(fill)
    times = iter(best(*(job for pair in methods.values() for job in pair)))
    seconds = {name: (next(times), next(times)) for name in methods}
    rates.update({name: [len(out) / time for time in pair] for name, pair in seconds.items()})
    for work, ours, rival, floor, aim in (
        ("27 disks, touched buffer, one thread", "hanoi-fast, one thread", "memset", 0.85, 1),
        ("The same, default threads", "hanoi-fast", "memset, two threads", 0.8, 1),
        ("The same", "hanoi-fast", "C recursion, -O3", 7, 15),
        ("The same", "hanoi-fast", "NumPy formula", None, None),
        ("The same", "hanoi-fast", "hanoi-fast, pure Python", None, None),
    ):
        ratios.append((work, rival, seconds[ours][0], seconds[rival][0], floor, aim))
    ones = partial(np.ones, (2**26 - 1, 3), np.uint8)
    compare("26 disks, allocation included", "`np.ones`", partial(hf.hanoi, 26), ones, 0.9, 1.5)

    ready, plain = list(hf.solve(22)), rivals.python_recursion
    looping = (lambda: loop_over(hf.solve(22)), partial(loop_over, ready))
    compare("`for move in solve(22)`", "a ready list of shared moves", *looping, 0.7, 1)
    tiny = partial(hf.hanoi, 8), partial(plain, 8)
    compare("`hanoi(8)`", "Python recursion", *tiny, 1, 10, repeat=500)
    legend, draw = hf.solve(64), random.Random(0).getrandbits

    def look_up():
        return legend[k := draw(64)], legend.state(k)

    work = "`s[k]` and `s.state(k)`, 64 disks"
    compare(work, "Python recursion, 10 disks", look_up, partial(plain, 10), 1, 10, repeat=200)
    ours = partial(to_file, [*COMMAND, "solve", "25", "--format", "textbook"], folder / "ours")
    theirs = partial(to_file, [rivals.c_printer(folder), "25"], folder / "theirs")
    compare("`solve 25 --format textbook > file`", "the C program", ours, theirs, 5, 10, rounds=5)
    ours = partial(to_file, [*COMMAND, "solve", "3"], folder / "ours")
    theirs = partial(to_file, [sys.executable, "-c", "pass"], folder / "theirs")
    compare("`solve 3`, whole process", "`python -c pass`", ours, theirs, 0.2, 0.4)
    fallback = partial(on_the_fallback, partial(hf.hanoi, 22))
    work = "The fallback, 22 disks"
    compare(work, "Python recursion", fallback, partial(plain, 22), 100, 500, rounds=5)
    rates["Python recursion"] = [None, 2**22 / ratios[-1][3]]
    if find_spec("hanoi"):
        from hanoi.solver import hanoi

        ours, theirs = partial(hf.hanoi, 20), lambda: list(hanoi(20))
        compare("20 disks", "hanoi-viz", ours, theirs, rounds=3)
        rates["hanoi-viz"] = [None, 2**20 / ratios[-1][3]]
    _, peak = in_a_process("hf.write(hf.solve(33), '/dev/null')")
    figures.append(("Streaming 33 disks as text (206 GB)", f"{peak:.0f} MB"))


def puzzles(folder):
    for name, puzzle, floor in (
        ("`linear`, 17 disks", {"disks": 17, "rule": "linear"}, 0.7),
        ("`cyclic`, 18 disks", {"disks": 18, "rule": "cyclic"}, 0.7),
        ("Four pegs, 250 disks", {"disks": 250, "pegs": 4}, 0.5),
    ):
        out = hf.solve(**puzzle).to_array()

        def ours(puzzle=puzzle, out=out):
            hf.solve(**puzzle).to_array(out, threads=1)

        work = f"{name}, touched buffer, one thread"
        compare(work, "memset", ours, partial(rivals.memset, out), floor, 1)
    for puzzle in "pegs=4", "pegs=26", "rule='linear'":
        code = f"s = hf.solve(10_000, {puzzle}); k = s.length // 2 + 12345; s[k], s.state(k)"
        seconds, peak = in_a_process(code)
        work = f"10,000 disks, `{puzzle}`: a process that solves, and finds a move and a state"
        figures.append((work, f"{seconds:.2f} s, {peak:.0f} MB"))
    seconds, peak = in_a_process("hf.write(hf.solve(10_000, pegs=12), '/dev/null')")
    work = f"Streaming 10,000 disks on 12 pegs as text ({hf.count(10_000, pegs=12):,} moves)"
    figures.append((work, f"{seconds:.1f} s, {peak:.0f} MB"))
    choose = random.Random(0).choices
    states = [hf.State.from_positions(choose(range(3), k=20)) for _ in range(1001)]
    (seconds,) = best(lambda: [hf.count(start=states[k], goal=states[k + 1]) for k in range(1000)])
    figures.append(("`count` between random 20-disk states", f"{1000 / seconds:,.0f} a second"))


def check(folder):
    moves, listed = hf.hanoi(21), rivals.python_recursion(21)
    ours, theirs = partial(hf.verify, moves, 21), partial(rivals.python_replay, listed, 21)
    assert ours() and theirs()
    compare("`verify`, 21 disks, an array", "a Python loop", ours, theirs, 30, 100)
    for name, step in ("text", ""), ("text with step numbers", "{step}. "):
        path = folder / "moves.txt"
        hf.write(hf.solve(21), path, template=step + "Move disk {disk} from {source} to {target}")
        ours, theirs = partial(hf.verify, path, 21), partial(rivals.regex_replay, path, 21)
        assert ours() and theirs()
        work = f"`verify`, 21 disks, {name}"
        compare(work, "`re.findall` and that loop", ours, theirs, 10, 40, rounds=5)
    for disks, limit in (25, 2**25), (29, 10 * 2**25):
        solve = [*COMMAND, "solve", str(disks), "--limit", str(limit)]
        with subprocess.Popen(solve, stdout=subprocess.PIPE) as solver:
            code = f"assert hf.verify(sys.stdin.buffer).legal_moves >= {limit - 1}"
            seconds, peak = in_a_process(code, solver.stdout)
        work = f"`verify` from a pipe, {limit / 1e6:.0f} million lines of text"
        figures.append((work, f"{seconds:.1f} s, {peak:.0f} MB"))


def large(folder):
    path, ready = folder / "moves.npy", bytes(3 * 2**19)

    def ours():
        path.unlink(missing_ok=True)
        hf.write(hf.solve(28), path)

    def theirs():
        path.unlink(missing_ok=True)
        with open(path, "wb") as file:
            for _ in range(2**9):
                file.write(ready)

    compare("`npy`, 28 disks", "writing as many ready bytes", ours, theirs, 0.7, rounds=7)
    for suffix in "npy", *["parquet"] * bool(find_spec("pyarrow")):
        path = folder / f"moves.{suffix}"
        seconds, peak = in_a_process(f"hf.write(hf.solve(30), {str(path)!r})")
        size = f"{path.stat().st_size / 1e6:,.0f} MB"
        figures.append((f"30 disks as `{suffix}` ({size})", f"{seconds:.1f} s, {peak:.0f} MB"))
        path.unlink()
    if find_spec("distributed"):
        from distributed import Client, LocalCluster

        (seconds,) = best(hf.solve(40).to_dask, rounds=3)
        figures.append(("Building the Dask graph for 40 disks", f"{seconds:.2f} s"))
        times = []
        for workers in 2, 1:
            options = {"threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
            with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster):
                times += best((hf.solve(31).to_dask()[:, 0] == 1).sum().compute, rounds=3)
        ratios.append(
            ("Dask, counting one disk's moves of 31, two workers", "one", *times, None, None)
        )


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def ratio(value):
    return f"{value:,.0f}" if value >= 20 else f"{value:.2f}"


def table(heads, rows):
    if rows:
        for row in heads, ["---"] * len(heads), *rows:
            print("| " + " | ".join(map(str, row)) + " |")
        print()


def main():
    groups = {group.__name__: group for group in (generate, puzzles, check, large)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--chart", type=Path, help="draw the generators' speeds as SVG")
    args = parser.parse_args()
    if hf.BACKEND != "cython" or not groups.keys() >= set(args.groups):
        parser.error(f"needs the compiled backend, and groups from: {', '.join(groups)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    for name in args.groups or groups:
        with tempfile.TemporaryDirectory() as folder:
            groups[name](Path(folder))
    table(
        ["Billion moves a second", "Touched memory", "Fresh memory"],
        [[name, *(f"{r / 1e9:.3g}" if r else "" for r in pair)] for name, pair in rates.items()],
    )
    table(
        ["Work", "Against", "Ours", "Theirs", "Ratio", "Floor", "Aim"],
        [
            [*names, duration(ours), duration(theirs), ratio(theirs / ours), floor or "", aim or ""]
            for *names, ours, theirs, floor, aim in ratios
        ],
    )
    table(["Work", "Time, peak memory or rate"], figures)
    if args.chart and rates:
        args.chart.write_text(bar_chart(rates), encoding="utf-8")
    return any(floor and theirs / ours < floor for *_, ours, theirs, floor, _ in ratios)


if __name__ == "__main__":
    sys.exit(main())
