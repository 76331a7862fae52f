"""Grading a class."""

import resource
import subprocess
from time import perf_counter

from measure import COMMAND, duration, figures

PROGRAM = r"""#include <stdio.h>
void hanoi(int n, char a, char b, char c) {
    if (n == 0) return;
    hanoi(n - 1, a, c, b);
    printf(MOVE);
    hanoi(n - 1, b, a, c);
}
int main(void) {
    int n;
    printf("Disks? ");
    scanf("%d", &n);
    hanoi(n, 'A', 'B', 'C');
}
"""
MOVES = [
    r'"%c --> %c\n", a, c',
    r'"Move disk %d from %c to %c\n", n, a, c',
    r'"%c柱=>%c柱\n", a, c',
    r'"把第%d个盘子从%c移动到%c\n", n, a, c',
]


def grade(folder, c):
    (handed_in := folder / "class").mkdir()
    for number in range(100):
        source = PROGRAM.replace("MOVE", MOVES[number % len(MOVES)])
        (handed_in / f"{number}.c").write_text(source, encoding="gbk")
    began, used = perf_counter(), cpu_seconds()
    subprocess.run([*COMMAND, "grade", handed_in, "-n", "1-8"], check=True, capture_output=True)
    times = f"{duration(perf_counter() - began)}, and {duration(cpu_seconds() - used)} of CPU"
    figures.append(("`grade`, 100 C programs at 8 sizes", times))


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
