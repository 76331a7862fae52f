/* The classic program, with a step number on each line. */
#include <stdio.h>
#include <stdlib.h>

static long step;

static void hanoi(int n, char a, char b, char c) {
    if (n == 0) return;
    hanoi(n - 1, a, c, b);
    printf("%8ld. %c --> %c\n", ++step, a, c);
    hanoi(n - 1, b, a, c);
}

int main(int argc, char **argv) {
    hanoi(argc > 1 ? atoi(argv[1]) : 3, 'A', 'B', 'C');
    return 0;
}
