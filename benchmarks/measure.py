"""Timing, and the tables that the results go into."""

import subprocess
import sys
import timeit

COMMAND = [sys.executable, "-m", "hanoi_fast"]
ratios, figures, rates, sweeps = [], [], {}, {}


def best(*jobs, rounds=15, repeat=1):
    """Rivals take turns within each round, and each keeps its best time."""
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


def loop_over(moves):
    for _ in moves:
        pass


def duration(seconds):
    for scale, unit in (1, "s"), (1e3, "ms"), (1e6, "µs"):
        if seconds * scale >= 0.9995:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def ratio(value):
    return f"{value:,.0f}" if value >= 20 else f"{value:.2f}"


def table(heads, rows):
    if rows:
        for row in heads, ["---"] * len(heads), *rows:
            print("| " + " | ".join(map(str, row)) + " |")
        print()
