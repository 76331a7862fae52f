/* The classic program: the output that the textbook format must match, and the benchmark's rival. */
#include <stdio.h>
#include <stdlib.h>

static void hanoi(int n, char a, char b, char c) {
    if (n == 1) {
        printf("%c --> %c\n", a, c);
    } else {
        hanoi(n - 1, a, c, b);
        printf("%c --> %c\n", a, c);
        hanoi(n - 1, b, a, c);
    }
}

int main(int argc, char **argv) {
    if (argc != 2 || atoi(argv[1]) < 1) return 2;
    hanoi(atoi(argv[1]), 'a', 'b', 'c');
    return 0;
}
