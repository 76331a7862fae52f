"""What hanoi-fast is measured against, each written as well as its method allows."""

import ctypes
import os
import re
import subprocess
from pathlib import Path
from threading import Thread

import numpy as np

HERE = Path(__file__).parent


def compile_c(source, output, *flags):
    subprocess.run([os.environ.get("CC", "cc"), "-O3", *flags, source, "-o", output], check=True)
    return output


def c_filler(folder):
    library = compile_c(HERE / "recursion.c", folder / "recursion.so", "-shared", "-fPIC")
    fill = ctypes.CDLL(str(library)).fill
    fill.argtypes, fill.restype = (ctypes.c_void_p, ctypes.c_int), None
    return lambda out, disks: fill(out.ctypes.data, disks)


def c_printer(folder):
    return compile_c(HERE.parent / "tests/data/textbook.c", folder / "textbook")


def memset(out, threads=1):
    first, *others = (
        (part.ctypes.data, 1, part.nbytes) for part in np.array_split(out.reshape(-1), threads)
    )
    helpers = [Thread(target=ctypes.memset, args=arguments) for arguments in others]
    for helper in helpers:
        helper.start()
    ctypes.memset(*first)
    for helper in helpers:
        helper.join()


def numpy_formula(out, disks):
    """Each disk moves at a fixed stride, round a fixed cycle of three moves."""
    for disk in range(1, disks + 1):
        turn = 2 if (disks - disk) % 2 == 0 else 1
        for lap in range(3):
            rows = out[2 ** (disk - 1) - 1 + lap * 2**disk :: 3 * 2**disk]
            for column, value in enumerate((disk, lap * turn % 3, (lap + 1) * turn % 3)):
                rows[:, column] = value


def python_recursion(disks):
    """Appending to a list, which is several times quicker than a recursive generator."""
    moves = []

    def hanoi(n, a, b, c):
        if n == 1:
            moves.append((1, a, c))
        else:
            hanoi(n - 1, a, c, b)
            moves.append((n, a, c))
            hanoi(n - 1, b, a, c)

    hanoi(disks, 0, 1, 2)
    return moves


def python_replay(moves, disks):
    stacks = [list(range(disks, 0, -1)), [], []]
    for disk, source, target in moves:
        here, there = stacks[source], stacks[target]
        if not here or here[-1] != disk or (there and there[-1] < disk):
            return False
        there.append(here.pop())
    return len(stacks[2]) == disks


def regex_replay(path, disks):
    peg = {"A": 0, "B": 1, "C": 2}
    found = re.findall(r"Move disk (\d+) from (\w) to (\w)", path.read_text())
    return python_replay(((int(d), peg[s], peg[t]) for d, s, t in found), disks)
